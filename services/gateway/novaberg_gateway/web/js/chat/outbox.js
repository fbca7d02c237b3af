// Messages that the gateway has yet to accept. Each has a key of its own, so tabs overwrite none.

import { ofPair } from "../storage.js";

export class Outbox {
  /** Oldest first. */
  messages = [];

  /** Takes on what a closed tab has left. If that tab is still open, the id counts only once. */
  load() {
    const left = ofPair.all("outbox:").filter(({ id }) => !this.messages.some((m) => m.id === id));
    this.messages = [...this.messages, ...left].sort((a, b) => a.at.localeCompare(b.at));
  }

  add(text) {
    // `randomUUID` is missing on a page served without TLS.
    const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
    const message = { id, text, at: new Date().toISOString() };
    this.messages.push(message);
    ofPair.set(`outbox:${id}`, message);
  }

  remove(id) {
    this.messages = this.messages.filter((message) => message.id !== id);
    ofPair.remove(`outbox:${id}`);
  }
}
