// The mood diary. A month opens to its weeks, a week to its days, and a day to its messages.

import { get } from "../api.js";
import { arrow, remember, segments } from "../controls.js";
import { clock } from "../dates.js";
import * as days from "../days.js";
import { fill, h } from "../dom.js";
import { keepingFocus, live } from "../live.js";
import { allOf } from "../paging.js";
import { button, empty } from "../parts.js";
import { label } from "../words.js";
import { chart } from "./chart.js";
import { colour, momentOf } from "./moment.js";

const LEANING = 0.1;
const LOW = 0.7;
const short = (day) => days.spell(day, { day: "numeric", month: "numeric" });
const UNITS = {
  tag: {
    count: matchMedia("(max-width: 760px)").matches ? 14 : 28,
    later: days.addDays,
    title: ({ von }) => days.dayName(von),
    tick: ({ von }) => [days.spell(von, { weekday: "short" }), short(von)],
  },
  woche: {
    count: 12,
    later: (day, count) => days.addDays(day, 7 * count),
    title: ({ von, bis }) => days.spellRange(von, bis),
    tick: ({ von }) => ["ab", short(von)],
    opens: "tag",
  },
  monat: {
    count: 12,
    later: days.monthStart,
    title: ({ von }) => days.monthName(von),
    tick: ({ von }) => [days.spell(von, { month: "short" }), von.slice(0, 4)],
    opens: "woche",
  },
};

export function diary(context, [einheit, bis, day]) {
  let view = {
    einheit: Object.hasOwn(UNITS, einheit) ? einheit : "tag",
    bis: days.isDay(bis) ? bis : days.today(),
    day: days.isDay(day) ? day : null,
  };
  const units = h("div.toolbar");

  function show(changes) {
    view = { ...view, day: null, ...changes };
    if (view.bis > days.today()) view.bis = days.today();
    remember("gefuehle", "tagebuch", view.einheit, view.bis, view.day);
    return content.reload();
  }

  function showUnits() {
    const names = { tag: "Tage", woche: "Wochen", monat: "Monate" };
    fill(
      units,
      segments("Zeitraum", names, view.einheit, (einheit) => show({ einheit })),
    );
  }

  function choose({ von, bis }) {
    const { opens } = UNITS[view.einheit];
    if (!opens) return show({ day: von }).then(revealDay);
    show({ einheit: opens, bis });
    showUnits();
  }

  /** On a phone the day opens below the screen, so the chart moves up to make room. */
  function revealDay() {
    const top = content.querySelector(".day-card")?.getBoundingClientRect().top;
    if (top > innerHeight * LOW) content.scrollIntoView({ behavior: "smooth" });
  }

  async function read() {
    const { einheit, bis, day } = view;
    const anzahl = UNITS[einheit].count;
    const found = await get("diary", { einheit, bis, anzahl, zone: days.zone });
    const said = found.periods.filter(({ nachrichten }) => nachrichten);
    // The chosen day may have been forgotten since.
    const chosen = einheit === "tag" && (said.find(({ von }) => von === day) ?? said.at(-1));
    return { ...found, einheit, chosen, moments: chosen && (await messagesOf(chosen.von)) };
  }

  function render({ periods, frueher, emotions, einheit, chosen, moments }) {
    const [unit, last] = [UNITS[einheit], periods.at(-1).bis];
    const said = periods.filter(({ nachrichten }) => nachrichten);
    const isNewest = last >= days.today();
    if (isNewest && !said.length && !frueher)
      return empty("Noch keine Stimmung", "Sobald du schreibst, entsteht hier dein Tagebuch.");
    const back = () => show({ bis: days.addDays(periods[0].von, -1) });
    const forward = () => show({ bis: unit.later(last, unit.count) });
    const words = { ...unit, name: (period) => `${unit.title(period)}: ${summary(period)}` };
    const card = h(
      "section.card",
      {},
      h(
        "header.pager",
        {},
        h("h2", {}, days.spellRange(periods[0].von, last)),
        arrow("Früher", "back", frueher && back),
        arrow("Später", "forward", !isNewest && forward),
      ),
      fitted((width) => chart({ periods, emotions, chosen: chosen?.von, words, width, choose })),
      legend(said, emotions),
    );
    if (!said.length) return [card, silence(frueher, () => show({ bis: frueher }))];
    if (chosen) return [card, dayCard(chosen, moments, emotions, content.reload)];
    const row = (period) =>
      h(
        "li",
        {},
        h("div", {}, h("strong", {}, unit.title(period)), h("small", {}, summary(period))),
        button("Öffnen", () => choose(period), "link"),
      );
    return [card, h("ul.rows.card", {}, said.toReversed().map(row))];
  }

  const content = live(context, read, render);
  content.classList.add("diary");
  showUnits();
  return h("div", {}, units, content);
}

const messagesOf = (day) => allOf(`diary/${day}`, "moments", { limit: 200 });

/** Draws at the width that it gets, so that the type keeps its size. */
function fitted(draw) {
  const place = h("div.fitted");
  const redraw = (width) => keepingFocus(place, () => fill(place, draw(width)));
  new ResizeObserver(() => place.isConnected && redraw(place.clientWidth)).observe(place);
  redraw(1);
  return place;
}

function summary({ nachrichten, gut, schwer, stimmung, emotion }) {
  const count = nachrichten === 1 ? "Eine Nachricht" : `${nachrichten} Nachrichten`;
  if (stimmung === null) return `${count}, neutral`;
  const isMixed = gut && schwer && Math.abs(stimmung) < LEANING;
  const parts = [gut && `${gut}\u00a0angenehm`, schwer && `${schwer}\u00a0belastet`].filter(
    Boolean,
  );
  return `${isMixed ? "Gemischt" : `Vor allem ${label(emotion)}`} · ${count}, ${parts.join(", ")}`;
}

const legend = (periods, emotions) =>
  h(
    "div.legend",
    {},
    // Related feelings share a colour, and so an entry.
    d3
      .groups(
        new Set(periods.map(({ emotion }) => emotion).filter(Boolean)),
        (emotion) => emotions[emotion].sector,
      )
      .map(([, alike]) =>
        h("span.swatch", { style: colour(alike[0], emotions) }, alike.map(label).join(", ")),
      ),
    h("span.swatch.plain", {}, "nur Neutrales"),
    h(
      "small",
      {},
      "Die Höhe ist das Mittel deiner Gefühle, die Farbe das stärkste. Neutrales zählt nicht mit. In einer Lücke hast du nichts geschrieben.",
    ),
  );

const silence = (before, jump) =>
  h(
    "div.empty",
    {},
    h("p", {}, "In dieser Zeit hast du nichts geschrieben."),
    before && button(`Zum letzten Eintrag davor: ${days.longDay(before)}`, jump),
  );

const dayCard = (period, moments, emotions, then) =>
  h(
    "section.card.day-card",
    { "aria-label": "Tag" },
    h("h2", {}, days.dayName(period.von)),
    h("small", {}, summary(period)),
    h(
      "ul.passages",
      {},
      moments.map((moment) => h("li", {}, momentOf(moment, clock(moment.at), emotions, then))),
    ),
  );
