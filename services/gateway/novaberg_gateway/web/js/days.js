// Days of the calendar, as "2027-03-14". Unlike moments, they are the same in every zone.

import { format } from "./dates.js";

const known = Intl.DateTimeFormat().resolvedOptions().timeZone;
/** The browser's zone. Without one, the gateway takes the user's last. */
export const zone = known === "Etc/Unknown" ? undefined : known;

/** Swedish writes dates and times as ISO 8601 does. */
const iso = (moment, options) => new Date(moment).toLocaleString("sv-SE", options);

export const dayOf = (moment, timeZone) => iso(moment, { dateStyle: "short", timeZone });

export const timeOf = (moment) => iso(moment, { timeStyle: "short" });

export const today = () => dayOf(new Date());

export const isDay = (text) => /^(19|20|21)\d\d-\d\d-\d\d$/.test(text) && !isNaN(new Date(text));

export function addDays(day, count) {
  const moved = new Date(day);
  return dayOf(moved.setUTCDate(moved.getUTCDate() + count), "UTC");
}

/** The first day of the month that lies `count` months from this day's. */
export function monthStart(day, count = 0) {
  const moved = new Date(day);
  return dayOf(moved.setUTCMonth(moved.getUTCMonth() + count, 1), "UTC");
}

export const monthEnd = (day) => addDays(monthStart(day, 1), -1);

export const monday = (day) => addDays(day, -((new Date(day).getUTCDay() + 6) % 7));

export const daysBetween = (first, last) => (new Date(last) - new Date(first)) / 86_400_000;

export const daysFrom = (first, last) =>
  Array.from({ length: daysBetween(first, last) + 1 }, (_, count) => addDays(first, count));

export const spell = (day, options) => format(day, { ...options, timeZone: "UTC" });

export const monthName = (day) => spell(day, { month: "long", year: "numeric" });

export const spellRange = (first, last) =>
  new Intl.DateTimeFormat("de-DE", {
    day: "numeric",
    month: "short",
    year: "numeric",
    timeZone: "UTC",
  }).formatRange(new Date(first), new Date(last));

/** "Freitag, 14. Mai", with the year if it is another. */
export function longDay(day) {
  const year = day.slice(0, 4) === today().slice(0, 4) ? undefined : "numeric";
  return spell(day, { weekday: "long", day: "numeric", month: "long", year });
}

export function dayName(day) {
  const near = { "-1": "Gestern", 0: "Heute", 1: "Morgen" }[daysBetween(today(), day)];
  return near ? `${near} · ${longDay(day)}` : longDay(day);
}
