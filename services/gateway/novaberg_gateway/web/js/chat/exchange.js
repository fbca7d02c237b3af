// One turn of the conversation.

import { characterName } from "../api.js";
import { clock } from "../dates.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { button } from "../parts.js";
import { explain } from "./why.js";

const YES_OR_NO = ["merkangebot", "zusammenlegen", "abweichung"];
// An agent's question may also ask for a time or a name. Then it begins with another word.
const ASKS_CONSENT = /(^|[.:!] )(Soll|Meinst|Möchtest|Willst) [^?]*\?$/;

export function exchange(line) {
  if (line.withheld) return h("p.forgotten", {}, "Hier wurde auf deinen Wunsch etwas vergessen.");
  const waiting = line.turn === undefined;
  return h(
    "article.exchange",
    {},
    line.text &&
      h("p.said", { class: waiting && "waiting" }, h("span.unseen", {}, "Du: "), line.text),
    !waiting && (line.reply ? reply(line) : provisional(line.sentences ?? [])),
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

function reply({ id, turn, at, reply: text }) {
  const unprompted = !id;
  return h(
    "div.reply",
    { class: unprompted && "reminder" },
    unprompted && h("p.kind", {}, icon("bell"), "Erinnerung"),
    h("p.words", {}, h("span.unseen", {}, `${characterName()}: `), text),
    h(
      "footer",
      {},
      h("time", { datetime: at }, clock(at)),
      button("Warum diese Antwort?", () => explain(turn), "link"),
    ),
  );
}

const provisional = (sentences) =>
  h(
    "p.words.provisional",
    { "aria-hidden": "true" },
    sentences.join(" "),
    h("span.typing", {}, h("i"), h("i"), h("i")),
  );
