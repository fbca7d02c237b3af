// What the user told, word for word, under the day on which it was said.

import { get } from "../api.js";
import { chatLink } from "../controls.js";
import { clock } from "../dates.js";
import { dayName, dayOf, zone } from "../days.js";
import { h } from "../dom.js";
import { button, paged } from "../parts.js";
import { label } from "../words.js";
import { askToForget } from "./forgetting.js";

const pageOf = (filters) => (offset) =>
  get("memories", { ...filters, zone, offset }).then(({ memories, more }) => [memories, more]);

const forgetting = (id, then) =>
  button("Vergessen", () => askToForget({ path: `memories/${id}`, then }), "link");

/** Page by page, newest first. Resolves to `nothing` if no passage meets the filters. */
export function passages(filters, then, nothing) {
  let last;
  function row(memory) {
    const [day, before] = [dayOf(memory.gesagt), last];
    last = day;
    return passageRow(memory, day !== before, then);
  }
  return paged(h("ul.passages"), pageOf(filters), row, nothing);
}

/** What the imported contacts hold about an entity, or null. */
export function contactLines(entity, then) {
  function row({ id, inhalt }) {
    const [title, value] = inhalt.split(/: (.*)/s);
    return h("li.actions", {}, h("p", {}, h("small", {}, title), value), forgetting(id, then));
  }
  return paged(h("ul.passages"), pageOf({ entity, kontakte: true }), row, null);
}

export function passageRow({ id, turn, inhalt, gesagt, emotion, quelle }, isDated, then) {
  const about = [clock(gesagt), emotion !== "neutral" && label(emotion), quelle];
  return h(
    "li",
    {},
    isDated && h("h3", {}, dayName(dayOf(gesagt))),
    h("p.words", {}, inhalt),
    h(
      "div.actions",
      {},
      h("small", {}, about.filter(Boolean).join(" · ")),
      chatLink(turn),
      then && forgetting(id, then),
    ),
  );
}
