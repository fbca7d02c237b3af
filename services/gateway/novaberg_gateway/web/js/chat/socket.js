// The chat's WebSocket, opened anew whenever it breaks or falls silent.

import { session } from "../api.js";

/** The gateway sends something every 10 s. */
const LONGEST_SILENCE_MS = 25_000;
const LONGEST_PAUSE_MS = 10_000;

export class Socket {
  #socket;
  #timer;
  #failures = 0;
  #listeners;
  #closing = new AbortController();

  /** `listeners` has `opened()`, `received(frame)` and `lost()`. */
  constructor(listeners) {
    this.#listeners = listeners;
    const { signal } = this.#closing;
    addEventListener("offline", () => this.drop(), { signal });
    addEventListener("online", () => this.#socket || this.#connect(), { signal });
    this.#connect();
  }

  send(frame) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(frame));
  }

  /** The connection has proved to work, so the next attempt need not wait long. */
  trust() {
    this.#failures = 0;
  }

  drop() {
    if (!this.#socket) return;
    this.#abandon();
    this.#after(Math.min(500 * 2 ** this.#failures++, LONGEST_PAUSE_MS), () => this.#connect());
    this.#listeners.lost();
  }

  close() {
    this.#closing.abort();
    clearTimeout(this.#timer);
    this.#abandon();
  }

  #connect() {
    const { user, character } = session;
    const query = new URLSearchParams({ as: user, character, holdings: false, notices: true });
    this.#socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws/chat?${query}`);
    this.#socket.onopen = () => this.#listeners.opened();
    this.#socket.onclose = () => this.drop();
    this.#socket.onmessage = ({ data }) => {
      this.#after(LONGEST_SILENCE_MS, () => this.drop());
      this.#listeners.received(JSON.parse(data));
    };
    this.#after(LONGEST_SILENCE_MS, () => this.drop());
  }

  /** A dead connection takes minutes to report that it has closed. */
  #abandon() {
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = undefined;
  }

  #after(ms, act) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(act, ms);
  }
}
