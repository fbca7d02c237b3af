// The user's devices, reminders and data, and whom they talk to.

import { data } from "./account/data.js";
import { devices } from "./account/devices.js";
import { importing } from "./account/imports.js";
import { reminders } from "./account/reminders.js";
import { session } from "./api.js";
import { labelled } from "./dialog.js";
import { h } from "./dom.js";
import { heading } from "./parts.js";
import { ofBrowser } from "./storage.js";

export function accountPage() {
  return h(
    "div.page.narrow",
    {},
    heading("Konto", `Du bist als „${session.user}“ angemeldet.`),
    Object.keys(session.characters).length > 1 && labelled("Du sprichst mit", characterChoice()),
    devices(),
    reminders(),
    importing(),
    data(),
  );
}

function characterChoice() {
  const options = Object.entries(session.characters).map(([value, name]) =>
    h("option", { value, selected: value === session.character }, name),
  );
  const onchange = ({ target }) => {
    ofBrowser.set("character", target.value);
    location.reload();
  };
  return h("select", { onchange }, options);
}
