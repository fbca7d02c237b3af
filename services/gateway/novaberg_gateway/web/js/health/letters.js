// The steps that a service has given up on. The gateway words what each one means.

import { get, send } from "../api.js";
import { clock, day } from "../dates.js";
import { ask, openDialog } from "../dialog.js";
import { fill, h } from "../dom.js";
import { button } from "../parts.js";
import { SERVICES, number } from "../words.js";

const POLL_MS = 3000;
const MOST = 50;
const RETRIES = { make_up: "Nachholen", tell: "Bescheid sagen" };

export function showDeadLetters(service) {
  const [list, state] = [h("ul.rows"), h("p.muted", { role: "status" })];
  const dialog = openDialog(`Liegen geblieben: ${SERVICES[service]}`, [list, state], "drawer");
  const rows = new Map();

  /** A row that was dealt with keeps its place, so that a second click meets no other. */
  function show({ items, total }) {
    for (const letter of items)
      if (!rows.has(letter.id)) rows.set(letter.id, list.appendChild(row(letter)));
    if (total === items.length)
      for (const [id, each] of rows) if (!items.some((letter) => letter.id === id)) each.gone();
    const rest = total - items.length;
    if (!total) return "Hier liegt nichts mehr.";
    return rest > 0 && `${number(rest)} weitere erscheinen, sobald diese erledigt sind.`;
  }

  async function poll() {
    if (!dialog.open) return;
    const page = get(`dead-letters/${service}`, { limit: MOST });
    fill(state, await page.then(show, (error) => error.message));
    setTimeout(poll, POLL_MS);
  }

  poll();
}

function row(letter) {
  const path = `dead-letters/${letter.service}/${letter.id}`;
  const result = h("p.verdict", { role: "status" });
  const choice = (control, effect) => h("div.remedy", {}, control, h("small", {}, effect));
  const retry = letter.retry && button(RETRIES[letter.retry], onRetry);
  const choices = h(
    "div",
    {},
    retry ? choice(retry, letter.retry_does) : h("small", {}, letter.refusal),
    choice(button("Verwerfen …", onDiscard), letter.discard_does),
  );
  const whose = letter.user ? `Betrifft „${letter.user}“` : "Keinem Konto zuzuordnen";
  const item = h(
    "li.letter",
    {},
    h(
      "div",
      {},
      h("strong", {}, letter.lost),
      h("small", {}, `${whose} · ${day(letter.buried)}, ${clock(letter.buried)}`),
      h("p", {}, letter.why),
      choices,
      result,
    ),
  );

  function say(text, state) {
    fill(result, text).dataset.state = state;
    choices.inert = state !== "bad";
  }

  async function onRetry({ detail: clicks }) {
    if (clicks > 1) return;
    say("Läuft …", "unknown");
    await send("POST", `${path}/retry`).then(
      ({ message }) => say(message, "good"),
      ({ status, message }) => say(status ? "Das hat wieder nicht geklappt." : message, "bad"),
    );
  }

  function onDiscard() {
    ask({
      title: "Verwerfen",
      text: `${letter.lost} ${letter.discard_does}`,
      action: "Verwerfen",
      danger: true,
      act: () => send("DELETE", path).then(() => say("Verworfen.", "unknown")),
    });
  }

  item.gone = () => choices.inert || say("Das wurde inzwischen anderswo erledigt.", "unknown");
  return item;
}
