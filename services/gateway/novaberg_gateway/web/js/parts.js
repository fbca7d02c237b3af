// Pieces that every page uses.

import { fill, h } from "./dom.js";

export const button = (text, onclick, kind = "quiet") =>
  h(`button.${kind}`, { type: "button", onclick }, text);

export const heading = (title, lead) =>
  h("header.heading", {}, h("h1", {}, title), lead && h("p", {}, lead));

export const empty = (title, hint) => h("div.empty", {}, h("h2", {}, title), h("p", {}, hint));

export const tag = (text, kind) => h("span.tag", { class: kind }, text);

/** Terms with their values. A row without a value is left out. */
export const terms = (rows) =>
  h(
    "dl.terms",
    {},
    rows.map(([term, value]) => value && h("div", {}, h("dt", {}, term), h("dd", {}, value))),
  );

export function toast(text, kind) {
  const note = h("p.toast", { class: kind }, text);
  document.getElementById("toasts").append(note);
  setTimeout(() => note.remove(), 4000 + text.length * 50);
}

/** Shows what `load` resolves to. A failure says so, and never looks like an empty page. */
export function loaded(load) {
  const place = h("div.loaded");
  let latest;
  place.reload = async () => {
    const attempt = (latest = load().catch((error) => failure(error, place.reload)));
    place.ariaBusy = "true";
    const content = await attempt;
    if (attempt !== latest) return;
    place.ariaBusy = null;
    fill(place, content);
  };
  place.reload();
  return place;
}

export const failure = (error, retry) =>
  h(
    "div.failure",
    { role: "alert" },
    h("p", {}, error.message),
    button("Noch einmal versuchen", retry),
  );

/** Fills `list` page by page. `page(offset)` resolves to `[items, more]`. */
export async function paged(list, page, render, nothing) {
  let offset = 0;
  const further = button(
    "Mehr anzeigen",
    () => next().catch((error) => toast(error.message, "bad")),
    "more",
  );

  async function next() {
    further.disabled = true;
    const [items, more] = await page(offset).finally(() => (further.disabled = false));
    offset += items.length;
    list.append(...items.map((item) => render(item)));
    further.hidden = !more;
  }

  await next();
  return offset ? [list, further] : nothing;
}
