import { fill, h } from "../dom.js";
import { onChange } from "../live.js";
import { allOf } from "../paging.js";
import { button, empty, failure } from "../parts.js";
import { everydayPage } from "../today/frame.js";
import { noteCard } from "./card.js";
import { askToBegin } from "./dialogs.js";

export function listsPage(context) {
  const cards = new Map();
  const [notice, place] = [h("div.loaded", { "aria-busy": "true" }), h("div.cards.notes")];
  let reading = Promise.resolve();

  /** In turn, so that an older answer never follows a newer one. */
  const reload = () => (reading = reading.then(read));

  async function read() {
    try {
      show(await allOf("notes", "notes", { limit: 200 }));
    } catch (error) {
      fill(notice, failure(error, reload));
    }
    notice.ariaBusy = null;
  }

  function show(notes) {
    for (const [id, card] of cards) {
      if (notes.some((note) => note.id === id)) continue;
      card.element.remove();
      cards.delete(id);
    }
    for (const note of notes) {
      if (!cards.has(note.id))
        place.append(cards.set(note.id, noteCard(reload)).get(note.id).element);
      cards.get(note.id).show(note);
    }
    const hint = "Sag zum Beispiel: „Setz Milch und Brot auf die Einkaufsliste.“";
    fill(notice, !notes.length && empty("Keine Listen", hint));
  }

  const reveal = (id) => cards.get(id)?.element.scrollIntoView({ block: "nearest" });

  async function onBegun() {
    await reload();
    reveal([...cards.keys()].at(-1));
  }

  onChange(context, reload);
  reload().then(() => reveal(context.rest[0]));
  return everydayPage(
    "listen",
    h(
      "div.toolbar",
      {},
      h("small", {}, "Was du abhakst, verlässt die Liste."),
      button("Neue Liste", () => askToBegin(onBegun), "primary"),
    ),
    notice,
    place,
  );
}
