import { characterName } from "../api.js";
import { date, day } from "../dates.js";
import { fill, h } from "../dom.js";
import { button, toast } from "../parts.js";
import { composer } from "./composer.js";
import { exchange, options } from "./exchange.js";

const OPENERS = ["Was kannst du?", "Was weißt du über mich?", "Was steht diese Woche an?"];
const NEAR_THE_END = 160;

export function chatPage({ conversation, signal }) {
  const complain = (error) => toast(error.message, "bad");
  const earlier = button(
    "Frühere Nachrichten",
    () => conversation.loadEarlier().catch(complain),
    "more",
  );
  const log = h("div.log", { role: "log", "aria-label": "Gespräch" });
  const choices = h("div.choices");
  const scroller = h("div.scroller", {}, h("div.column", {}, earlier, log, choices));
  const offline = h(
    "p.offline",
    { role: "status" },
    "Keine Verbindung. Was du schreibst, geht raus, sobald sie wieder steht.",
  );
  const nodes = new WeakMap();
  const days = new Map();
  const welcome = greeting(say);
  const input = composer(say, conversation, signal);
  let last;

  function say(text) {
    conversation.say(text);
    scroller.scrollTop = scroller.scrollHeight;
    if (choices.contains(document.activeElement) || document.activeElement === document.body)
      input.offerFocus();
  }

  function nodesOf(line, before) {
    if (line.withheld && before?.withheld) return [];
    if (!nodes.has(line)) nodes.set(line, exchange(line));
    if (before && date(before.at) === date(line.at)) return [nodes.get(line)];
    if (!days.has(line.at)) days.set(line.at, h("p.day", {}, day(line.at)));
    return [days.get(line.at), nodes.get(line)];
  }

  function render() {
    const { lines, more, online } = conversation;
    const fromEnd = scroller.scrollHeight - scroller.scrollTop;
    const follows = fromEnd - scroller.clientHeight < NEAR_THE_END;
    const isNew = more === false && !lines.length;
    const grewAbove = last === lines.at(-1);
    keepInStep(
      log,
      isNew ? [welcome] : lines.flatMap((line, place) => nodesOf(line, lines[place - 1])),
    );
    if (!grewAbove) fill(choices, options((last = lines.at(-1)), say));
    earlier.hidden = !more;
    offline.hidden = online !== false;
    if (follows) scroller.scrollTop = scroller.scrollHeight;
    else if (grewAbove) scroller.scrollTop = scroller.scrollHeight - fromEnd;
  }

  conversation.addEventListener("change", render, { signal });
  if (conversation.online) conversation.refresh().catch(complain);
  queueMicrotask(() => {
    render();
    input.offerFocus();
  });
  const title = h("h1.unseen", {}, `Gespräch mit ${characterName()}`);
  return h("div.chat", {}, title, scroller, h("div.column", {}, offline, input));
}

/** Touches only what changed, so that focus and selection stay, and a screen reader says it once. */
function keepInStep(parent, wanted) {
  const kept = new Set(wanted);
  for (const child of [...parent.children]) if (!kept.has(child)) child.remove();
  wanted.forEach((node, place) => {
    if (parent.children[place] !== node) parent.insertBefore(node, parent.children[place] ?? null);
  });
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
