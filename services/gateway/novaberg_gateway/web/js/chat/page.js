// The conversation: at its end, or at the turn that the address names.

import { characterName } from "../api.js";
import { date, day } from "../dates.js";
import { fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { button, toast } from "../parts.js";
import { composer } from "./composer.js";
import { exchange, options } from "./exchange.js";
import { Scrolling } from "./scrolling.js";
import { showSearch } from "./search.js";
import { Transcript } from "./transcript.js";

const OPENERS = ["Was kannst du?", "Was weißt du über mich?", "Was steht diese Woche an?"];
const OFFLINE = "Keine Verbindung. Was du schreibst, geht raus, sobald sie wieder steht.";
const DELAYED =
  "Novaberg nimmt gerade nichts an. Deine Nachricht geht raus, sobald es wieder geht.";

const complain = (error) => toast(error.message, "bad");

export function chatPage({ conversation, reminders, rest, signal }) {
  const target = /^[1-9]\d{0,8}$/.test(rest[0]) ? Number(rest[0]) : undefined;
  /** Set while an old stretch is shown, apart from the end. */
  let excerpt = target && !conversation.transcript.line(target) ? new Transcript() : undefined;
  const shown = () => excerpt ?? conversation.transcript;

  const earlier = button(
    "Frühere Nachrichten",
    () => shown().readEarlier().catch(complain),
    "more",
  );
  const later = button("Spätere Nachrichten", () => excerpt.readLater().catch(complain), "more");
  const log = h("div.log", { role: "log", "aria-label": "Gespräch" });
  const choices = h("div.choices");
  const scroller = h("div.scroller", {}, h("div.column", {}, earlier, log, later));
  const down = h("button.round.down", { "aria-label": "Zum Ende", onclick: toEnd }, icon("down"));
  const offline = h("p.offline", { role: "status" });
  const scrolling = new Scrolling(scroller, { follows: () => !excerpt, moved, signal });
  const nodes = new WeakMap();
  const days = new Map();
  const welcome = greeting(say);
  const input = composer(say, conversation, signal);
  let asking;

  function say(text) {
    conversation.say(text);
    toEnd();
    if (choices.contains(document.activeElement) || document.activeElement === document.body)
      input.offerFocus();
  }

  function toEnd() {
    excerpt = undefined;
    if (target) history.replaceState(null, "", "#/gespraech");
    render();
    scrolling.toEnd();
  }

  function moved() {
    down.hidden = !excerpt && scrolling.isAtEnd;
    if (document.hidden || !document.hasFocus()) return;
    const seen = reminders.unseen.findLast(({ turn }) => scrolling.isInView(turn));
    if (seen) reminders.markSeen(seen.turn);
  }

  function nodesOf(line, before) {
    if (line.withheld && before?.withheld && !line.confirmation && line.turn !== target) return [];
    if (!nodes.has(line)) nodes.set(line, exchange(line, shown()));
    const node = nodes.get(line);
    node.classList.toggle("found", target !== undefined && line.turn === target);
    const own = line === asking && choices.firstChild ? [node, choices] : [node];
    if (before && date(before.at) === date(line.at)) return own;
    if (!days.has(line.at)) days.set(line.at, h("p.day", {}, day(line.at)));
    return [days.get(line.at), ...own];
  }

  function render() {
    const { lines } = excerpt ?? conversation;
    const isNew = !excerpt && shown().hasEarlier === false && !lines.length;
    // What she says unasked leaves her question open.
    const newest = excerpt ? undefined : lines.findLast(({ id, frage }) => id || frage);
    if (newest !== asking) fill(choices, options((asking = newest), say));
    const notice = conversation.online === false ? OFFLINE : conversation.delay ? DELAYED : "";
    scrolling.across(() => {
      const all = lines.flatMap((line, place) => nodesOf(line, lines[place - 1]));
      keepInStep(log, isNew ? [welcome] : all);
      earlier.hidden = !shown().hasEarlier;
      later.hidden = !excerpt?.hasLater;
      if (offline.textContent !== notice) fill(offline, notice);
    });
    moved();
  }

  async function open() {
    render();
    if (!target) return input.offerFocus();
    await excerpt?.readAround(target);
    const node = scrolling.node(target);
    if (node) node.scrollIntoView({ block: node.offsetHeight < 300 ? "center" : "start" });
    else if (!signal.aborted) toast("Diese Stelle steht nicht im Gespräch.");
  }

  excerpt?.addEventListener("change", render, { signal });
  conversation.addEventListener("change", render, { signal });
  for (const type of ["forgotten", "reconnected"])
    conversation.addEventListener(type, () => excerpt?.readAgain().catch(toEnd), { signal });
  reminders.addEventListener("change", () => queueMicrotask(moved), { signal });
  addEventListener("focus", moved, { signal });
  document.addEventListener("visibilitychange", moved, { signal });
  queueMicrotask(() => open().catch(complain));

  const search = h(
    "button.round",
    { "aria-label": "Im Gespräch suchen", onclick: showSearch },
    icon("search"),
  );
  const title = h("h1", {}, h("span.unseen", {}, "Gespräch mit "), characterName());
  return h(
    "div.chat",
    {},
    h("header", {}, h("div.column", {}, title, search)),
    scroller,
    h("div.column.foot", {}, down, offline, input),
  );
}

/** Touches only what changed, so that focus and selection stay, and a screen reader says it once. */
function keepInStep(parent, wanted) {
  const kept = new Set(wanted);
  for (const child of [...parent.children]) if (!kept.has(child)) child.remove();
  let next = parent.firstChild;
  for (const node of wanted) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

const greeting = (say) =>
  h(
    "div.welcome",
    {},
    h("img", { src: "/web/icon.svg", alt: "" }),
    h("h2", {}, `Hier ist ${characterName()}.`),
    h(
      "p",
      {},
      "Erzähl, was dich beschäftigt. Was davon im Gedächtnis bleibt, kannst du jederzeit nachlesen, korrigieren und vergessen lassen.",
    ),
    h(
      "div.choices",
      {},
      OPENERS.map((text) => button(text, () => say(text), "choice")),
    ),
  );
