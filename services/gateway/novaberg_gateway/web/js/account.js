// The user's devices, and whom they talk to.

import { get, send, session } from "./api.js";
import { date } from "./dates.js";
import { ask, labelled } from "./dialog.js";
import { h } from "./dom.js";
import { button, heading, loaded, tag } from "./parts.js";
import { ofBrowser } from "./storage.js";

const KINDS = { token: "Token für Programme", link: "Unbenutzter Link" };

export function accountPage() {
  const devices = loaded(async () =>
    h(
      "ul.rows.card",
      {},
      (await get("devices")).map((device) => deviceRow(device, devices.reload)),
    ),
  );
  return h(
    "div.page.narrow",
    {},
    heading("Konto", `Du bist als „${session.user}“ angemeldet.`),
    Object.keys(session.characters).length > 1 && labelled("Du sprichst mit", characterChoice()),
    h("h2", {}, "Geräte und Zugänge"),
    devices,
    h(
      "p.muted",
      {},
      "Ein weiteres Gerät meldest du mit ",
      h("code", {}, `novaberg user link ${session.user}`),
      " an.",
    ),
  );
}

function deviceRow(device, reload) {
  const own = device.id === session.device;
  const name = device.name ?? KINDS[device.kind];
  const action = own ? "Abmelden" : "Widerrufen";
  const revoke = () =>
    ask({
      title: action,
      text: `„${name}“ kommt danach nur mit einem neuen Zugang wieder herein. Alles Gesagte bleibt.`,
      action,
      danger: true,
      act: async () => {
        await send("DELETE", `devices/${device.id}`);
        if (own) dispatchEvent(new Event("signedout"));
        else reload();
      },
    });
  const about = h(
    "div",
    {},
    h("strong", {}, name),
    own && tag("dieses Gerät"),
    h("small", {}, `seit ${date(device.created)}`),
  );
  return h("li", {}, about, button(action, revoke));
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
