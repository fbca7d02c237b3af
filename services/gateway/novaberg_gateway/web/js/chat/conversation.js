// The end of the conversation, kept in step with the gateway.
//
// A message stays in the outbox until it is accepted, and is sent again under the same id, so it is
// neither lost nor doubled. Whatever was missed while offline comes from the transcript.
//
// Events: `change` (the lines or the connection), `spoke` (a reply's text), `refused`, `settled`
// (anything that she keeps may have changed, by whichever device), `forgotten`, and `reconnected`.

import { ERRORS } from "../words.js";
import { Outbox } from "./outbox.js";
import { Socket } from "./socket.js";
import { Transcript } from "./transcript.js";

const PASSING = ["unavailable", "busy", "rate_limited"];
const RESEND_MS = 3000;

export class Conversation extends EventTarget {
  /** Null until the first attempt to connect has ended. */
  online = null;
  /** Why the first message of the outbox has to wait, though there is a connection. */
  delay;
  transcript = new Transcript();
  #outbox = new Outbox();
  #isForgetting = false;
  /** Her word that she has forgotten. The transcript lacks it, as the request goes too. */
  #confirmation;
  #socket = new Socket({
    opened: () => this.#opened(),
    received: (frame) => this.#receive(frame),
    lost: () => this.#lost(),
  });

  constructor() {
    super();
    this.#outbox.load();
    this.transcript.addEventListener("change", () => this.#emit("change"));
  }

  get lines() {
    const confirmed = (line) => line.withheld && line.turn === this.#confirmation?.turn;
    const stored = this.transcript.lines.map((l) => (confirmed(l) ? this.#confirmation : l));
    const ids = new Set(stored.map(({ id }) => id));
    return [...stored, ...this.#outbox.messages.filter(({ id }) => !ids.has(id))];
  }

  say(text) {
    this.#outbox.add(text);
    if (this.#outbox.messages.length === 1) this.#sendNext();
    this.#emit("change");
  }

  close() {
    this.#socket.close();
  }

  #opened() {
    const wasOffline = this.online === false;
    this.online = true;
    this.#confirmation = undefined;
    this.#outbox.load();
    this.#sendNext();
    this.#follow(this.transcript.readAgain());
    if (wasOffline) for (const type of ["settled", "reconnected"]) this.#emit(type);
  }

  #lost() {
    this.online = false;
    this.#emit("change");
    // A socket does not say why it was refused.
    dispatchEvent(new Event("doubted"));
  }

  /** A read that fails is made up for by connecting anew. */
  #follow(reading) {
    reading.then(
      () => this.#socket.trust(),
      () => this.#socket.drop(),
    );
  }

  /** One message at a time, so that one which has to wait is not overtaken. */
  #sendNext() {
    const [next] = this.#outbox.messages;
    if (!next) return;
    const zone = next.withoutZone ? null : Intl.DateTimeFormat().resolvedOptions().timeZone;
    this.#socket.send({ type: "message", id: next.id, text: next.text, zone });
  }

  #receive(frame) {
    const { type, turn, text } = frame;
    const known = this.transcript.line(turn);
    if (type === "notice") return this.#noticed(frame.what);
    if (type === "accepted") this.#accepted(frame, known);
    else if (type === "error") this.#refused(frame);
    else if (type === "reply") this.#replied(frame, known);
    else if (type === "sentence" && known)
      this.transcript.update(turn, { sentences: [...(known.sentences ?? []), text] });
    this.#emit("change");
  }

  #noticed(what) {
    if (what === "forgotten") {
      this.#isForgetting = true;
      this.#confirmation = undefined;
      this.#follow(this.transcript.readAgain());
    } else if (what === "changed") {
      // Only now has every service forgotten.
      this.#follow(this.#isForgetting ? this.transcript.readAgain() : this.transcript.readNew());
      if (this.#isForgetting) this.#emit("forgotten");
      this.#isForgetting = false;
      this.#emit("settled");
    }
  }

  #accepted({ id, turn }, known) {
    const sent = this.#outbox.messages.find((message) => message.id === id);
    if (!sent) return;
    if (!known) this.transcript.update(turn, { id, text: sent.text });
    this.delay = undefined;
    this.#outbox.remove(id);
    this.#sendNext();
  }

  #replied({ id, turn, text, frage }, known) {
    if (known) this.transcript.update(turn, { reply: text, frage });
    // She spoke first, or answers what was written on another device.
    else this.#follow(this.transcript.readNew());
    const at = known?.at ?? new Date().toISOString();
    if (this.#isForgetting)
      this.#confirmation = { id, turn, at, withheld: true, confirmation: text };
    this.#emit("spoke", text);
  }

  #refused({ id, code }) {
    const [sent] = this.#outbox.messages;
    if (!sent || sent.id !== id) return;
    this.delay = PASSING.includes(code) ? code : undefined;
    if (this.delay) return setTimeout(() => this.#sendNext(), RESEND_MS);
    // The gateway may not know the browser's zone. It then keeps the user's last one.
    if (code === "bad_request" && !sent.withoutZone) sent.withoutZone = true;
    else {
      this.#outbox.remove(id);
      this.#emit("refused", { text: sent.text, reason: ERRORS[code] });
    }
    this.#sendNext();
  }

  #emit(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
