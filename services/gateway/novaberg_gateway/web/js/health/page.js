// How each service is doing, read again every few seconds.

import { get } from "../api.js";
import { fill, h } from "../dom.js";
import { heading } from "../parts.js";
import { SERVICES, number } from "../words.js";
import { panel } from "./panel.js";

const POLL_MS = 2000;

export function healthPage({ signal }) {
  const summary = h("p.verdict", { role: "status" });
  const model = h("small");
  const grid = h("div.cards.services");
  const panels = new Map();

  function say(text, state) {
    if (summary.textContent !== text) fill(summary, text);
    summary.dataset.state = state;
  }

  function show(health) {
    const ill = health.services
      .filter(({ ready }) => !ready)
      .map(({ service }) => SERVICES[service]);
    say(
      ill.length ? `Nicht bereit: ${ill.join(", ")}` : "Alle Dienste sind bereit",
      ill.length ? "bad" : "good",
    );
    fill(
      model,
      `${modelState(health.model)} · Zahlen der letzten ${number(health.window_seconds / 60)} Minuten`,
    );
    for (const state of health.services) {
      if (!panels.has(state.service))
        panels.set(state.service, grid.appendChild(panel(state.service)));
      panels.get(state.service).show(state);
    }
  }

  async function poll() {
    if (signal.aborted) return;
    try {
      if (!document.hidden) show(await get("health"));
      grid.classList.remove("stale");
    } catch (error) {
      say(error.message, "bad");
      grid.classList.add("stale");
    }
    setTimeout(poll, POLL_MS);
  }

  poll();
  return h("div.page", {}, heading("Betrieb"), h("div.overall", {}, summary, model), grid);
}

function modelState({ state, name, problem, fallbacks }) {
  if (state === "embedded") return "Kein Sprachmodell, die eingebauten Leser arbeiten";
  if (state === "untried") return `Sprachmodell ${name} wurde noch nicht gebraucht`;
  const stoodIn = fallbacks ? `, ${number(fallbacks)}-mal ersetzt` : "";
  return `Sprachmodell ${name} ${state === "ready" ? "ist bereit" : `fällt aus (${problem})`}${stoodIn}`;
}
