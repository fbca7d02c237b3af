import { characterName } from "../api.js";
import { h } from "../dom.js";
import { heading } from "../parts.js";
import { diary } from "./diary.js";
import { messages } from "./messages.js";

const TABS = [
  ["tagebuch", "Tagebuch", diary],
  ["verlauf", "Nachricht für Nachricht", messages],
];

export function feelingsPage(context) {
  const [path, ...rest] = context.rest;
  const current = TABS.find(([name]) => name === path) ?? TABS[0];
  const links = TABS.map((tab) =>
    h("a", { href: `#/gefuehle/${tab[0]}`, "aria-current": tab === current && "page" }, tab[1]),
  );
  return h(
    "div.page",
    {},
    heading("Gefühle", `Wie ${characterName()} dich wahrnimmt. Was nicht stimmt, korrigierst du.`),
    h("nav.tabs", { "aria-label": "Gefühle" }, links),
    current[2](context, rest),
  );
}
