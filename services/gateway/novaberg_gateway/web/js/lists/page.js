import { get } from "../api.js";
import { ask, labelled } from "../dialog.js";
import { h } from "../dom.js";
import { button, empty, loaded, paged } from "../parts.js";
import { askToRemove, edit } from "../memory/editing.js";
import { everydayPage } from "../today/frame.js";

export function listsPage() {
  const page = (offset) => get("notes", { offset }).then((found) => [found.notes, found.more]);
  const nothing = empty(
    "Keine Notizen",
    "Sag zum Beispiel: „Setz Milch und Brot auf die Einkaufsliste.“",
  );
  const list = loaded(() =>
    paged(h("div.cards"), page, (note) => card(note, list.reload), nothing),
  );
  return everydayPage("listen", list);
}

function card(note, then) {
  const remove = () =>
    askToRemove({
      title: "Löschen?",
      text: `„${note.name}“ lässt sich im Gespräch wieder zurückholen.`,
      action: "Löschen",
      path: `notes/${note.id}`,
      done: "Gelöscht.",
      then,
    });
  return h(
    "article.card.note",
    {},
    h("h2", {}, note.name),
    note.text && h("p", {}, note.text),
    note.elemente.length
      ? h(
          "ul",
          {},
          note.elemente.map((element) => h("li", {}, element)),
        )
      : !note.text && h("p.muted", {}, "Leer"),
    h(
      "footer",
      {},
      button("Bearbeiten", () => rewrite(note, then), "link"),
      button("Löschen", remove, "link"),
    ),
  );
}

function rewrite(note, then) {
  const isList = note.elemente.length > 0 || (note.typ !== "notiz" && !note.text);
  const text = h("textarea", { rows: 5 }, note.text);
  const lines = h("textarea", { rows: 7 }, note.elemente.join("\n"));
  const content = () => ({
    text: text.value.trim() || null,
    elemente: lines.value.split("\n").filter((line) => line.trim()),
  });
  ask({
    title: note.name,
    field: [
      (note.text || !isList) && labelled("Text", text),
      isList && labelled("Ein Eintrag je Zeile", lines),
    ],
    action: "Speichern",
    act: () => edit("PUT", `notes/${note.id}`, content(), "Gespeichert.").then(then),
  });
}
