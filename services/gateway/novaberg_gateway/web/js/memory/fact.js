// One fact: where it came from, what held before it, and how to change it.

import { get } from "../api.js";
import { chatLink } from "../controls.js";
import { shortDate, span } from "../dates.js";
import { ask } from "../dialog.js";
import { h } from "../dom.js";
import { button, loaded, tag } from "../parts.js";
import { STATES } from "../words.js";
import { askForLine, edit } from "./editing.js";
import { askToForget } from "./forgetting.js";
import { entityName, factLine, factValue, originOf, relationName } from "./naming.js";

export function factRow(fact, owner, linkTo, reload) {
  const backwards = fact.subjekt.id !== owner.id;
  const other = backwards ? fact.subjekt : fact.objekt;
  const relation = relationName(fact, backwards);
  const isDative = backwards && other.selbst === "user" && /(von|mit|Gehört)$/.test(relation);
  const value = isDative ? "dir" : other ? entityName(other) : fact.wert;
  const row = h(
    "details.fact",
    { name: "fact", class: fact.zustand },
    h(
      "summary",
      {},
      h("span.relation", {}, relation),
      h("span.value", {}, h("span", {}, value), state(fact)),
    ),
  );
  const unfold = () => {
    const visit = other && h("a.link", { href: linkTo(other) }, `Zur Mappe „${entityName(other)}“`);
    row.append(
      h(
        "div.about",
        {},
        loaded(() => history(fact)),
        h("div.actions", {}, actions(fact, backwards, reload)),
        visit,
      ),
    );
  };
  row.addEventListener("toggle", unfold, { once: true });
  return row;
}

function state(fact) {
  if (fact.nichtig) return tag(STATES[fact.nichtig]);
  if (fact.ab && fact.zustand !== "gilt" && fact.zustand !== "vorbei")
    return tag(`ab ${span(fact.ab)}`);
  if (fact.bis && fact.zustand !== "vorbei") return tag(`bis ${span(fact.bis)}`);
  return STATES[fact.zustand] && tag(STATES[fact.zustand]);
}

async function history(fact) {
  const { facts } = await get(`facts/${fact.id}/history`);
  // Other things that someone likes or owns today are no history of this one.
  const steps = facts.filter(
    (other) =>
      other.id === fact.id || other.nichtig || other.zustand !== "gilt" || fact.zustand !== "gilt",
  );
  return h(
    "ol.history",
    {},
    steps.reverse().map((step) => historyStep(step, step.id === fact.id, steps.length > 1)),
  );
}

function historyStep(fact, isChosen, named) {
  const ended =
    fact.gilt_bis &&
    fact.zustand === "vorbei" &&
    !fact.nichtig &&
    `galt bis ${shortDate(fact.gilt_bis)}`;
  const origin = [`${originOf(fact)}, ${shortDate(fact.gesagt)}`, fact.quelle, ended];
  return h(
    "li",
    { class: isChosen && "chosen" },
    named && h("p", {}, h("strong", {}, factValue(fact)), state(fact)),
    fact.beleg && h("q", {}, fact.beleg),
    h("small", {}, origin.filter(Boolean).join(" · ")),
    fact.beleg && fact.herkunft === "mensch" && chatLink(fact.turn),
  );
}

function actions(fact, backwards, then) {
  const path = `facts/${fact.id}`;
  const correct = () =>
    askForLine({
      title: "Korrigieren",
      text: ["person", "tier"].includes(fact.objekt?.typ)
        ? "Der Name wird berichtigt. Alles andere in der Mappe bleibt."
        : `„${factLine(fact)}“ gilt danach als Irrtum.`,
      name: "Richtig ist",
      value: factValue(fact),
      path,
      key: "wert",
      done: "Korrigiert.",
      then,
    });
  const end = () =>
    ask({
      title: "Gilt nicht mehr",
      text: `„${factLine(fact)}“ bleibt als etwas Früheres im Gedächtnis.`,
      action: "Beenden",
      act: () => edit("POST", `${path}/end`, undefined, "Das gilt jetzt nicht mehr.").then(then),
    });
  const forget = () => askToForget({ path, then });
  return [
    !backwards && (fact.wert || fact.objekt.name) && button("Korrigieren", correct),
    fact.zustand !== "vorbei" && button("Gilt nicht mehr", end),
    button("Vergessen", forget),
  ];
}
