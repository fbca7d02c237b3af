// Finds words anywhere in the conversation.

import { characterName, get } from "../api.js";
import { clock, day } from "../dates.js";
import { openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { loaded, paged } from "../parts.js";

const TYPING_MS = 250;
const [LEAD, LENGTH] = [40, 170];

/** Outlasts a jump, so that the next hit is near. */
let sought = "";

export function forgetSearch() {
  sought = "";
}

export function showSearch() {
  let timer;
  const input = h("input", {
    type: "search",
    value: sought,
    maxlength: 200,
    "aria-label": "Suchwörter",
    placeholder: "Ein Wort, ein Name …",
    oninput: () => {
      sought = input.value.trim();
      clearTimeout(timer);
      timer = setTimeout(results.reload, TYPING_MS);
    },
  });
  const results = loaded(async () => sought && hits(sought, () => dialog.close()));
  const dialog = openDialog("Im Gespräch suchen", [input, results], "drawer");
  input.focus();
  input.select();
}

function hits(q, chosen) {
  const escaped = q.split(/\s+/).map((word) => word.replace(/[.*+?^${}()|[\]\\]/g, "\\$&"));
  const words = new RegExp(`(${escaped.join("|")})`, "i");
  let before;

  async function page() {
    const { turns, more } = await get("transcript/search", { q, before, limit: 20 });
    before = turns.at(-1)?.turn;
    return [turns, more];
  }

  const side = (who, text) =>
    words.test(text ?? "") && h("p", {}, h("strong", {}, `${who}: `), excerpt(text, words));
  const hit = ({ turn, at, text, reply }) =>
    h(
      "li",
      {},
      h(
        "a.hit",
        { href: `#/gespraech/${turn}`, onclick: chosen },
        h("small", {}, `${day(at)}, ${clock(at)}`),
        side("Du", text),
        side(characterName(), reply),
      ),
    );
  return paged(h("ul.rows"), page, hit, h("p.muted", {}, "Das kommt im Gespräch nicht vor."));
}

function excerpt(text, words) {
  const found = text.search(words);
  const start = found > LEAD ? Math.min(text.indexOf(" ", found - LEAD) + 1 || found, found) : 0;
  const parts = text.slice(start, start + LENGTH).split(words);
  return [
    start && "… ",
    parts.map((part, place) => (place % 2 ? h("mark", {}, part) : part)),
    text.length > start + LENGTH && " …",
  ];
}
