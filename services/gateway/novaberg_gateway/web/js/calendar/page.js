import { segments } from "../controls.js";
import { h } from "../dom.js";
import { button } from "../parts.js";
import { everydayPage } from "../today/frame.js";
import { agenda } from "./agenda.js";
import { askToAdd } from "./changing.js";
import { exchangeButtons } from "./exchange.js";
import { month } from "./month.js";

const VIEWS = { agenda: "Agenda", monat: "Monat" };

export function calendarPage(context) {
  const [path, day] = context.rest;
  const name = path === "monat" ? path : "agenda";
  const view = name === "monat" ? month(context, day) : agenda(context);
  return everydayPage(
    "kalender",
    h(
      "div",
      { class: name === "agenda" && "narrow" },
      h(
        "div.toolbar",
        {},
        segments("Ansicht", VIEWS, name, (other) => (location.hash = `#/kalender/${other}`)),
        button("Neuer Eintrag", () => askToAdd(view.day(), view.reload), "primary"),
      ),
      view,
      exchangeButtons(view.reload),
    ),
  );
}
