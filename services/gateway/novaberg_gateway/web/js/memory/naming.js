// Entities and facts in words.

import { characterName } from "../api.js";
import { RELATIONS } from "../relations.js";
import { SOURCES, label } from "../words.js";

export const entityLink = (entity) => `#/gedaechtnis/menschen/${entity.id}`;

export function entityName(entity) {
  if (entity.selbst) return entity.selbst === "user" ? "Du" : characterName();
  return entity.name ?? entity.link?.wort ?? entity.anzeige;
}

/** What tells it from a namesake: "Schwester", "Kollege von Mira", "Ort". */
export function entityRole({ selbst, name, link, typ }) {
  if (selbst) return selbst === "user" ? name : null;
  if (!link) return label(typ);
  const { anker, wort } = link;
  if (anker.selbst) return name ? wort : "ohne Namen";
  return `${name ? `${wort} ` : ""}von ${anker.name ?? anker.link?.wort ?? "jemandem"}`;
}

export function relationName({ beziehung, rolle }, backwards = false) {
  const [forwards, reverse] = RELATIONS[beziehung] ?? [label(beziehung)];
  if (backwards) return reverse ?? forwards;
  return rolle ? label(rolle) : forwards;
}

export const factValue = (fact) => (fact.objekt ? entityName(fact.objekt) : fact.wert);

/** Of all that is imported, only contacts give facts. */
export const originOf = ({ herkunft, turn }) =>
  turn < 0 ? "aus deinen Kontakten" : SOURCES[herkunft];

export const factLine = (fact) =>
  `${entityName(fact.subjekt)} · ${relationName(fact)}: ${factValue(fact)}`;
