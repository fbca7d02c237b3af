// The events that a service has given up on.

import { get, send } from "../api.js";
import { clock, day } from "../dates.js";
import { openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { button, loaded, paged } from "../parts.js";
import { SERVICES } from "../words.js";

export function showDeadLetters(service) {
  const page = (offset) =>
    get(`dead-letters/${service}`, { offset }).then(({ items, total }) => [
      items,
      offset + items.length < total,
    ]);
  const nothing = h("p.muted", {}, "Hier liegt nichts mehr.");
  const list = loaded(() =>
    paged(h("ul.rows"), page, (letter) => row(letter, list.reload), nothing),
  );
  openDialog(`Unzustellbar: ${SERVICES[service]}`, list, "drawer");
}

function row({ id, service, turn, type, error, buried, refusal }, reload) {
  const problem = h("p.problem", { role: "alert" }, refusal);
  const act = (method, ending) => () =>
    send(method, `dead-letters/${service}/${id}${ending}`).then(reload, (failed) => {
      problem.textContent = failed.body.message ?? failed.message;
    });
  const about = [turn && `Runde ${turn}`, `${day(buried)}, ${clock(buried)}`]
    .filter(Boolean)
    .join(" · ");
  return h(
    "li",
    {},
    h(
      "div",
      {},
      h("strong", {}, type ?? "Unlesbares Ereignis"),
      h("p", { lang: "en" }, error),
      h("small", {}, about),
      problem,
    ),
    h(
      "div.actions",
      {},
      !refusal && button("Erneut zustellen", act("POST", "/retry")),
      button("Verwerfen", act("DELETE", ""), "link"),
    ),
  );
}
