// One message with the feeling that she read in it, and the way to correct that.

import { chatLink } from "../controls.js";
import { ask } from "../dialog.js";
import { h } from "../dom.js";
import { edit } from "../memory/editing.js";
import { button } from "../parts.js";
import { label } from "../words.js";

const GROUPS = { positiv: "Angenehm", negativ: "Belastet", neutral: "Weder noch" };

export const colour = (emotion, emotions) =>
  emotions[emotion]?.sector && { "--felt": `var(--sector-${emotions[emotion].sector})` };

export const swatch = (emotion, emotions) =>
  h("span.swatch", { style: colour(emotion, emotions) }, label(emotion));

export function momentOf(moment, when, emotions, then) {
  const { turn, text, user, gelesen } = moment;
  return [
    h(
      "small",
      {},
      swatch(user.perception.emotion, emotions),
      ` · ${when}`,
      gelesen && ` · von dir korrigiert, statt ${label(gelesen)}`,
    ),
    h("p.words", {}, text),
    h(
      "div.actions",
      {},
      chatLink(turn),
      button("Korrigieren", () => askToCorrect(moment, emotions, then), "link"),
    ),
  ];
}

function askToCorrect({ turn, user }, emotions, then) {
  const option = (value) =>
    h(
      "label",
      {},
      h("input", {
        type: "radio",
        name: "emotion",
        value,
        required: true,
        checked: value === user.perception.emotion,
      }),
      swatch(value, emotions),
    );
  const group = ([name, title]) =>
    h(
      "div",
      {},
      h("h3", {}, title),
      Object.keys(emotions)
        .filter((emotion) => emotions[emotion].group === name)
        .map(option),
    );
  const field = h(
    "div.emotions",
    { role: "radiogroup", "aria-label": "Gefühl" },
    Object.entries(GROUPS).map(group),
  );
  const body = () => ({ emotion: field.querySelector(":checked").value });
  ask({
    title: "Wie ging es dir?",
    text: "So zählt die Nachricht dann im Tagebuch und im Gedächtnis.",
    field,
    action: "Speichern",
    act: () => edit("PUT", `turns/${turn}/feeling`, body(), "Korrigiert.").then(then),
  });
}
