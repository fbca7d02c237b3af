// A stretch of the conversation without gaps: its end, or the turns around an old one.

import { get } from "../api.js";

const PAGE = 40;
const LARGEST_PAGE = 200;
const MOST_READ_AGAIN = 2000;

export class Transcript extends EventTarget {
  /** Whether there are earlier turns; null until the first read. */
  hasEarlier = null;
  hasLater = false;
  #turns = new Map();
  #reading = Promise.resolve();
  #waiting;
  /** The newest turn that was read. Those that came over the socket may follow a gap. */
  #readTo;

  /** Oldest first. A line that has not changed is the same object as before. */
  get lines() {
    return [...this.#turns.values()].sort((a, b) => a.turn - b.turn);
  }

  line(turn) {
    return this.#turns.get(turn);
  }

  /** For what comes over the socket. */
  update(turn, changes) {
    this.#turns.set(turn, { turn, at: new Date().toISOString(), ...this.line(turn), ...changes });
  }

  /** Calls that come while one is still waiting share its read. */
  readNew() {
    return (this.#waiting ??= this.#read(() => {
      this.#waiting = undefined;
      return this.#readBackTo(this.#readTo);
    }));
  }

  readAgain() {
    return this.#read(() => this.#readBackTo(this.lines[0]?.turn));
  }

  readEarlier() {
    return this.#read(async () => {
      const { turns, more } = await get("transcript", { before: this.lines[0].turn });
      this.hasEarlier = more;
      this.#take(turns);
    });
  }

  readLater() {
    return this.#read(async () => {
      const { turns, more } = await get("transcript", { after: this.lines.at(-1).turn });
      this.hasLater = more;
      this.#take(turns);
    });
  }

  readAround(turn) {
    return this.#read(async () => {
      const [earlier, later] = await Promise.all([
        get("transcript", { before: turn, limit: PAGE / 2 }),
        get("transcript", { after: turn - 1, limit: PAGE / 2 }),
      ]);
      [this.hasEarlier, this.hasLater] = [earlier.more, later.more];
      this.#take([...earlier.turns, ...later.turns]);
    });
  }

  /** One read at a time, or a slow one could bring back what has been forgotten since. */
  #read(work) {
    const done = this.#reading.then(work).then(() => this.dispatchEvent(new Event("change")));
    this.#reading = done.catch(() => {});
    return done;
  }

  async #readBackTo(oldest = Infinity) {
    const end = this.hasLater ? this.lines.at(-1).turn + 1 : undefined;
    let { turns, more } = await get("transcript", { before: end, limit: PAGE });
    while (more && turns[0].turn > oldest && turns.length < MOST_READ_AGAIN) {
      const limit = Math.min(turns[0].turn - oldest, LARGEST_PAGE);
      const page = await get("transcript", { before: turns[0].turn, limit });
      [turns, more] = [[...page.turns, ...turns], page.more];
    }
    const first = turns[0]?.turn;
    if (first > oldest) for (const { turn } of this.lines) turn < first && this.#turns.delete(turn);
    if (!(this.lines[0]?.turn < first)) this.hasEarlier = more;
    this.#take(turns);
    this.#readTo = turns.at(-1)?.turn;
  }

  #take(lines) {
    for (const line of lines) {
      const known = this.line(line.turn);
      // What came over the socket meanwhile is newer than the page.
      const isOpen = line.reply === null && !line.withheld;
      const next = isOpen ? { ...line, reply: known?.reply, sentences: known?.sentences } : line;
      if (JSON.stringify(next) !== JSON.stringify(known)) this.#turns.set(line.turn, next);
    }
  }
}
