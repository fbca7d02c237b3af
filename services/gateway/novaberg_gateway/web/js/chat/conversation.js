// The conversation's lines, kept in step with the gateway.
//
// A message stays in the outbox until it is accepted, and is sent again under the same id, so it is
// neither lost nor doubled. Whatever was missed while offline comes from the transcript.

import { get, session } from "../api.js";
import { ERRORS } from "../words.js";

const PASSING = ["unavailable", "busy", "rate_limited"];
const RESEND_MS = 3000;
const LONGEST_PAUSE_MS = 10_000;

export class Conversation extends EventTarget {
  /** Null until the first attempt to connect has ended. */
  online = null;
  /** Whether there are earlier turns; null until the transcript has been read. */
  more = null;
  #turns = new Map();
  #store = `outbox:${session.character}:${session.user}`;
  #outbox = JSON.parse(sessionStorage.getItem(this.#store) ?? "[]");
  #socket;
  #closed = false;
  #failures = 0;

  constructor() {
    super();
    this.#connect();
  }

  /** Oldest first. A line that has not changed is the same object as before. */
  get lines() {
    const stored = [...this.#turns.values()].sort((a, b) => a.turn - b.turn);
    return [...stored, ...this.#outbox.filter(({ id }) => !stored.some((line) => line.id === id))];
  }

  say(text) {
    // `randomUUID` is missing on a page served without TLS.
    const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
    this.#setOutbox([...this.#outbox, { id, text, at: new Date().toISOString() }]);
    if (this.#outbox.length === 1) this.#sendNext();
  }

  /** Reads the newest turns again. Earlier ones are dropped, as they may have been forgotten. */
  async refresh() {
    const page = await get("transcript");
    for (const turn of this.#turns.keys()) if (turn < page.turns[0]?.turn) this.#turns.delete(turn);
    this.#take(page);
  }

  async loadEarlier() {
    this.#take(await get("transcript", { before: Math.min(...this.#turns.keys()) }));
  }

  close() {
    this.#closed = true;
    this.#socket.close();
  }

  #take({ turns, more }) {
    this.more = more;
    for (const line of turns) {
      // A reply that came over the socket meanwhile is newer than the page.
      const known = this.#turns.get(line.turn);
      this.#update(
        line.turn,
        line.reply === null && known?.reply && !line.withheld ? { text: line.text } : line,
      );
    }
    this.#emit("change");
  }

  #update(turn, changes) {
    const known = this.#turns.get(turn) ?? { turn, at: new Date().toISOString() };
    const line = { ...known, ...changes };
    const isSame = this.#turns.has(turn) && JSON.stringify(line) === JSON.stringify(known);
    if (!isSame) this.#turns.set(turn, line);
  }

  #connect() {
    if (this.#closed) return;
    const query = new URLSearchParams({ character: session.character, holdings: false });
    this.#socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws/chat?${query}`);
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onopen = () => {
      this.online = true;
      this.#sendNext();
      this.#catchUp();
    };
    this.#socket.onclose = () => {
      if (this.#closed) return;
      this.online = false;
      this.#emit("change");
      // A socket does not say why it was refused. A request does, and signs out on a 401.
      get("session").catch(() => {});
      setTimeout(() => this.#connect(), Math.min(500 * 2 ** this.#failures++, LONGEST_PAUSE_MS));
    };
  }

  #catchUp() {
    this.refresh().then(
      () => (this.#failures = 0),
      () => this.#socket.close(),
    );
  }

  /** One message at a time, so that one which has to wait is not overtaken. */
  #sendNext() {
    const [next] = this.#outbox;
    if (!next || this.#socket.readyState !== WebSocket.OPEN) return;
    const zone = next.withoutZone ? null : Intl.DateTimeFormat().resolvedOptions().timeZone;
    this.#socket.send(JSON.stringify({ type: "message", id: next.id, text: next.text, zone }));
  }

  #receive(frame) {
    const { type, turn, id, text } = frame;
    const known = this.#turns.get(turn);
    if (type === "accepted") this.#accepted(frame);
    else if (type === "error") this.#refused(frame);
    else if (type === "settled") this.#emit("settled");
    else if (type === "sentence" && known)
      this.#update(turn, { sentences: [...(known.sentences ?? []), text] });
    else if (type === "reply") {
      this.#update(turn, { id, reply: text, frage: frame.frage });
      // It answers what was written on another device.
      if (id && !known?.text) this.#catchUp();
      this.#emit("spoke", text);
    }
    this.#emit("change");
  }

  #accepted({ id, turn }) {
    const [sent, ...rest] = this.#outbox;
    if (sent?.id !== id) return;
    if (!this.#turns.get(turn)?.withheld) this.#update(turn, { id, text: sent.text });
    this.#setOutbox(rest);
    this.#sendNext();
  }

  #refused({ id, code }) {
    const [sent, ...rest] = this.#outbox;
    if (!sent || sent.id !== id) return;
    if (PASSING.includes(code)) return setTimeout(() => this.#sendNext(), RESEND_MS);
    // The gateway may not know the browser's zone. It then keeps the user's last one.
    const again = code === "bad_request" && !sent.withoutZone;
    this.#setOutbox(again ? [{ ...sent, withoutZone: true }, ...rest] : rest);
    if (!again) this.#emit("refused", { text: sent.text, reason: ERRORS[code] });
    this.#sendNext();
  }

  #setOutbox(messages) {
    this.#outbox = messages;
    sessionStorage.setItem(this.#store, JSON.stringify(messages));
    this.#emit("change");
  }

  #emit(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
