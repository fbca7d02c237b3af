// Which reminders this device has yet to show, and putting one off.

import { characterName, send } from "../api.js";
import { ask } from "../dialog.js";
import { h } from "../dom.js";
import { notify, withdrawNotifications } from "../notifications.js";
import { toast } from "../parts.js";
import { ofPair } from "../storage.js";

const DELAYS = [
  [10, "In 10 Minuten"],
  [60, "In einer Stunde"],
  [180, "In drei Stunden"],
  [1440, "Morgen um diese Zeit"],
];

export const isReminder = (line) => line.erinnert?.length > 0;

/** Sends `change` when `unseen` has changed. */
export class Reminders extends EventTarget {
  unseen = [];
  #transcript;
  #seen;
  /** Those that were there at the start raise no notification. */
  #announced;

  constructor(transcript, signal) {
    super();
    this.#transcript = transcript;
    transcript.addEventListener("change", () => this.#count(), { signal });
    addEventListener("storage", () => this.#count(), { signal });
  }

  /** And all before it. */
  markSeen(turn) {
    if (!this.unseen.some((line) => line.turn === turn)) return;
    ofPair.set("seen", (this.#seen = turn));
    this.#count();
    if (!this.unseen.length) withdrawNotifications();
  }

  #count() {
    const { lines, hasEarlier } = this.#transcript;
    if (hasEarlier === null) return;
    const newest = lines.at(-1)?.turn ?? 0;
    this.#seen = ofPair.get("seen") ?? this.#seen;
    if (this.#seen === undefined || (this.#announced === undefined && this.#seen > newest))
      // A new device: the user has seen what came before their last message.
      ofPair.set("seen", (this.#seen = lines.findLast(({ id }) => id)?.turn ?? 0));
    const unseen = lines.filter((line) => isReminder(line) && line.turn > this.#seen);
    for (const { turn, reply } of unseen)
      if (turn > this.#announced && !(document.hasFocus() && document.querySelector(".chat")))
        notify(characterName(), reply, `reminder-${turn}`).catch(() => {});
    this.#announced = newest;
    this.unseen = unseen;
    this.dispatchEvent(new Event("change"));
  }
}

export function snooze({ turn, erinnert }) {
  const choices = DELAYS.map(([value, name], place) =>
    h("label", {}, h("input", { type: "radio", name: "delay", value, checked: !place }), name),
  );
  const field = h("div.options", { role: "radiogroup", "aria-label": "Wann" }, choices);

  async function act() {
    const minuten = Number(field.querySelector(":checked").value);
    const { ausgang, text } = await send("POST", `turns/${turn}/snooze`, { minuten });
    if (ausgang === "abgelehnt") throw new Error(text || "Das ließ sich nicht verschieben.");
    if (ausgang === "unbestaetigt")
      throw new Error(
        "Der Kalender hat das nicht bestätigt. Sieh dort nach, ob es eingetragen ist.",
      );
    toast(text);
  }

  ask({ title: "Später erinnern", text: erinnert.join(", "), field, action: "Erinnern", act });
}
