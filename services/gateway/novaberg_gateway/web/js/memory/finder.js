// Finds an entity by its name or role.

import { get } from "../api.js";
import { fill, h } from "../dom.js";
import { button, loaded, paged } from "../parts.js";
import { entityName, entityRole } from "./naming.js";

const TYPING_MS = 150;

export function finder(name, pick, allows = () => true) {
  const results = h("div.results");
  const input = h("input", {
    type: "search",
    maxlength: 200,
    placeholder: "Name oder Rolle suchen",
    "aria-label": name,
  });
  let timer;

  function hit(entity) {
    const choose = () => {
      fill(results);
      pick(entity);
    };
    return h(
      "li",
      { hidden: !allows(entity) },
      button([entityName(entity), h("small", {}, entityRole(entity))], choose, "hit"),
    );
  }

  function search() {
    const suche = input.value.trim();
    const page = (offset) =>
      get("entities", { suche, offset, limit: 8 }).then(({ entities, more }) => [entities, more]);
    fill(
      results,
      suche && loaded(() => paged(h("ul"), page, hit, h("p.muted", {}, "Nichts gefunden."))),
    );
  }

  input.oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(search, TYPING_MS);
  };
  return h("div.finder", {}, input, results);
}
