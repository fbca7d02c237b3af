import { characterName } from "../api.js";
import { h } from "../dom.js";
import { heading } from "../parts.js";
import { directives } from "./directives.js";
import { memories } from "./memories.js";
import { people } from "./people.js";
import { profiles } from "./profiles.js";

const TABS = [
  ["menschen", "Menschen & Dinge", people],
  ["regeln", "Regeln", directives],
  ["erlebtes", "Erlebtes", memories],
  ["profile", "Profile", profiles],
];

export function memoryPage({ rest: [path, id] }) {
  const current = TABS.find(([name]) => name === path) ?? TABS[0];
  const links = TABS.map((tab) =>
    h("a", { href: `#/gedaechtnis/${tab[0]}`, "aria-current": tab === current && "page" }, tab[1]),
  );
  queueMicrotask(() =>
    links[TABS.indexOf(current)].scrollIntoView({ block: "nearest", inline: "center" }),
  );
  return h(
    "div.page",
    {},
    heading(
      "Gedächtnis",
      `Was ${characterName()} weiß, und woher. Du kannst es korrigieren oder vergessen lassen.`,
    ),
    h("nav.tabs", { "aria-label": "Gedächtnis" }, links),
    current[2](id),
  );
}
