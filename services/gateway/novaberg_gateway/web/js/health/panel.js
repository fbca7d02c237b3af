import { fill, h } from "../dom.js";
import { button, terms } from "../parts.js";
import { SERVICES, number } from "../words.js";
import { showDeadLetters } from "./letters.js";

/** The element stays, so that its button keeps the focus. `show` brings it up to date. */
export function panel(service) {
  const [verdict, figures] = [h("p.verdict"), h("div")];
  const letters = button("", () => showDeadLetters(service), "link");
  const title = h("h2", {}, SERVICES[service], h("small", {}, service));
  const card = h(
    "section.card.service",
    { "aria-label": service },
    h("header", {}, title, verdict),
    figures,
    letters,
  );

  card.show = (state) => {
    const troubled = state.problems.length || state.dead_letters;
    card.dataset.state = verdict.dataset.state = !state.ready ? "bad" : troubled ? "warn" : "good";
    fill(verdict, state.ready ? "bereit" : "nicht bereit");
    fill(
      figures,
      state.problems.map((problem) => h("p.problem", { lang: "en" }, problem)),
      figuresOf(state),
    );
    fill(letters, `Unzustellbar: ${state.dead_letters} ansehen`);
    letters.hidden = !state.dead_letters;
  };
  return card;
}

function figuresOf({ replicas, rate, latency, lag, outbox, errors, redeliveries }) {
  const count = (value) => (value === null ? "unbekannt" : number(value));
  return terms([
    ["Instanzen bereit", `${replicas.filter(({ ready }) => ready).length} von ${replicas.length}`],
    ["Läufe je Minute", number(rate * 60, 1)],
    [
      "ms p50 · p95 · p99",
      latency ? [latency.p50, latency.p95, latency.p99].map((ms) => number(ms)).join(" · ") : "–",
    ],
    ["Rückstand · Ausgang", `${count(lag)} · ${count(outbox)}`],
    ["Fehler · erneut zugestellt", `${count(errors)} · ${count(redeliveries)}`],
  ]);
}
