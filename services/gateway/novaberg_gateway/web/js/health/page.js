// How the servers and each service are doing, read again every few seconds.

import { get } from "../api.js";
import { fill, h } from "../dom.js";
import { heading } from "../parts.js";
import { number } from "../words.js";
import { findings, modelLine, serverName, silentServers } from "./findings.js";
import { panel } from "./panel.js";

const POLL_MS = 2000;
const PATIENCE_MS = 9000;
const ORDER = ["bad", "warn", "unknown", "good"];
const ALL_WELL = { state: "good", title: "Alle Dienste sind bereit" };

export function healthPage({ signal }) {
  const summary = h("div.findings", { role: "status" });
  const footnote = h("small");
  const grid = h("div.cards.services");
  const panels = new Map();
  let said;

  function say(all) {
    if (said === (said = JSON.stringify(all))) return;
    const finding = ({ state, title, advice }) =>
      h("div", { "data-state": state }, h("p.verdict", {}, title), advice && h("p", {}, advice));
    fill(summary, all.map(finding));
  }

  function show(health) {
    const found = findings(health);
    say(found.length ? found : [ALL_WELL]);
    const period = `Zahlen der letzten ${number(health.window_seconds / 60)} Minuten`;
    fill(footnote, [modelLine(health.model), period].filter(Boolean).join(" · "));
    // Among cards of one state, those come first on which there is something to do.
    const services = d3.sort(health.services, ({ dead_letters }) => !dead_letters);
    const cards = services.map((state) => {
      if (!panels.has(state.service)) panels.set(state.service, panel(state.service));
      return panels.get(state.service).show(state, silentServers(health).map(serverName));
    });
    const rank = (card) => ORDER.indexOf(card.dataset.state);
    cards.sort((a, b) => rank(a) - rank(b));
    // Moving a card would take the focus from its button.
    if (cards.some((card, place) => grid.children[place] !== card)) fill(grid, cards);
  }

  async function poll() {
    if (signal.aborted) return;
    try {
      if (!document.hidden) show(await get("health", {}, PATIENCE_MS));
    } catch (error) {
      say([{ state: "bad", title: error.message }]);
      fill(grid);
      fill(footnote);
    }
    setTimeout(poll, POLL_MS);
  }

  say([{ state: "unknown", title: "Wird geprüft …" }]);
  poll();
  return h("div.page", {}, heading("Betrieb"), h("div.overall", {}, summary, footnote), grid);
}
