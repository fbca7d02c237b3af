// "Warum diese Antwort?"

import { characterName, get } from "../api.js";
import { date } from "../dates.js";
import { openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { entityName, entityRole, factLine, originOf } from "../memory/naming.js";
import { loaded, tag, terms } from "../parts.js";
import { REFUSALS, SERVICES, VECTORS, label, number, percent } from "../words.js";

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

export function explain(line) {
  const content = loaded(async () => story(await get(`turns/${line.turn}/trace`), line));
  const dialog = openDialog("Warum diese Antwort?", content, "drawer");
  content.onclick = ({ target }) => target.closest("a") && dialog.close();
}

function story(told, line) {
  const [main, ...further] = told.gruende;
  const lead = [h("p.lead", {}, main), further.map((text) => h("p.muted", {}, text))];
  const times = told.stages.length && fold("Dauer der Schritte", stages(told.stages));
  if (told.withheld) return [lead, times];
  const failed = told.failed.map((service) => SERVICES[service] ?? service).join(", ");
  const isQuoted = ({ turn }) => told.quellen.includes(turn);
  const known = (each) => fact(each, told.ueberholt.includes(each.id));
  const quoted = told.erinnerungen.filter(
    (each) => isQuoted(each) && !told.fakten.some(({ turn }) => turn === each.turn),
  );
  const aside = told.erinnerungen.filter((each) => !isQuoted(each)).map(memory);
  const lists = [
    ["Quellen", [...told.fakten.map(known), ...quoted.map(memory)]],
    ["Erinnert an", (line.erinnert ?? []).map((title) => item(title))],
    ["Aufträge", told.auftraege.filter(({ text }) => text).map(order)],
    ["Gemerkt", told.gelernt.map(known)],
    ["Nicht gemerkt", told.verworfen.map(refusal)],
    [
      "Zurückgehalten",
      told.zurueckgehalten.map((sentence) => item(h("s", {}, sentence), "war nicht belegt")),
    ],
    ["Erkannt", told.gebunden.map(bound)],
  ];
  return [
    lead,
    failed && h("p.problem", {}, `Ausgefallen oder zu spät: ${failed}`),
    lists.map(([title, items]) => items.length && section(title, h("ul.reasons", {}, items))),
    line.text && told.user && section("Wahrgenommen", perceived(told)),
    aside.length && fold(`Außerdem im Sinn (${aside.length})`, h("ul.reasons", {}, aside)),
    times,
  ];
}

const fold = (title, content) => h("details.fold", {}, h("summary", {}, title), content);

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

const when = ({ turn, gesagt }) =>
  turn > 0 ? h("a", { href: `#/gespraech/${turn}` }, date(gesagt)) : `${date(gesagt)}, importiert`;

const fact = (known, isSuperseded) =>
  item(
    [
      factLine(known),
      known.zustand === "vorbei" && tag("früher"),
      isSuperseded && tag("inzwischen geändert"),
    ],
    [
      known.beleg && `„${known.beleg}“ · `,
      `${originOf(known)}, `,
      known.beleg && known.herkunft === "mensch" && known.turn > 0
        ? when(known)
        : date(known.gesagt),
    ],
  );

const memory = (passage) => item(`„${passage.inhalt}“`, when(passage));

const order = ({ agent, ausgang, text }) =>
  item(text, `${SERVICES[agent] ?? label(agent)} · ${OUTCOMES[ausgang]}`);

const refusal = (grund) => item(REFUSALS[grund] ?? label(grund));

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
