// The dialogs that add, move and delete an entry.

import { segments, select } from "../controls.js";
import { span } from "../dates.js";
import { timeOf, zone } from "../days.js";
import { ask, labelled } from "../dialog.js";
import { h } from "../dom.js";
import { edit } from "../memory/editing.js";
import { firstDay, hasDay, isSeries, isTimed, isYearly, lastDay } from "./entries.js";
import { preview } from "./preview.js";
import { whenInput } from "./when.js";

const KINDS = {
  termin: "Termin",
  erinnerung: "Erinnerung",
  deadline: "Frist",
  geburtstag: "Geburtstag",
  jahrestag: "Jahrestag",
};
const RHYTHMS = {
  "": "Einmal",
  "daily 1": "Täglich",
  "weekly 1": "Wöchentlich",
  "weekly 2": "Alle 2 Wochen",
  "monthly 1": "Monatlich",
  "yearly 1": "Jährlich",
};
const SCOPES = { einzeln: "Nur dieser Termin", serie: "Die ganze Serie" };

export function askToAdd(day, then) {
  const title = h("input", { required: true, maxlength: 200, pattern: ".*\\S.*" });
  const [kind, rhythm] = [select(KINDS), select(RHYTHMS)];
  const repeats = labelled("Wiederholung", rhythm);
  const when = whenInput({ tag: day }, "jeden Dienstag von 19 bis 21 Uhr", repeats);
  kind.onchange = () => (repeats.hidden = isYearly({ typ: kind.value }));

  function body() {
    if (!title.value.trim()) throw new Error("Gib dem Eintrag einen Titel.");
    const zeit = when.read();
    const [takt, intervall] = rhythm.value.split(" ");
    const isRepeated = takt && !repeats.hidden && typeof zeit !== "string";
    const wiederholung = isRepeated ? { takt, intervall: Number(intervall) } : null;
    return { titel: title.value, typ: kind.value, zeit, wiederholung };
  }

  askWithPreview({
    title: "Neuer Eintrag",
    fields: [h("div.titled", {}, labelled("Titel", title), labelled("Art", kind)), when.element],
    action: "Eintragen",
    request: ["POST", "calendar", body],
    then,
  });
}

export function askToMove(entry, then) {
  const scope = scopeInput(entry);
  const when = whenInput(fieldsOf(entry), "eine Stunde später");
  const body = () => ({ zeit: when.read(), vorkommen: entry.zeit.start, umfang: scope.value });
  askWithPreview({
    title: "Verschieben",
    text: `„${entry.titel}“ steht auf ${span(entry.zeit)}.`,
    fields: [scope.element, when.element],
    action: "Verschieben",
    request: ["PUT", `calendar/${entry.id}/time`, body],
    then,
  });
}

export function askToDelete(entry, then) {
  const scope = scopeInput(entry);
  const query = () => ({ vorkommen: scope.value === "einzeln" ? entry.zeit.start : null });
  ask({
    title: "Löschen?",
    text: isYearly(entry)
      ? `„${entry.titel}“ verlässt den Kalender, in jedem Jahr.`
      : `„${entry.titel}“, ${span(entry.zeit)}`,
    field: scope.element,
    action: "Löschen",
    danger: true,
    act: () => edit("DELETE", `calendar/${entry.id}`, undefined, "Gelöscht.", query()).then(then),
  });
}

function askWithPreview({ fields, request: [method, path, body], then, ...question }) {
  const shown = preview(`${path}/preview`, body);
  const field = h("div.fields", { oninput: shown.onInput }, fields, shown.element);
  async function act() {
    await shown.confirm();
    await edit(method, path, body(), "Gespeichert.", { zone });
    then();
  }
  ask({ ...question, field, act });
}

function scopeInput(entry) {
  if (!isSeries(entry)) return { value: "serie" };
  const scope = { value: "einzeln" };
  scope.element = segments("Umfang", SCOPES, scope.value, (value) => (scope.value = value));
  return scope;
}

function fieldsOf(entry) {
  const [tag, last, { start, ende }] = [firstDay(entry), lastDay(entry), entry.zeit];
  return {
    tag,
    bis_tag: hasDay(entry) && last !== tag && last,
    uhrzeit: isTimed(entry) && timeOf(start),
    bis_uhrzeit: isTimed(entry) && ende && timeOf(ende),
  };
}
