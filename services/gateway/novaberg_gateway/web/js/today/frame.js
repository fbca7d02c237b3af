// Heute, Kalender and Listen. On a phone they share one place in the navigation, and get tabs.

import { h } from "../dom.js";

const TITLES = { heute: "Heute", kalender: "Kalender", listen: "Listen" };

export function everydayPage(path, ...content) {
  const tabs = Object.entries(TITLES).map(([name, title]) =>
    h("a", { href: `#/${name}`, "aria-current": name === path && "page" }, title),
  );
  return h(
    "div.page.everyday",
    {},
    h("h1", {}, TITLES[path]),
    h("nav.tabs", { "aria-label": "Alltag" }, tabs),
    content,
  );
}
