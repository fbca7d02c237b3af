// Controls that choose what a page shows.

import { h } from "./dom.js";
import { icon } from "./icons.js";

let groups = 0;

/** One of a few. `options` maps values to their words. */
export function segments(name, options, chosen, choose) {
  const group = `segments-${groups++}`;
  const option = ([value, text]) =>
    h(
      "label",
      {},
      h("input", {
        type: "radio",
        name: group,
        checked: value === chosen,
        onchange: () => choose(value),
      }),
      text,
    );
  return h(
    "div.segments",
    { role: "radiogroup", "aria-label": name },
    Object.entries(options).map(option),
  );
}

export const select = (options, attributes) =>
  h(
    "select",
    attributes,
    Object.entries(options).map(([value, text]) => h("option", { value }, text)),
  );

/** Without `onclick` it leads nowhere, and says so. */
export const arrow = (name, direction, onclick) =>
  h(
    "button.round",
    { type: "button", "aria-label": name, "data-key": name, disabled: !onclick, onclick },
    icon(direction),
  );

/** Puts the page's state into the address, so that a reload and the way back return to it. */
export const remember = (...path) =>
  history.replaceState(null, "", ["#", ...path.filter(Boolean)].join("/"));

/** What was imported has a turn below zero, and stands in no chat. */
export const chatLink = (turn) =>
  turn > 0 && h("a.link", { href: `#/gespraech/${turn}` }, "Im Gespräch");
