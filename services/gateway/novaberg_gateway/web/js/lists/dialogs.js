// The dialogs that begin, rewrite and delete a list or note.

import { ask, labelled } from "../dialog.js";
import { h } from "../dom.js";
import { askToRemove, edit } from "../memory/editing.js";

export const isList = ({ elemente, text }) => elemente.length > 0 || !text;

export function askToBegin(then) {
  const name = h("input", { required: true, maxlength: 200, pattern: ".*\\S.*" });
  ask({
    title: "Neue Liste",
    field: labelled("Name", name),
    action: "Anlegen",
    act: () => edit("POST", "notes", { name: name.value }, "Angelegt.").then(then),
  });
}

export function askToRewrite(note, then) {
  const text = h("textarea", { rows: 5 }, note.text);
  const lines = h("textarea", { rows: 7 }, note.elemente.join("\n"));
  const content = () => ({
    version: note.version,
    text: text.value.trim() || null,
    elemente: lines.value.split("\n").filter((line) => line.trim()),
  });
  ask({
    title: note.name,
    field: [
      note.text && labelled("Text", text),
      isList(note) && labelled("Ein Eintrag je Zeile", lines),
    ],
    action: "Speichern",
    act: () => edit("PUT", `notes/${note.id}`, content(), "Gespeichert.").then(then),
  });
}

export const askToDelete = (note, then) =>
  askToRemove({
    title: "Löschen?",
    text: `„${note.name}“ lässt sich im Gespräch wieder zurückholen.`,
    action: "Löschen",
    path: `notes/${note.id}`,
    done: "Gelöscht.",
    then,
  });
