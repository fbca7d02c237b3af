import { get } from "../api.js";
import { format, span, zoneOf } from "../dates.js";
import { h } from "../dom.js";
import { button, empty, loaded, paged, tag } from "../parts.js";
import { label } from "../words.js";
import { exchangeButtons } from "./exchange.js";
import { askForLine, askToRemove } from "../memory/editing.js";
import { everydayPage } from "../today/frame.js";

const RHYTHMS = {
  daily: ["täglich", "Tage"],
  weekly: ["wöchentlich", "Wochen"],
  monthly: ["monatlich", "Monate"],
  yearly: ["jährlich", "Jahre"],
};

export function calendarPage() {
  const page = (offset) => get("calendar", { offset }).then(({ entries, more }) => [entries, more]);
  const nothing = empty(
    "Nichts eingetragen",
    "Sag zum Beispiel: „Trag für Freitag um 9 den Zahnarzt ein.“",
  );
  const list = loaded(() =>
    paged(h("ul.rows.card"), page, (entry) => row(entry, list.reload), nothing),
  );
  return everydayPage("kalender", h("div.narrow", {}, list, exchangeButtons(list.reload)));
}

export function row(entry, then) {
  const { titel, zeit, wiederholung, personen } = entry;
  const whole = wiederholung ? " Das gilt für die ganze Serie." : "";
  const move = () =>
    askForLine({
      title: "Verschieben",
      text: `„${titel}“ steht auf ${span(zeit)}.${whole}`,
      name: "Neue Zeit, etwa „Freitag um 9“",
      path: `calendar/${entry.id}/time`,
      key: "zeit",
      done: "Verschoben.",
      then,
    });
  const remove = () =>
    askToRemove({
      title: "Löschen?",
      text: `„${titel}“ verlässt den Kalender.${whole}`,
      action: "Löschen",
      path: `calendar/${entry.id}`,
      done: "Gelöscht.",
      then,
    });
  const about = [span(zeit), personen.map(({ name }) => name).join(", "), entry.details]
    .filter(Boolean)
    .join(" · ");
  return h(
    "li",
    {},
    leaf(zeit),
    h(
      "div",
      {},
      h("strong", {}, titel),
      entry.typ !== "termin" && tag(label(entry.typ)),
      wiederholung && tag(rhythm(wiederholung)),
      h("small", {}, about),
    ),
    h("div.actions", {}, button("Verschieben", move, "link"), button("Löschen", remove, "link")),
  );
}

const rhythm = ({ takt, intervall }) =>
  intervall > 1 ? `alle ${intervall} ${RHYTHMS[takt][1]}` : RHYTHMS[takt][0];

function leaf(when) {
  const part = (options) => format(when.start, { ...options, timeZone: zoneOf(when) });
  const dayOfMonth =
    when.praezision !== "month" && h("b", {}, part({ day: "numeric" }).replace(".", ""));
  return h("span.leaf", { "aria-hidden": "true" }, part({ month: "short" }), dayOfMonth);
}
