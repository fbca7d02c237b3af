// The graph, and beside it the Mappe of whoever stands at its centre.

import { get } from "../api.js";
import { h } from "../dom.js";
import { empty, loaded } from "../parts.js";
import { number } from "../words.js";
import { finder } from "./finder.js";
import { graph } from "./graph.js";
import { mappe } from "./mappe.js";
import { entityLink } from "./naming.js";

const SHOWN = matchMedia("(max-width: 760px)").matches ? 10 : 30;

export function people(centre) {
  const content = loaded(async () => {
    const { entities, ties, total } = await get("graph", { centre, limit: SHOWN });
    const [chosen] = entities;
    // The character is in the graph only once something is known that involves her.
    const isTied = ({ id }) => ties.some((tie) => [tie.subjekt, tie.objekt].includes(id));
    const drawn = entities.filter(
      (entity) => entity === chosen || entity.selbst !== "character" || isTied(entity),
    );
    const rest =
      total > entities.length &&
      h(
        "small",
        {},
        `Die nächsten ${drawn.length} von ${number(total)}. Wähle jemanden, um von dort weiterzusehen.`,
      );
    const picture =
      drawn.length > 1
        ? [
            finder("Suchen", (entity) => (location.hash = entityLink(entity))),
            graph(drawn, ties, entityLink),
            rest,
          ]
        : empty(
            "Noch niemand da",
            "Erzähl von deinen Menschen, Tieren und Orten, dann wächst hier ein Netz.",
          );
    return h(
      "div.people",
      { class: centre && "chosen" },
      h("div.card.picture", {}, picture),
      mappe(chosen, entityLink, content.reload),
    );
  });
  return content;
}
