// The sign-in link, and what a visitor without one sees.

import { get, send } from "./api.js";
import { h } from "./dom.js";
import { button } from "./parts.js";

const DEAD_LINKS = {
  spent: "Dieser Link wurde schon benutzt",
  revoked: "Dieser Link wurde widerrufen",
  expired: "Dieser Link ist abgelaufen",
  unknown: "Dieser Link ist unbekannt",
};
// Several browsers name the others too, so the order counts.
const BROWSERS = ["Firefox", "Edg", "Chrome", "Safari"];
const SYSTEMS = ["iPhone", "iPad", "Android", "Windows", "Mac", "Linux"];

export const linkSecret = () => new URLSearchParams(location.hash.slice(1)).get("anmelden");

/** Spends the link. Resolves to what is wrong with it, if anything. */
export async function redeem(secret) {
  let problem;
  try {
    await send("POST", "session", { secret, device: deviceName() });
  } catch (error) {
    if (!error.body.link) throw error;
    problem = DEAD_LINKS[error.body.link];
  }
  history.replaceState(null, "", "/");
  return problem;
}

export const gate = (title, ...content) =>
  h("main.gate", {}, h("img", { src: "/web/icon.svg", alt: "" }), h("h1", {}, title), content);

export function signedOut(title = "Willkommen bei Novaberg") {
  const place = gate(
    title,
    h(
      "p",
      {},
      "Zum Anmelden brauchst du einen Link. Du bekommst ihn auf einem angemeldeten Gerät unter „Konto“, oder von der Person, die Novaberg betreibt.",
    ),
  );
  const offer = (command) =>
    place.append(
      h("p", {}, "Wenn du das selbst bist, gibt dir dieser Befehl einen:"),
      h("code", {}, command),
    );
  get("session", { as: null }).catch(({ body }) => body.command && offer(body.command));
  return place;
}

/** Resolves to the page that tells how the erasure of the account went. */
export const erased = (erasing) =>
  erasing.then(
    () => gate("Dein Konto ist gelöscht", h("p", {}, "Du kannst dieses Fenster schließen.")),
    () =>
      gate(
        "Das Löschen ist nicht bestätigt",
        h("p", {}, "Du bist abgemeldet. Bitte die Person, die Novaberg betreibt, es zu prüfen."),
      ),
  );

export const replaced = (successor) =>
  gate(
    `In diesem Browser ist jetzt „${successor}“ angemeldet`,
    h(
      "p",
      {},
      "Dieser Tab gehörte zu einem anderen Konto. Er zeigt und sendet deshalb nichts mehr.",
    ),
    button(`Als „${successor}“ weitermachen`, () => location.assign("/"), "primary"),
  );

function deviceName() {
  const named = (names) => names.find((name) => navigator.userAgent.includes(name));
  const browser = named(BROWSERS)?.replace("Edg", "Edge") ?? "Browser";
  return named(SYSTEMS) ? `${browser} auf ${named(SYSTEMS)}` : browser;
}
