// All that is known of one entity.

import { characterName, get } from "../api.js";
import { ask, openDialog } from "../dialog.js";
import { fill, h } from "../dom.js";
import { button, loaded, paged } from "../parts.js";
import { askForLine, askToRemove, edit } from "./editing.js";
import { factRow } from "./fact.js";
import { finder } from "./finder.js";
import { entityName, entityRole } from "./naming.js";

export function mappe(entity, linkTo, reload) {
  const page = (offset) =>
    get(`entities/${entity.id}/facts`, { offset }).then(({ facts, more }) => [facts, more]);
  const row = (fact) => factRow(fact, entity, linkTo, reload);
  return h(
    "section.card.mappe",
    { "aria-label": "Mappe" },
    h("header", {}, h("h2", {}, entityName(entity)), h("p.muted", {}, entityRole(entity))),
    loaded(() => paged(h("div.facts"), page, row, h("p.muted", {}, "Hier steht noch nichts."))),
    h(
      "footer",
      {},
      entity.selbst !== "character" && button("Name ändern", () => rename(entity, reload), "link"),
      !entity.selbst && [
        button("Zusammenlegen", () => merge(entity, reload), "link"),
        button("Ganz vergessen", () => forget(entity), "link"),
      ],
      button("Wortlaut der Mappe", () => showWording(entity), "link"),
    ),
  );
}

const rename = (entity, then) =>
  askForLine({
    title: "Name ändern",
    text: "Alles andere in dieser Mappe bleibt.",
    name: "Richtiger Name",
    value: entity.name,
    path: `entities/${entity.id}/name`,
    key: "name",
    done: "Der Name ist geändert.",
    then,
  });

const forget = (entity) =>
  askToRemove({
    title: `${entityName(entity)} vergessen?`,
    text: "Alles in dieser Mappe wird vergessen, dazu jeder Satz, jeder Termin und jede Zeile einer Notiz, worin der Name steht. Das lässt sich nicht rückgängig machen.",
    action: "Vergessen",
    path: `entities/${entity.id}`,
    done: "Vergessen.",
    then: () => (location.hash = "#/gedaechtnis"),
  });

const isBeing = ({ typ }) => typ === "person" || typ === "tier";

function mayBeOne(entity, other) {
  const isAlike = isBeing(entity) === isBeing(other) || [entity.typ, other.typ].includes("sonstiges");
  return isAlike && !other.selbst && other.id !== entity.id;
}

function merge(entity, then) {
  const chosen = h("p.chosen");
  let other;
  const pick = (found) => {
    other = found;
    fill(chosen, h("strong", {}, entityName(found)), h("small", {}, entityRole(found)));
  };
  ask({
    title: "Zusammenlegen",
    text: `Wer oder was ist dasselbe wie ${entityName(entity)}? Aus beiden Mappen wird eine, und das lässt sich nicht wieder trennen.`,
    field: [
      finder("Dasselbe wie", pick, (found) => mayBeOne(entity, found)),
      chosen,
    ],
    action: "Zusammenlegen",
    act: async () => {
      if (!other) throw new Error("Such zuerst die andere Mappe, und wähle sie aus.");
      await edit("POST", `entities/${entity.id}/merge`, { other: other.id }, "Zusammengelegt.");
      then();
    },
  });
}

function showWording(entity) {
  const lines = loaded(async () => {
    const { facts, gekuerzt } = await get(`entities/${entity.id}/mappe`);
    const text = facts.map((fact) => fact.text).join("\n") || "Die Mappe ist leer.";
    return [
      h("pre", {}, text),
      gekuerzt && h("small", {}, `Aus Platzgründen ausgelassene Zeilen: ${gekuerzt}`),
    ];
  });
  const lead = h(
    "p.muted",
    {},
    `Das liegt ${characterName()} vor, wenn im Gespräch die Rede darauf kommt.`,
  );
  openDialog("Wortlaut der Mappe", [lead, lines], "drawer");
}
