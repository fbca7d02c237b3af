// The day at a glance. Each part has its own source, and fails by itself.

import { characterName, get } from "../api.js";
import { askToAdd } from "../calendar/changing.js";
import { byDay, firstDay, occurrences } from "../calendar/entries.js";
import { entryList } from "../calendar/rows.js";
import { chatLink } from "../controls.js";
import { addDays, daysBetween, longDay, today, zone } from "../days.js";
import { h } from "../dom.js";
import { live } from "../live.js";
import { entityLink, entityName } from "../memory/naming.js";
import { button } from "../parts.js";
import { everydayPage } from "./frame.js";

const [BIRTHDAYS_AHEAD, LISTED] = [30, 4];

export const todayPage = (context) =>
  everydayPage(
    "heute",
    h(
      "div.today",
      {},
      h("div", {}, entries(context), birthdays(context)),
      h("div", {}, followUps(context), lists(context)),
    ),
  );

const section = (title, ...content) =>
  h("section", { "aria-label": title }, h("h3", {}, title), content);

const rows = (items) => h("ul.rows.card", {}, items);

function entries(context) {
  const read = () => occurrences(today(), addDays(today(), 1));
  const place = live(context, read, (found) => {
    const on = byDay(found.filter(({ typ }) => typ !== "geburtstag"));
    const [now, next] = [today(), addDays(today(), 1)];
    return [
      h(
        "header.toolbar",
        {},
        h("h2", {}, longDay(now)),
        button("Neuer Eintrag", () => askToAdd(today(), place.reload), "link"),
      ),
      on(now).length
        ? entryList(on(now), now, place.reload)
        : h("p.card.muted", {}, "Heute steht nichts im Kalender."),
      on(next).length && section("Morgen", entryList(on(next), next, place.reload)),
    ];
  });
  return place;
}

const birthdays = (context) =>
  live(
    context,
    () => get("birthdays", { zone }),
    ({ birthdays }) => {
      const near = birthdays.filter(
        ({ entry, entity }) =>
          !entity?.gestorben && firstDay(entry) <= addDays(today(), BIRTHDAYS_AHEAD),
      );
      return near.length && section("Geburtstage", rows(near.map(birthday)));
    },
  );

function birthday({ entry, entity, wird }) {
  const day = firstDay(entry);
  const days = daysBetween(today(), day);
  const who = entity ? h("a", { href: entityLink(entity) }, entityName(entity)) : entry.titel;
  const age = wird > 0 && (entity ? ` ${entity.selbst ? "wirst" : "wird"} ${wird}` : ` (${wird})`);
  return h(
    "li",
    { class: !days && "festive" },
    h("div", {}, h("strong", {}, who, age), h("small", {}, longDay(day))),
    h("span.tag", {}, ["heute", "morgen"][days] ?? `in ${days} Tagen`),
  );
}

const followUps = (context) =>
  live(
    context,
    () => get("follow-ups"),
    ({ follow_ups }) =>
      follow_ups.length &&
      section(`Wonach ${characterName()} fragen will`, rows(follow_ups.map(followUp))),
  );

function followUp({ phase, memory }) {
  const when = phase === "nachher" ? "Im nächsten Gespräch" : "Danach";
  const about = `${longDay(firstDay(memory))} · ${when} fragt sie, wie es war.`;
  return h(
    "li",
    {},
    h("div", {}, h("q", {}, memory.inhalt), h("small", {}, about)),
    chatLink(memory.turn),
  );
}

const lists = (context) =>
  live(
    context,
    () => get("notes", { limit: 200 }),
    ({ notes }) => {
      const open = notes.filter(({ elemente }) => elemente.length);
      return open.length && section("Offene Listen", rows(open.map(list)));
    },
  );

function list({ id, name, elemente }) {
  const first = elemente.slice(0, LISTED).join(", ") + (elemente.length > LISTED ? " …" : "");
  const link = h("a", { href: `#/listen/${id}` }, name);
  return h(
    "li",
    {},
    h("div", {}, h("strong", {}, link), h("small", {}, first)),
    h("span.tag", {}, `${elemente.length} offen`),
  );
}
