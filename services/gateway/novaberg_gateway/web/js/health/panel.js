import { fill, h } from "../dom.js";
import { button, terms } from "../parts.js";
import { SERVICES, number } from "../words.js";
import { causesOf } from "./findings.js";
import { showDeadLetters } from "./letters.js";

const VERDICTS = { good: "bereit", warn: "gestört", bad: "nicht bereit" };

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

  /** While a server is `awaited`, a service that is not ready is not to blame. */
  card.show = (health, awaited) => {
    const state = stateOf(health, awaited.length);
    card.dataset.state = state;
    fill(verdict, VERDICTS[state] ?? `wartet auf ${awaited.join(" und ")}`);
    fill(figures, state !== "unknown" && problemsOf(health), figuresOf(health, state));
    fill(letters, `Liegen geblieben: ${health.dead_letters} ansehen`);
    letters.hidden = !health.dead_letters;
    return card;
  };
  return card;
}

function stateOf({ ready, causes, dead_letters, errors }, isWaiting) {
  if (!ready) return isWaiting ? "unknown" : "bad";
  return causes.length || dead_letters || errors ? "warn" : "good";
}

const problemsOf = (health) => [
  causesOf(health).map((cause) => h("p.problem", {}, cause)),
  health.causes.includes("stopped") &&
    h("p.problem", {}, "Starte den Dienst so, wie die anderen gestartet wurden."),
];

function figuresOf({ replicas, rate, latency, lag, outbox, errors, redeliveries }, state) {
  const known = (value, digits) => (value === null ? "unbekannt" : number(value, digits));
  const ready = replicas.filter((replica) => replica.ready).length;
  const none = state === "unknown" ? "unbekannt" : "keine";
  const times = latency && `${number(latency.p50)} · ${number(latency.p95)} ms`;
  return terms([
    ["Instanzen bereit", replicas.length ? `${ready} von ${replicas.length}` : none],
    ["Läufe je Minute", known(rate && rate * 60, 1)],
    ["Dauer: Median · 95 %", times ?? (rate === null ? "unbekannt" : "–")],
    ["Rückstand · Ausgang", `${known(lag)} · ${known(outbox)}`],
    ["Fehler · Wiederholungen", `${known(errors)} · ${known(redeliveries)}`],
  ]);
}
