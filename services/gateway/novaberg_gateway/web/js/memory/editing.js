// Makes an edit, and says what truly came of it.

import { send } from "../api.js";
import { ask, labelled } from "../dialog.js";
import { h } from "../dom.js";
import { toast } from "../parts.js";
import { REFUSALS, label } from "../words.js";

/** Throws if the edit was refused. Without the words for `done`, success is silent. */
export async function edit(method, path, body, done, query) {
  const { ausgang, grund, text } = await send(method, path, body, query);
  if (ausgang === "abgelehnt") {
    throw new Error(
      `Nicht geändert. ${text || (REFUSALS[grund] ?? `Grund: ${label(grund ?? "unbekannt")}.`)}`,
    );
  }
  if (!done && ausgang !== "unbestaetigt") return;
  if (ausgang === "geaendert") toast(text || done);
  else if (ausgang === "unveraendert") toast(text || "Das stand schon so da.");
  else
    toast(
      "Die Änderung ist nicht bestätigt, weil ein Dienst nicht geantwortet hat. Sieh später noch einmal nach.",
      "bad",
    );
}

export function askToRemove({ title, text, action, path, done, then }) {
  ask({
    title,
    text,
    action,
    danger: true,
    act: () => edit("DELETE", path, undefined, done).then(then),
  });
}

/** Asks for one line, and puts it to `path` as the field `key`. */
export function askForLine({ title, text, name, value, path, key, done, then }) {
  const input = h("input", { value, required: true, maxlength: 200, pattern: ".*\\S.*" });
  const act = () => edit("PUT", path, { [key]: input.value }, done).then(then);
  ask({ title, text, field: labelled(name, input), action: "Speichern", act });
}
