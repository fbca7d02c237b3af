// The user's devices and tokens, and the QR code that signs in another.

import { get, send, session } from "../api.js";
import { clock, date, day } from "../dates.js";
import { ask, openDialog } from "../dialog.js";
import { h, svg } from "../dom.js";
import { button, loaded, tag, toast } from "../parts.js";

const KINDS = { token: "Token für Programme", link: "Unbenutzter Link" };
const POLL_MS = 2000;
const QUIET_ZONE = 4;

export function devices() {
  const list = loaded(async () =>
    h(
      "ul.rows.card",
      {},
      (await get("devices")).map((device) => row(device, list.reload)),
    ),
  );
  const add = button("Gerät hinzufügen", () => invite(list.reload), "primary");
  return [h("h2", {}, "Geräte und Zugänge"), list, h("div.actions", {}, add)];
}

function row(device, reload) {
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
    device.used && h("small", {}, `Zuletzt benutzt: ${day(device.used)}, ${clock(device.used)}`),
    h("small", {}, `seit ${date(device.created)}`),
  );
  return h("li", {}, about, button(action, revoke));
}

function invite(reload) {
  const content = loaded(async () => {
    const link = await send("POST", "devices");
    awaitUse(link.id);
    return invitation(link);
  });
  const dialog = openDialog("Gerät hinzufügen", content);
  dialog.addEventListener("close", reload);

  async function awaitUse(id) {
    if (!dialog.open) return;
    const all = await get("devices").catch(() => []);
    const joined = all.find((device) => device.id === id && device.kind === "session");
    if (!joined) return setTimeout(awaitUse, POLL_MS, id);
    dialog.close();
    toast(`„${joined.name}“ ist jetzt angemeldet.`);
  }
}

const invitation = ({ url, qr, local }) =>
  h(
    "div.invitation",
    {},
    h("p", {}, "Scanne den Code mit dem neuen Gerät. Er gilt einmal, und 24 Stunden lang."),
    local &&
      h(
        "p.caveat",
        {},
        "Diese Adresse gilt nur auf diesem Rechner. Für ein Telefon muss Novaberg mit einer öffentlichen Adresse gestartet werden (Option --public-url).",
      ),
    code(qr),
    h("input", {
      value: url,
      readonly: true,
      "aria-label": "Link zum Anmelden",
      onfocus: ({ target }) => target.select(),
    }),
  );

function code(rows) {
  const side = rows.length + 2 * QUIET_ZONE;
  const squares = rows.flatMap((modules, y) =>
    [...modules].map((module, x) => (module === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return svg(
    "svg.qr",
    { viewBox: [-QUIET_ZONE, -QUIET_ZONE, side, side], role: "img", "aria-label": "QR-Code" },
    svg("path", { d: squares.join("") }),
  );
}
