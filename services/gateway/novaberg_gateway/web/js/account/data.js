// Taking one's data along, and erasing it.

import { download, get, send, session } from "../api.js";
import { ask, labelled } from "../dialog.js";
import { h } from "../dom.js";
import { button, loaded, toast } from "../parts.js";

const BUSY = "Gerade läuft schon ein Export oder eine Löschung. Versuch es gleich noch einmal.";
const UNABLE =
  "Exportieren und Löschen geht hier gerade nicht. Versuch es später noch einmal, oder bitte die Person darum, die Novaberg betreibt.";

export const data = () => [
  h("h2", {}, "Deine Daten"),
  loaded(async () =>
    (await get("account")).self_service
      ? h("ul.rows.card", {}, exportRow(), erasureRow())
      : h("p.muted", {}, UNABLE),
  ),
];

const row = (title, text, control) =>
  h("li", {}, h("div", {}, h("strong", {}, title), h("small", {}, text)), control);

function exportRow() {
  const control = button("Herunterladen", async () => {
    control.disabled = true;
    await download("account/export").catch((error) =>
      toast(error.body.code === "busy" ? BUSY : error.message, "bad"),
    );
    control.disabled = false;
  });
  return row("Export", "Alles, was gespeichert ist, in einer unverschlüsselten Datei.", control);
}

const erasureRow = () =>
  row(
    "Konto löschen",
    "Entfernt das Gespräch, das Gedächtnis und alle Zugänge, endgültig.",
    button("Löschen …", confirmErasure, "quiet.grave"),
  );

function confirmErasure() {
  const name = h("input", { required: true, autocomplete: "off", autocapitalize: "off" });

  async function act() {
    if (name.value.trim() !== session.user) throw new Error("Das ist nicht der Name des Kontos.");
    const erasing = send("DELETE", "account", { user: session.user });
    // All devices are signed out first, so the page is gone before the outcome is known.
    dispatchEvent(new CustomEvent("erasing", { detail: erasing }));
    await erasing.catch((error) => {
      throw error.body.code === "busy" ? new Error(BUSY) : error;
    });
    dispatchEvent(new Event("signedout"));
  }

  ask({
    title: "Konto löschen",
    text: "Alle Nachrichten, Fakten, Termine und Listen werden gelöscht und alle Geräte abgemeldet. Das lässt sich nicht rückgängig machen.",
    field: labelled(`Schreib zur Bestätigung „${session.user}“`, name),
    action: "Endgültig löschen",
    danger: true,
    act,
  });
}
