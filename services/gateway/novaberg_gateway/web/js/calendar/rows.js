// An entry in a list, and the sheet that it opens.

import { span } from "../dates.js";
import { openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { askForLine } from "../memory/editing.js";
import { button, terms } from "../parts.js";
import { label } from "../words.js";
import { askToDelete, askToMove } from "./changing.js";
import { firstDay, hours, rhythm } from "./entries.js";

export const entryList = (entries, day, then) =>
  h(
    "ul.entries.card",
    {},
    entries.map((entry) => h("li", {}, entryRow(entry, day ?? firstDay(entry), then))),
  );

function entryRow(entry, day, then) {
  const [start, end] = hours(entry, day);
  const isObvious = entry.typ === "termin" || entry.titel.includes(label(entry.typ));
  const about = [
    !isObvious && label(entry.typ),
    entry.wiederholung && rhythm(entry.wiederholung),
    entry.details,
  ];
  return h(
    "button.entry",
    {
      type: "button",
      "data-typ": entry.typ,
      "data-key": `${entry.id} ${day}`,
      onclick: () => showEntry(entry, then),
    },
    h("span.hours", {}, start, end && h("small", {}, end)),
    h(
      "span.what",
      {},
      h("strong", {}, entry.titel),
      h("small", {}, about.filter(Boolean).join(" · ")),
    ),
  );
}

export function showEntry(entry, then) {
  const rename = () =>
    askForLine({
      title: "Umbenennen",
      text: entry.wiederholung && "Das gilt für die ganze Serie.",
      name: "Titel",
      value: entry.titel,
      path: `calendar/${entry.id}/title`,
      key: "titel",
      done: "Umbenannt.",
      then,
    });
  const next = (text, act) =>
    button(text, () => {
      dialog.close();
      act(entry, then);
    });
  const dialog = openDialog(entry.titel, [
    h("p", {}, span(entry.zeit)),
    terms([
      ["Art", label(entry.typ)],
      ["Wiederholung", entry.wiederholung && rhythm(entry.wiederholung)],
      ["Mit", entry.personen.map(({ name }) => name).join(", ")],
    ]),
    entry.details && h("p.details", {}, entry.details),
    h(
      "div.actions.of-entry",
      {},
      next("Verschieben", askToMove),
      next("Umbenennen", rename),
      next("Löschen", askToDelete),
    ),
  ]);
}
