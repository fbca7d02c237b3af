// Signs in, and shows the page that the address names.

import { accountPage } from "./account.js";
import { characterName, isChanging, session } from "./api.js";
import { calendarPage } from "./calendar/page.js";
import { Conversation } from "./chat/conversation.js";
import { chatPage } from "./chat/page.js";
import { Reminders } from "./chat/reminders.js";
import { forgetSearch } from "./chat/search.js";
import { fill, h } from "./dom.js";
import { feelingsPage } from "./feelings/page.js";
import { healthPage } from "./health/page.js";
import { icon } from "./icons.js";
import { identify, watchIdentity } from "./identity.js";
import { install } from "./install.js";
import { listsPage } from "./lists/page.js";
import { memoryPage } from "./memory/page.js";
import { withdrawNotifications } from "./notifications.js";
import { button, toast } from "./parts.js";
import { erased, gate, linkSecret, redeem, replaced, signedOut } from "./signin.js";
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

/** These show nothing that was said, or keep it current themselves. */
const SELF_RELIANT = [chatPage, healthPage, accountPage];

const app = document.getElementById("app");
let showPage = () => {};

async function start() {
  const deadLink = linkSecret() ? await redeem(linkSecret()) : undefined;
  if (!(await identify())) return fill(app, signedOut(deadLink));
  if (deadLink) toast(`${deadLink}. Du bist weiter als „${session.user}“ angemeldet.`);
  openApp();
  install();
}

function openApp() {
  const pages = PAGES.filter((page) => session.operator || !page.operator);
  const links = pages.map((page) =>
    h("a", { href: `#/${page.path}` }, icon(page.icon), page.title),
  );
  const badge = links[0].appendChild(h("span.badge", { hidden: true }));
  const brand = h("div.brand", {}, h("img", { src: "/web/icon.svg", alt: "" }), "Novaberg");
  const main = h("main", { tabindex: -1 });
  const closing = new AbortController();
  const conversation = new Conversation();
  const reminders = new Reminders(conversation.transcript, closing.signal);
  const on = (type, listener) =>
    conversation.addEventListener(type, listener, { signal: closing.signal });
  let leaving, current, isTouched, erasing;

  function mark() {
    const count = reminders.unseen.length;
    document.title = `${count ? `(${count}) ` : ""}${current.title} · Novaberg`;
    fill(badge, `${count}`, h("span.unseen", {}, " neue Erinnerungen")).hidden = !count;
    navigator.setAppBadge?.(count).catch(() => {});
  }

  showPage = () => {
    const [, path, ...rest] = location.hash.split("/");
    current = pages.find((page) => page.path === path) ?? pages[0];
    pages.forEach((page, place) => (links[place].ariaCurrent = page === current ? "page" : null));
    mark();
    leaving?.abort();
    leaving = new AbortController();
    isTouched = false;
    main.focus();
    fill(main, current.show({ conversation, reminders, rest, signal: leaving.signal }));
    main.scrollTop = 0;
  };
  const showAnew = () => SELF_RELIANT.includes(current.show) || showPage();

  reminders.addEventListener("change", mark);
  on("spoke", ({ detail }) => current.show === chatPage || toast(`${characterName()}: ${detail}`));
  // She learns after she has replied. A page that is in use is left alone, to lose no input.
  for (const type of ["pointerdown", "focusin", "wheel"])
    main.addEventListener(type, ({ target }) => (isTouched ||= target !== main), { passive: true });
  on("settled", () => current.show === memoryPage && !isTouched && showPage());
  on("forgotten", () => {
    // The page that has asked for it shows the outcome, and reads again by itself.
    clearOverlays(isChanging() ? "dialog.drawer" : "dialog");
    if (!isChanging()) showAnew();
  });
  // Something may have been forgotten meanwhile.
  on("reconnected", () => {
    document.querySelector("dialog.drawer:not(:has(form))")?.close();
    if (!document.querySelector("dialog, :is(input, textarea):focus")) showAnew();
  });
  addEventListener("erasing", ({ detail }) => {
    erasing = detail;
    detail.catch(() => (erasing = undefined));
  });
  watchIdentity(async (successor) => {
    leaving.abort();
    closing.abort();
    conversation.close();
    showPage = () => {};
    clearOverlays("dialog");
    document.title = "Novaberg";
    navigator.clearAppBadge?.().catch(() => {});
    if (successor) return fill(app, replaced(successor));
    fill(app, erasing ? gate("Dein Konto wird gelöscht …") : signedOut("Du bist abgemeldet"));
    if (erasing) fill(app, await erased(erasing));
  });
  fill(app, h("nav.rail", { "aria-label": "Bereiche" }, brand, links), main);
  showPage();
}

function clearOverlays(dialogs) {
  for (const dialog of document.querySelectorAll(dialogs)) dialog.close();
  fill(document.getElementById("toasts"));
  forgetSearch();
  withdrawNotifications();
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
