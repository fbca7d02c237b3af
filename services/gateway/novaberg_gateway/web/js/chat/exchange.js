// One turn of the conversation.

import { characterName } from "../api.js";
import { remember } from "../controls.js";
import { clock, shortDate } from "../dates.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { button } from "../parts.js";
import { isReminder, snooze } from "./reminders.js";
import { explain } from "./why.js";
import { chips } from "./writes.js";

const MOST_SOURCES = 5;
const YES_OR_NO = ["merkangebot", "zusammenlegen", "abweichung"];
// An agent's question may also ask for a time or a name. Then it begins with another word.
const ASKS_CONSENT = /(^|[.:!] )(Soll|Meinst|Möchtest|Willst) [^?]*\?$/;

export function exchange(line, transcript) {
  const waiting = line.turn === undefined;
  return h(
    "article.exchange",
    { "data-turn": line.turn },
    line.withheld
      ? forgotten(line)
      : [
          line.text &&
            h("p.said", { class: waiting && "waiting" }, h("span.unseen", {}, "Du: "), line.text),
          chips(line, transcript),
          !waiting && (line.reply ? reply(line) : provisional(line.sentences ?? [])),
        ],
  );
}

/** The answers to the question that the line ends with. */
export function options(line, say) {
  if (!line?.frage) return [];
  const { art, optionen } = line.frage;
  const isYesOrNo = !optionen.length && (YES_OR_NO.includes(art) || ASKS_CONSENT.test(line.reply));
  const answers = isYesOrNo ? ["Ja", "Nein"] : optionen;
  return answers.map((answer) => button(answer, () => say(answer), "choice"));
}

const forgotten = ({ confirmation }) =>
  confirmation
    ? h("div.reply", {}, words(confirmation))
    : h("p.forgotten", {}, "Hier wurde auf deinen Wunsch etwas vergessen.");

const words = (text) => h("p.words", {}, h("span.unseen", {}, `${characterName()}: `), text);

function reply(line) {
  const { id, at } = line;
  const isUnprompted = isReminder(line) && !id;
  return h(
    "div.reply",
    { class: isUnprompted && "reminder" },
    isUnprompted && h("p.kind", {}, icon("bell"), "Erinnerung"),
    words(line.reply),
    line.quellen?.length && sources(line),
    h(
      "footer",
      {},
      h("time", { datetime: at }, clock(at)),
      button("Warum diese Antwort?", () => explain(line), "link"),
      isReminder(line) && button("Später erinnern", () => snooze(line), "link.offered"),
    ),
  );
}

function sources(line) {
  // The way back then leads to this reply, however far up it stands.
  const onclick = () => remember("gespraech", line.turn);
  const source = ({ turn, at }) =>
    turn > 0
      ? h("a.link", { href: `#/gespraech/${turn}`, onclick }, `${shortDate(at)}, ${clock(at)}`)
      : button(`${shortDate(at)}, importiert`, () => explain(line), "link");
  const name = line.quellen.length > 1 ? "Quellen" : "Quelle";
  return h("p.sources", {}, name, line.quellen.slice(0, MOST_SOURCES).map(source));
}

const provisional = (sentences) =>
  h(
    "p.words.provisional",
    { "aria-hidden": "true" },
    sentences.join(" "),
    h("span.typing", {}, h("i"), h("i"), h("i")),
  );
