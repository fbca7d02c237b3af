// A month's grid, and the entries of the day that is chosen in it.

import { arrow, remember } from "../controls.js";
import * as days from "../days.js";
import { h } from "../dom.js";
import { live } from "../live.js";
import { button } from "../parts.js";
import { WEEKDAYS, byDay, occurrences, undatedIn } from "./entries.js";
import { entryList } from "./rows.js";

const MOST_MARKS = 3;

export function month(context, given) {
  let chosen = days.isDay(given) ? given : days.today();

  function choose(day) {
    chosen = day;
    remember("kalender", "monat", day);
    place.reload();
  }

  async function read() {
    const day = chosen;
    const first = days.monday(days.monthStart(day));
    const last = days.addDays(days.monday(days.monthEnd(day)), 6);
    return { day, first, last, entries: await occurrences(first, last) };
  }

  function render({ day, first, last, entries }) {
    const [on, undated] = [byDay(entries), undatedIn(entries, days.monthStart(day))];
    const turn = (count) => () => choose(days.monthStart(chosen, count));
    return [
      h(
        "section.card.month",
        {},
        h(
          "header.pager",
          {},
          h("h2", {}, days.monthName(day)),
          day !== days.today() && button("Heute", () => choose(days.today()), "link"),
          arrow("Voriger Monat", "back", turn(-1)),
          arrow("Nächster Monat", "forward", turn(1)),
        ),
        h(
          "div.grid",
          {},
          WEEKDAYS.map((name) => h("small", { "aria-hidden": "true" }, name)),
          days.daysFrom(first, last).map((each) => cell(each, on(each), day, choose)),
        ),
      ),
      h(
        "section.chosen-day",
        {},
        h("h3", {}, days.dayName(day)),
        on(day).length
          ? entryList(on(day), day, place.reload)
          : h("p.muted", {}, "Nichts eingetragen."),
        undated.length && [
          h("h3", {}, "Irgendwann in diesem Monat"),
          entryList(undated, null, place.reload),
        ],
      ),
    ];
  }

  const place = live(context, read, render);
  place.classList.add("months");
  place.day = () => chosen;
  return place;
}

function cell(day, entries, chosen, choose) {
  const name = [days.longDay(day), ...entries.map(({ titel }) => titel)].join(", ");
  const more = entries.length - MOST_MARKS;
  return h(
    "button.cell",
    {
      type: "button",
      class: days.monthStart(day) !== days.monthStart(chosen) && "outside",
      "data-key": day,
      "aria-label": name,
      "aria-pressed": String(day === chosen),
      "aria-current": day === days.today() && "date",
      onclick: () => choose(day),
    },
    h("b", {}, String(Number(day.slice(8)))),
    h(
      "span.marks",
      {},
      entries.slice(0, MOST_MARKS).map(({ typ, titel }) => h("i", { "data-typ": typ }, titel)),
      more > 0 && h("small", {}, `+${more}`),
    ),
  );
}
