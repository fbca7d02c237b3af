// How reminders reach the user while they look elsewhere.

import { get, send } from "../api.js";
import { labelled } from "../dialog.js";
import { fill, h } from "../dom.js";
import { permission } from "../notifications.js";
import { button, loaded } from "../parts.js";

const PERMISSIONS = {
  default: "Solange Novaberg offen ist, kann dein Browser dich benachrichtigen.",
  granted: "Solange Novaberg offen ist, benachrichtigt dich dein Browser.",
  denied: "Benachrichtigungen sind gesperrt. Das änderst du in den Einstellungen des Browsers.",
};
const ERRORS = {
  bad_request:
    "Diese Adresse gibt es nicht. Sie sieht etwa so aus: https://ntfy.example.org/mein-thema",
  forbidden: "Eine Adresse im eigenen Netz darf nur eintragen, wer Novaberg betreibt.",
};

export const reminders = () => [
  h("h2", {}, "Erinnerungen"),
  h(
    "ul.rows.card",
    {},
    browserRow(),
    h(
      "li",
      {},
      h(
        "div",
        {},
        h("strong", {}, "Aufs Telefon"),
        h("small", {}, "Über ntfy oder einen Webhook, auch wenn Novaberg geschlossen ist."),
        loaded(async () => pushForm(await get("push"))),
      ),
    ),
  ),
];

function browserRow() {
  const row = h("li");
  const show = () =>
    fill(
      row,
      h(
        "div",
        {},
        h("strong", {}, "Auf diesem Gerät"),
        h(
          "small",
          {},
          PERMISSIONS[permission()] ?? "Dieser Browser kann hier nicht benachrichtigen.",
        ),
      ),
      permission() === "default" &&
        button("Erlauben", () => Notification.requestPermission().then(show)),
    );
  return show();
}

function pushForm(stored) {
  const url = h("input", {
    type: "url",
    value: stored.url,
    required: true,
    maxlength: 2000,
    placeholder: "https://ntfy.example.org/mein-thema",
  });
  const webhook = h("input", { type: "checkbox", checked: stored.webhook });
  const result = h("p", { role: "status" });
  const submit = h("button.quiet", {}, "Speichern und testen");
  const remove = button("Entfernen", () => attempt(stop), "link");
  remove.hidden = !stored.url;

  async function attempt(act) {
    submit.disabled = true;
    fill(result);
    const [state, text] = await act().catch((e) => ["bad", ERRORS[e.body.code] ?? e.message]);
    fill(result, text).dataset.state = state;
    submit.disabled = false;
  }

  async function save() {
    const target = { url: url.value, webhook: webhook.checked };
    // What an operator has set may be more than this user could.
    if (target.url !== stored.url || target.webhook !== stored.webhook)
      await send("PUT", "push", target);
    [stored, remove.hidden] = [target, false];
    const { failure } = await send("POST", "push/test");
    if (!failure) return ["good", "Gespeichert. Die Testnachricht wurde angenommen."];
    const why = failure.startsWith("HTTP") ? `antwortet mit ${failure}` : "ist nicht zu erreichen";
    return ["bad", `Gespeichert, aber die Adresse ${why}.`];
  }

  async function stop() {
    await send("DELETE", "push");
    [stored, url.value, remove.hidden] = [{}, "", true];
    return ["good", "Erinnerungen gehen nicht mehr aufs Telefon."];
  }

  function onsubmit(event) {
    event.preventDefault();
    attempt(save);
  }

  return h(
    "form.push",
    { onsubmit },
    labelled("Adresse", url),
    h("div.options", {}, h("label", {}, webhook, "Als JSON an einen Webhook")),
    h("div.actions", {}, submit, remove),
    result,
  );
}
