import { characterName, get } from "../api.js";
import { h } from "../dom.js";
import { button, empty, loaded } from "../parts.js";
import { askToRemove } from "./editing.js";

export function directives() {
  const lists = loaded(async () => {
    const { direktiven, charakter } = await get("directives");
    if (!direktiven.length && !charakter.length) {
      return empty("Keine Regeln", "Sag zum Beispiel: „Antworte ab jetzt immer kurz.“");
    }
    return [
      group("Was immer gelten soll", direktiven, lists.reload),
      group(`Wie ${characterName()} sein soll`, charakter, lists.reload),
    ];
  });
  return h("div.narrow", {}, lists);
}

function group(title, rules, then) {
  const row = ({ id, text }) => {
    const lift = () =>
      askToRemove({
        title: "Aufheben?",
        text,
        action: "Aufheben",
        path: `directives/${id}`,
        done: "Aufgehoben.",
        then,
      });
    return h("li", {}, h("div", {}, text), button("Aufheben", lift, "link"));
  };
  return rules.length && [h("h2", {}, title), h("ul.rows.card", {}, rules.map(row))];
}
