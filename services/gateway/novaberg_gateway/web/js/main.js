// Signs in, and shows the page that the address names.

import { accountPage } from "./account.js";
import { characterName, get, session } from "./api.js";
import { calendarPage } from "./calendar/page.js";
import { Conversation } from "./chat/conversation.js";
import { chatPage } from "./chat/page.js";
import { fill, h } from "./dom.js";
import { feelingsPage } from "./feelings/page.js";
import { healthPage } from "./health/page.js";
import { icon } from "./icons.js";
import { listsPage } from "./lists/page.js";
import { memoryPage } from "./memory/page.js";
import { button, toast } from "./parts.js";
import { gate, linkSecret, redeem, signedOut } from "./signin.js";
import { todayPage } from "./today/page.js";

const PAGES = [
  { path: "gespraech", title: "Gespräch", icon: "chat", show: chatPage },
  { path: "heute", title: "Heute", icon: "today", show: todayPage },
  { path: "kalender", title: "Kalender", icon: "calendar", show: calendarPage },
  { path: "listen", title: "Listen", icon: "lists", show: listsPage },
  { path: "gefuehle", title: "Gefühle", icon: "feelings", show: feelingsPage },
  { path: "gedaechtnis", title: "Gedächtnis", icon: "memory", show: memoryPage },
  { path: "betrieb", title: "Betrieb", icon: "health", show: healthPage, operator: true },
  { path: "konto", title: "Konto", icon: "account", show: accountPage },
];

const app = document.getElementById("app");
let showPage = () => {};

async function start() {
  const deadLink = linkSecret() ? await redeem(linkSecret()) : undefined;
  const known = await get("session").catch((error) => {
    if (error.status !== 401) throw error;
  });
  if (!known) return fill(app, signedOut(deadLink));
  const chosen = localStorage.getItem("character");
  Object.assign(session, known, chosen in known.characters && { character: chosen });
  if (deadLink) toast(`${deadLink}. Du bist weiter als „${known.user}“ angemeldet.`);
  openApp();
}

function openApp() {
  const pages = PAGES.filter((page) => session.operator || !page.operator);
  const links = pages.map((page) =>
    h("a", { href: `#/${page.path}` }, icon(page.icon), page.title),
  );
  const brand = h("div.brand", {}, h("img", { src: "/web/icon.svg", alt: "" }), "Novaberg");
  const main = h("main", { tabindex: -1 });
  const conversation = new Conversation();
  let leaving, current, isTouched;

  showPage = () => {
    const [, path, ...rest] = location.hash.split("/");
    current = pages.find((page) => page.path === path) ?? pages[0];
    pages.forEach((page, place) => (links[place].ariaCurrent = page === current ? "page" : null));
    document.title = `${current.title} · Novaberg`;
    leaving?.abort();
    leaving = new AbortController();
    isTouched = false;
    main.focus();
    fill(main, current.show({ conversation, rest, signal: leaving.signal }));
    main.scrollTop = 0;
  };
  conversation.addEventListener("spoke", ({ detail }) => {
    if (current.show !== chatPage) toast(`${characterName()}: ${detail}`);
  });
  // She learns after she has replied. A page that is in use is left alone, to lose no input.
  for (const type of ["pointerdown", "focusin", "wheel"])
    main.addEventListener(type, ({ target }) => (isTouched ||= target !== main), { passive: true });
  conversation.addEventListener("settled", () => {
    if (current.show === memoryPage && !isTouched) showPage();
  });
  addEventListener("signedout", () => {
    leaving.abort();
    conversation.close();
    showPage = () => {};
    document.querySelector("dialog")?.close();
    fill(app, signedOut("Du bist abgemeldet"));
  });
  fill(app, h("nav.rail", { "aria-label": "Bereiche" }, brand, links), main);
  showPage();
}

addEventListener("hashchange", () => (linkSecret() ? location.reload() : showPage()));
start().catch((error) =>
  fill(
    app,
    gate(
      error.message,
      button("Noch einmal versuchen", () => location.reload(), "primary"),
    ),
  ),
);
