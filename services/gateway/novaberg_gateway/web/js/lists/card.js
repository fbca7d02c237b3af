// One list or note. It stays the same element while it changes, so that nothing typed is lost.

import { fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { keepingFocus } from "../live.js";
import { edit } from "../memory/editing.js";
import { button, toast } from "../parts.js";
import { askToDelete, askToRewrite, isList } from "./dialogs.js";

/** `reload` resolves once `show` has been given the stored note. */
export function noteCard(reload) {
  const [title, text, items] = [h("h2"), h("p"), h("ul.checklist")];
  const line = h("input", { maxlength: 200, placeholder: "Hinzufügen", enterkeyhint: "done" });
  const plus = h("button.round", { "aria-label": "Hinzufügen" }, icon("plus"));
  const adding = h("form.adding", { onsubmit: add }, line, plus);
  /** Ticked here. They have left the list, and stay in sight so that a slip can be taken back. */
  const ticked = new Set();
  /** What is being saved: whether each is to be on the list. */
  const pending = new Map();
  let note;
  let rows = [];
  let saving = Promise.resolve();

  function show(stored) {
    note = stored;
    for (const item of note.elemente) if (!pending.has(item)) ticked.delete(item);
    draw();
  }

  function draw() {
    const isOpen = (item) => pending.get(item)?.isWanted ?? note.elemente.includes(item);
    rows = merged(
      note.elemente,
      [...new Set([...rows, ...pending.keys()])],
      (item) => ticked.has(item) || pending.has(item),
    );
    fill(title, note.name);
    fill(text, note.text).hidden = !note.text;
    adding.hidden = !isList(note);
    line.ariaLabel = `Zu „${note.name}“ hinzufügen`;
    keepingFocus(items, () =>
      fill(
        items,
        rows.map((item) => row(item, isOpen(item))),
      ),
    );
  }

  const row = (item, isOpen) =>
    h(
      "li",
      { "aria-busy": pending.has(item) && "true" },
      h(
        "label",
        {},
        h("input", {
          type: "checkbox",
          checked: !isOpen,
          "data-key": item,
          onchange: ({ target }) => save(item, !target.checked),
        }),
        h("span", {}, item),
      ),
    );

  /** One at a time, each from the version that the last one left. */
  function save(item, isWanted, onFailure) {
    const change = { isWanted };
    pending.set(item, change);
    draw();
    saving = saving.then(async () => {
      const stays = (each) => (each === item ? isWanted : note.elemente.includes(each));
      const content = {
        version: note.version,
        text: note.text || null,
        elemente: rows.filter(stays),
      };
      try {
        await edit("PUT", `notes/${note.id}`, content);
        if (!isWanted) ticked.add(item);
      } catch (error) {
        toast(error.message, "bad");
        onFailure?.();
      }
      await reload();
      if (pending.get(item) === change) pending.delete(item);
      show(note);
    });
  }

  function add(event) {
    event.preventDefault();
    const typed = line.value.trim();
    const known = rows.find((item) => item.toLowerCase() === typed.toLowerCase());
    line.value = "";
    if (typed) save(known ?? typed, true, () => (line.value ||= typed));
  }

  const element = h(
    "article.card.note",
    {},
    title,
    text,
    items,
    adding,
    h(
      "footer",
      {},
      button("Bearbeiten", () => askToRewrite(note, reload), "link"),
      button("Löschen", () => askToDelete(note, reload), "link"),
    ),
  );
  return { element, show };
}

/** The stored items, and among them those rows that `lingers` keeps, each where it stood. */
function merged(stored, before, lingers) {
  const rows = [...new Set(stored)];
  before.forEach((item, place) => {
    if (rows.includes(item) || !lingers(item)) return;
    const previous = before.slice(0, place).findLast((each) => rows.includes(each));
    rows.splice(rows.indexOf(previous) + 1, 0, item);
  });
  return rows;
}
