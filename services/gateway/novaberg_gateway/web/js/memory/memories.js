import { characterName, get } from "../api.js";
import { date } from "../dates.js";
import { h } from "../dom.js";
import { button, empty, loaded, paged } from "../parts.js";
import { label } from "../words.js";
import { askToRemove } from "./editing.js";

export function memories() {
  const page = (offset) =>
    get("memories", { offset }).then((found) => [found.memories, found.more]);
  const nothing = empty(
    "Noch nichts erlebt",
    "Was dich im Gespräch bewegt, bleibt hier eine Weile, und manches für lange.",
  );
  const list = loaded(() =>
    paged(h("ul.rows.card"), page, (memory) => row(memory, list.reload), nothing),
  );
  return h("div.narrow", {}, list);
}

function row({ id, inhalt, beobachter, gesagt, emotion, grund }, then) {
  const about = [
    beobachter === "user" ? "Du" : characterName(),
    date(gesagt),
    emotion !== "neutral" && label(emotion),
    grund === "kurzzeit" ? "Kurzzeitgedächtnis" : "Langzeitgedächtnis",
  ];
  const forget = () =>
    askToRemove({
      title: "Vergessen?",
      text: "Diese Worte werden vergessen, auch im Gespräch, und mit ihnen, was nur aus ihnen bekannt ist. Deine Termine und Notizen bleiben. Das lässt sich nicht rückgängig machen.",
      action: "Vergessen",
      path: `memories/${id}`,
      done: "Vergessen.",
      then,
    });
  return h(
    "li",
    {},
    h("div", {}, h("p.words", {}, inhalt), h("small", {}, about.filter(Boolean).join(" · "))),
    button("Vergessen", forget, "link"),
  );
}
