// Asks when something is: in fields, or in words.

import { segments } from "../controls.js";
import { labelled } from "../dialog.js";
import { h } from "../dom.js";
import { button } from "../parts.js";

/** `given` has the fields' first values. `extras` are further fields that words need not have. */
export function whenInput(given, example, ...extras) {
  const day = (value) => h("input", { type: "date", value, min: "1900-01-01", max: "2199-12-31" });
  const time = (value) => h("input", { type: "time", value });
  const inputs = {
    tag: day(given.tag),
    uhrzeit: time(given.uhrzeit),
    bis_uhrzeit: time(given.bis_uhrzeit),
    bis_tag: day(given.bis_tag),
  };
  const words = h("input", { maxlength: 200, placeholder: example, autocomplete: "off" });
  const lastDay = labelled("Letzter Tag", inputs.bis_tag);
  const longer = button("Über mehrere Tage", () => showLastDay(true), "link");
  const fields = h(
    "div.when",
    {},
    labelled("Tag", inputs.tag),
    labelled("Von", inputs.uhrzeit),
    labelled("Bis", inputs.bis_uhrzeit),
    lastDay,
    longer,
    extras,
  );
  const spoken = labelled("Wann", words);

  function showLastDay(isShown) {
    [lastDay.hidden, longer.hidden] = [!isShown, isShown];
  }

  function show(way) {
    [fields.hidden, spoken.hidden] = [way === "words", way !== "words"];
  }

  showLastDay(Boolean(given.bis_tag));
  show("fields");
  keepLength(inputs.tag, inputs.bis_tag);
  keepLength(inputs.uhrzeit, inputs.bis_uhrzeit);
  return {
    element: [
      segments("Eingabe", { fields: "Mit Feldern", words: "In Worten" }, "fields", show),
      fields,
      spoken,
    ],
    /** As the API takes it. Throws what is missing. */
    read() {
      if (fields.hidden && !words.value.trim()) throw new Error("Schreib, wann es ist.");
      if (fields.hidden) return words.value;
      const filled = Object.entries(inputs).filter(([, input]) => input.value);
      return checked(Object.fromEntries(filled.map(([name, input]) => [name, input.value])));
    },
  };
}

function checked(zeit) {
  const { tag, uhrzeit, bis_tag, bis_uhrzeit } = zeit;
  if (!tag) throw new Error("Wähle einen Tag.");
  if (bis_uhrzeit && !uhrzeit) throw new Error("Zum Ende fehlt der Anfang.");
  if (bis_tag < tag || (bis_tag === tag && bis_uhrzeit < uhrzeit))
    throw new Error("Das Ende liegt vor dem Anfang.");
  return zeit;
}

/** The end moves with the start. */
function keepLength(start, end) {
  let before = start.valueAsNumber;
  start.addEventListener("input", () => {
    if (!start.value) return;
    const moved = end.valueAsNumber + start.valueAsNumber - before;
    if (!isNaN(moved)) end.valueAsNumber = moved;
    before = start.valueAsNumber;
  });
}
