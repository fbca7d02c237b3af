// Asks before anything is forgotten, and shows what would go.

import { get } from "../api.js";
import { date } from "../dates.js";
import { ask } from "../dialog.js";
import { fill, h } from "../dom.js";
import { loaded } from "../parts.js";
import { edit } from "./editing.js";
import { factLine } from "./naming.js";

const KEPT_AS = { termin: "Kalender", ereignis: "Kalender", notiz: "Notiz", regel: "Regel" };

/** `path` is that of a memory, a fact, an entity or a turn. */
export function askToForget({ title = "Vergessen?", path, then }) {
  const read = () => get(`${path}/forgetting`).then(going);
  const extent = loaded(read);

  async function act() {
    // Nothing goes that was not shown, though a message may have come since.
    const [shown, current] = [extent.textContent, await read()];
    if (shown !== current.textContent) {
      fill(extent, current);
      throw new Error("Sieh dir erst an, was dazugehört, und bestätige dann noch einmal.");
    }
    await edit("DELETE", path, undefined, "Vergessen.");
    then?.();
  }

  const text = "Das lässt sich nicht rückgängig machen.";
  ask({ title, text, field: extent, action: "Vergessen", danger: true, act });
}

function going({ geht, bleibt, saetze, fakten, dinge }) {
  if (!geht) return h("p.muted", {}, "Dazu ist nichts gespeichert als der Eintrag selbst.");
  const item = (content, about) => h("li", {}, content, h("small", {}, about));
  return h(
    "div.going",
    {},
    h("p", {}, `Löschen würde ich ${geht}.`),
    h(
      "ul.history",
      { "aria-label": "Was gelöscht wird" },
      saetze.map(({ text, at }) => item(h("q", {}, text), date(at))),
      fakten.map((fact) => item(factLine(fact), "Gedächtnis")),
      dinge.map((thing) => item(linesOf(thing), KEPT_AS[thing.art])),
    ),
    bleibt && h("p.muted", {}, `Es bleibt: ${bleibt}.`),
  );
}

function linesOf({ titel, umfang, zeilen }) {
  if (umfang === "ganz") return titel;
  if (umfang === "aenderung") return `Die letzte Änderung an „${titel}“`;
  return zeilen.length
    ? `Aus „${titel}“: ${zeilen.join(", ")}`
    : `Frühere Fassungen von „${titel}“`;
}
