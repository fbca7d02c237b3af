// What a message wrote, as chips that take it back.

import { send } from "../api.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { toast } from "../parts.js";

const ICONS = { termin: "calendar", notiz: "lists", regel: "chat" };
const STATES = { zurueckgenommen: "zurückgenommen", ueberholt: "später geändert" };
const MOST_CHIPS = 8;

export function chips({ turn, writes }, transcript) {
  if (writes === null)
    return h(
      "p.chips",
      {},
      h("small", {}, "Was hier gespeichert wurde, ist gerade nicht abrufbar."),
    );
  if (!writes?.length) return undefined;

  const undoing = (label, nur) => {
    const onclick = async () => {
      control.disabled = true;
      try {
        const outcome = await send("POST", `turns/${turn}/undo`, nur && { nur: [nur] });
        const isDone = ["geaendert", "unveraendert"].includes(outcome.ausgang);
        toast(
          outcome.text || "Das ist nicht bestätigt. Sieh gleich noch einmal nach.",
          !isDone && "bad",
        );
        await transcript.readAgain();
      } catch (error) {
        toast(error.message, "bad");
      }
      control.disabled = false;
    };
    const control = h("button.round", { "aria-label": label, title: label, onclick }, icon("undo"));
    return control;
  };
  const chip = ({ id, art, text, zustand }) =>
    h(
      "li.chip",
      { class: zustand },
      icon(ICONS[art] ?? "memory"),
      h(zustand === "zurueckgenommen" ? "s" : "span", {}, text),
      zustand === "gilt" ? undoing(`Rückgängig: ${text}`, id) : h("small", {}, STATES[zustand]),
    );
  const rest = writes.slice(MOST_CHIPS);
  const others = h(
    "li.chip",
    {},
    h("span", {}, "… und weitere"),
    rest.some(({ zustand }) => zustand === "gilt") &&
      undoing("Alles aus dieser Nachricht rückgängig"),
  );
  const shown = writes.slice(0, MOST_CHIPS).map(chip);
  return h("ul.chips", { "aria-label": "Gespeichert" }, shown, rest.length && others);
}
