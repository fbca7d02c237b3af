// Parts of a page that stay current while it is open.

import { fill, h } from "./dom.js";
import { today } from "./days.js";
import { failure } from "./parts.js";

const LOOK_MS = 60_000;

/** Calls `reload` whenever what the pair holds may have changed, or time has passed. */
export function onChange({ conversation, signal }, reload) {
  const look = () => document.hidden || reload();
  const timer = setInterval(look, LOOK_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  document.addEventListener("visibilitychange", look, { signal });
  conversation.addEventListener("settled", () => reload(), { signal });
}

/** Shows `render(await read())`, and draws it anew only if the answer or the day is another. */
export function live(context, read, render) {
  const place = h("div.loaded");
  let latest, shown;
  place.reload = async () => {
    const attempt = (latest = read());
    place.ariaBusy = "true";
    const [data, error] = await attempt.then(
      (data) => [data],
      (error) => [null, error],
    );
    if (attempt !== latest) return;
    place.ariaBusy = null;
    const state = JSON.stringify([data, today()]);
    if (error) fill(place, failure(error, place.reload));
    else if (state !== shown) keepingFocus(place, () => fill(place, render(data)));
    shown = state;
  };
  onChange(context, place.reload);
  place.reload();
  return place;
}

/** The focus goes to the new element with the `data-key` of the one that had it. */
export function keepingFocus(place, redraw) {
  const key = place.contains(document.activeElement) && document.activeElement.dataset.key;
  redraw();
  if (key) place.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
}
