// "Warum diese Antwort?"

import { characterName, get } from "../api.js";
import { date } from "../dates.js";
import { openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { entityName, entityRole, factLine } from "../memory/naming.js";
import { loaded, tag, terms } from "../parts.js";
import { REFUSALS, SERVICES, SOURCES, VECTORS, label, number, percent } from "../words.js";

const BINDINGS = {
  name: "am Namen erkannt",
  alias: "an einem anderen Namen erkannt",
  beziehung: "an der Beziehung erkannt",
  id: "aus dem Gespräch",
};
const OUTCOMES = {
  abgeschlossen: "erledigt",
  rueckfrage: "nachgefragt",
  abgelehnt: "abgelehnt",
  fehler: "fehlgeschlagen",
};

export function explain(turn) {
  openDialog(
    "Warum diese Antwort?",
    loaded(async () => story(await get(`turns/${turn}/trace`))),
    "drawer",
  );
}

function story(told) {
  const failed = told.failed.map((service) => SERVICES[service] ?? service).join(", ");
  const times = section("Dauer der Schritte", stages(told.stages));
  if (told.withheld)
    return [h("p.muted", {}, "Worum es hier ging, wurde auf deinen Wunsch vergessen."), times];
  const lists = [
    ["Erkannt", told.gebunden.map(bound)],
    ["Aus dem Gedächtnis geholt", [...told.fakten.map(fact), ...memories(told.erinnerungen)]],
    ["Aufträge", told.auftraege.map(order)],
    ["Gemerkt", [...told.gelernt.map(fact), ...told.verworfen.map(refusal)]],
    [
      "Zurückgehalten",
      told.zurueckgehalten.map((sentence) => item(h("s", {}, sentence), "war nicht belegt")),
    ],
  ];
  const idle = lists.filter(([, items]) => !items.length).map(([title]) => title);
  return [
    failed && h("p.problem", {}, `Ausgefallen oder zu spät: ${failed}`),
    told.user && section("Wahrgenommen", perceived(told)),
    lists.map(([title, items]) => items.length && section(title, h("ul.reasons", {}, items))),
    idle.length && h("p.muted", {}, `Diesmal leer: ${idle.join(", ")}.`),
    times,
  ];
}

const section = (title, content) => h("section", {}, h("h3", {}, title), content);

const item = (what, remark) => h("li", {}, what, h("small", {}, remark));

const feeling = ({ emotion, arousal }) =>
  emotion === "neutral" ? "Neutral" : `${label(emotion)}, Stärke ${percent(arousal)}`;

const perceived = ({ user, nova }) =>
  terms([
    ["Dein Gefühl", feeling(user.perception)],
    ["Richtung", VECTORS[user.vektor][1]],
    ["Anliegen", label(user.perception.intent)],
    ["Thema", user.perception.thema],
    ["Ton", `${label(user.perception.modus)}, ${user.perception.sprach_stil}`],
    [characterName(), feeling(nova)],
  ]);

const bound = (thing) =>
  item(
    entityName(thing.entity),
    [entityRole(thing.entity), BINDINGS[thing.weg]].filter(Boolean).join(" · "),
  );

const fact = (known) =>
  item(
    [factLine(known), known.zustand === "vorbei" && tag("früher")],
    [known.beleg && `„${known.beleg}“`, `${SOURCES[known.herkunft]}, ${date(known.gesagt)}`]
      .filter(Boolean)
      .join(" · "),
  );

/** Folded, as there are often many, and the facts matter more. */
function memories(recalled) {
  const items = recalled.map(({ inhalt, gesagt }) => item(inhalt, date(gesagt)));
  const folded = h(
    "details",
    {},
    h("summary", {}, `Erlebtes (${items.length})`),
    h("ul.reasons", {}, items),
  );
  return items.length ? [h("li", {}, folded)] : [];
}

const order = ({ agent, ausgang, text }) =>
  item(text, `${SERVICES[agent] ?? label(agent)} · ${OUTCOMES[ausgang]}`);

const refusal = (grund) =>
  item("Eine Aussage wurde nicht gemerkt.", REFUSALS[grund] ?? label(grund));

/** One row for each service, with a bar for each time that it worked. */
function stages(steps) {
  const total = Math.max(1, ...steps.map((step) => step.start_ms + step.ms));
  const share = (ms) => `${(100 * ms) / total}%`;
  const bar = ({ handler, start_ms, ms }) =>
    h("i", {
      title: `${handler}: ${number(ms)} ms`,
      style: { left: share(start_ms), width: share(ms) },
    });
  const row = (name, track, ms) =>
    h("li", {}, h("span", {}, name), track, h("span", {}, `${number(ms)} ms`));
  const rows = d3
    .groups(
      d3.sort(steps, (step) => step.start_ms),
      (step) => step.service,
    )
    .map(([service, own]) =>
      row(
        [SERVICES[service], engine(own)],
        h("span.track", {}, own.map(bar)),
        d3.sum(own, (step) => step.ms),
      ),
    );
  return h("ol.stages", {}, rows, row("Insgesamt", h("span"), total));
}

function engine(steps) {
  if (steps.some((step) => step.fallback)) return " (Modell fiel aus)";
  return steps.some((step) => step.engine === "llm") && " (Sprachmodell)";
}
