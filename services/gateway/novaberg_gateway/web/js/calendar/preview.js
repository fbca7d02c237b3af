// What the calendar would make of a form, shown while it is filled in.

import { send } from "../api.js";
import { span } from "../dates.js";
import { zone } from "../days.js";
import { fill, h } from "../dom.js";
import { rhythm } from "./entries.js";

const TYPING_MS = 250;
const FINDINGS = {
  vorhanden: "Das steht schon so im Kalender.",
  zeit_fehlt: "Darin steht keine Zeit.",
  tag_fehlt: "An welchem Tag?",
  vage: "Das ist zu ungenau. Nenn einen Tag.",
  kein_ziel: "Diesen Termin gibt es so nicht mehr.",
};
const named = (entries) => entries.map((e) => `„${e.titel}“ (${span(e.zeit)})`).join(", ");
const OBJECTIONS = {
  vergangen: () => "Das liegt in der Vergangenheit.",
  konflikt: (others) => `Das überschneidet sich mit ${named(others)}.`,
  duplikat: (others) => `Es gibt schon ${named(others)}.`,
};

/** `body()` gives the request, or throws what is missing. */
export function preview(path, body) {
  const element = h("div.preview", { role: "status" });
  let latest, timer;
  let seen = "[]";

  async function check() {
    const { ergebnis, einwaende } = await send("POST", path, body(), { zone });
    const { befund, grund } = ergebnis;
    if (befund !== "ok") throw new Error(FINDINGS[befund] ?? grund);
    return { ...ergebnis, objections: einwaende.map((e) => OBJECTIONS[e.befund](e.andere)) };
  }

  function show({ entry, annahmen, objections }) {
    const notes = [entry.wiederholung && rhythm(entry.wiederholung), entry.details, ...annahmen];
    seen = JSON.stringify(objections);
    fill(
      element,
      h("small", {}, entry.wiederholung ? "Der nächste Termin ist dann" : "Im Kalender steht dann"),
      h("strong", {}, span(entry.zeit)),
      h("small", {}, notes.filter(Boolean).join(" · ")),
      objections.map((text) => h("p.objection", {}, text)),
    );
  }

  function update() {
    const attempt = (latest = check());
    attempt.then(
      (result) => attempt === latest && show(result),
      (error) => attempt === latest && fill(element, h("p.muted", {}, error.message)),
    );
  }

  update();
  return {
    element,
    onInput() {
      clearTimeout(timer);
      timer = setTimeout(update, TYPING_MS);
    },
    /** Throws unless it can be written, and its objections have been shown. */
    async confirm() {
      const before = seen;
      clearTimeout(timer);
      latest = null;
      fill(element);
      const result = await check();
      show(result);
      if (result.objections.length && seen !== before)
        throw new Error("Bestätige noch einmal, wenn es trotzdem so sein soll.");
    },
  };
}
