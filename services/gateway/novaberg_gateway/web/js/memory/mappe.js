// All that is known of one entity.

import { characterName, get } from "../api.js";
import { segments } from "../controls.js";
import { spell, zone } from "../days.js";
import { ask, openDialog } from "../dialog.js";
import { fill, h } from "../dom.js";
import { button, loaded, paged } from "../parts.js";
import { askForLine, edit } from "./editing.js";
import { factRow } from "./fact.js";
import { finder } from "./finder.js";
import { askToForget } from "./forgetting.js";
import { entityName, entityRole } from "./naming.js";
import { contactLines, passages } from "./passages.js";

export function mappe(entity, linkTo, reload) {
  const page = (offset) =>
    get(`entities/${entity.id}/facts`, { offset }).then(({ facts, more }) => [facts, more]);
  const row = (fact) => factRow(fact, entity, linkTo, reload);
  return h(
    "section.card.mappe",
    { "aria-label": "Mappe" },
    h("header", {}, h("h2", {}, entityName(entity)), h("p.muted", {}, entityRole(entity))),
    isBeing(entity) && loaded(() => birthday(entity)),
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
    !entity.selbst && loaded(() => told(entity, reload)),
  );
}

async function birthday(entity) {
  const [found] = (await get("birthdays", { entity: entity.id, zone })).birthdays;
  if (!found) return null;
  const { tag, monat, jahr } = found.geboren;
  // 2000 has a 29 February.
  const day = spell(Date.UTC(2000, monat - 1, tag), { day: "numeric", month: "long" });
  const age = ["noch kein Jahr", "1 Jahr"][found.alter] ?? `${found.alter} Jahre`;
  const row = (name, value) => h("p", {}, h("span.relation", {}, name), h("span.value", {}, value));
  return h(
    "div.birthday",
    {},
    row("Geburtstag", jahr ? `${day} ${jahr}` : day),
    found.alter !== null && row("Alter", age),
  );
}

async function told(entity, reload) {
  const [lines, said] = await Promise.all([
    contactLines(entity.id, reload),
    passages({ entity: entity.id, kontakte: false }, reload, null),
  ]);
  const section = (title, found) =>
    found && h("section.told", { "aria-label": title }, h("h2", {}, title), found);
  return [section("Aus deinen Kontakten", lines), section("Was du erzählt hast", said)];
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
  askToForget({
    title: `${entityName(entity)} vergessen?`,
    path: `entities/${entity.id}`,
    then: () => (location.hash = "#/gedaechtnis"),
  });

const isBeing = ({ typ }) => typ === "person" || typ === "tier";

function mayBeOne(entity, other) {
  const isAlike =
    isBeing(entity) === isBeing(other) || [entity.typ, other.typ].includes("sonstiges");
  return isAlike && !other.selbst && other.id !== entity.id;
}

function merge(entity, then) {
  const [chosen, names] = [h("p.chosen"), h("div.field")];
  let other, name;
  const pick = (found) => {
    other = found;
    fill(chosen, h("strong", {}, entityName(found)), h("small", {}, entityRole(found)));
    const both = [entity.name, found.name].filter(Boolean);
    const options = Object.fromEntries(both.map((each) => [each, each]));
    [name] = both;
    fill(
      names,
      new Set(both).size > 1 && [
        h("span", {}, "Welcher Name soll bleiben?"),
        segments("Name", options, name, (picked) => (name = picked)),
      ],
    );
  };
  ask({
    title: "Zusammenlegen",
    text: `Wer oder was ist dasselbe wie ${entityName(entity)}? Aus beiden Mappen wird eine, und das lässt sich nicht wieder trennen.`,
    field: [finder("Dasselbe wie", pick, (found) => mayBeOne(entity, found)), chosen, names],
    action: "Zusammenlegen",
    act: async () => {
      if (!other) throw new Error("Such zuerst die andere Mappe, und wähle sie aus.");
      await edit(
        "POST",
        `entities/${entity.id}/merge`,
        { other: other.id, name },
        "Zusammengelegt.",
      );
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
