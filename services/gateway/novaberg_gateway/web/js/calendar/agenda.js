// What is coming, day by day.

import { get } from "../api.js";
import { addDays, dayName, daysFrom, monthName, monthStart, today } from "../days.js";
import { h } from "../dom.js";
import { live } from "../live.js";
import { button, empty } from "../parts.js";
import { byDay, firstDay, hasDay, occurrences, undatedIn } from "./entries.js";
import { entryList } from "./rows.js";

const [STEP, LONGEST, MOST_LATER] = [30, 360, 5];

export function agenda(context) {
  let days = STEP;

  async function read() {
    const [von, bis] = [today(), addDays(today(), days)];
    const [entries, all] = await Promise.all([
      occurrences(von, bis),
      get("calendar", { limit: 200 }),
    ]);
    const later = all.entries.filter((entry) => firstDay(entry) > bis).slice(0, MOST_LATER);
    return { von, bis, entries, later };
  }

  function render({ von, bis, entries, later }) {
    if (!entries.length && !later.length)
      return empty(
        "Nichts in Sicht",
        "Sag zum Beispiel: „Trag für Freitag um 9 den Zahnarzt ein.“",
      );
    const on = byDay(entries);
    const group = (title, own, day) =>
      own.length && h("section", {}, h("h3", {}, title), entryList(own, day, place.reload));
    const further = () => {
      days += STEP;
      place.reload();
    };
    return [
      daysFrom(von, bis).map((day) => [
        (day === von || day === monthStart(day)) &&
          group(`Irgendwann im ${monthName(day)}`, undatedIn(entries, monthStart(day))),
        group(dayName(day), on(day), day),
      ]),
      entries.length && days < LONGEST && button(`${STEP} Tage mehr`, further, "more"),
      later.length && h("h2", {}, "Später"),
      later.map((entry) => group((hasDay(entry) ? dayName : monthName)(firstDay(entry)), [entry])),
    ];
  }

  const place = live(context, read, render);
  place.classList.add("agenda");
  place.day = today;
  return place;
}
