// The calendar's entries: reading them, the days that they touch, and their words.

import { clock, zoneOf } from "../dates.js";
import { dayOf, spell, zone } from "../days.js";
import { allOf } from "../paging.js";

const RHYTHMS = {
  daily: ["täglich", "Tage"],
  weekly: ["wöchentlich", "Wochen"],
  monthly: ["monatlich", "Monate"],
  yearly: ["jährlich", "Jahre"],
};

export const occurrences = (von, bis) =>
  allOf("calendar/occurrences", "entries", { von, bis, zone });

export const firstDay = ({ zeit }) => dayOf(zeit.start, zoneOf(zeit));

export const lastDay = ({ zeit }) => dayOf(zeit.ende ?? zeit.start, zoneOf(zeit));

export const hasDay = ({ zeit }) => zeit.praezision !== "month";

export const isTimed = ({ zeit }) => zeit.praezision === "minute";

export const isYearly = ({ typ }) => typ === "geburtstag" || typ === "jahrestag";

/** Whether one occurrence of it can be changed alone. */
export const isSeries = (entry) => Boolean(entry.wiederholung) && !isYearly(entry);

/** Looks up the entries of a day, the whole-day ones first. */
export function byDay(entries) {
  const placed = entries
    .filter(hasDay)
    .sort((one, other) => isTimed(one) - isTimed(other))
    .map((entry) => ({ entry, first: firstDay(entry), last: lastTouched(entry) }));
  return (day) =>
    placed.filter(({ first, last }) => first <= day && day <= last).map(({ entry }) => entry);
}

/** What ends at midnight is no entry of the next day. */
const lastTouched = (entry) =>
  isTimed(entry) && entry.zeit.ende > entry.zeit.start
    ? dayOf(new Date(entry.zeit.ende) - 1)
    : lastDay(entry);

/** Those of that month whose day is not known. */
export const undatedIn = (entries, month) =>
  entries.filter((e) => !hasDay(e) && firstDay(e) <= month && month <= lastDay(e));

/** Its time, as seen from that day. */
export function hours(entry, day) {
  if (!hasDay(entry)) return [spell(firstDay(entry), { month: "short" })];
  if (!isTimed(entry)) return ["ganztags"];
  const { start, ende } = entry.zeit;
  const end = ende && lastTouched(entry) === day && `bis ${clock(ende)}`;
  return firstDay(entry) === day ? [clock(start), end] : [end || "ganztags"];
}

export function rhythm({ takt, intervall, wochentage }) {
  const often = intervall > 1 ? `alle ${intervall} ${RHYTHMS[takt][1]}` : RHYTHMS[takt][0];
  const days = wochentage.map((weekday) => WEEKDAYS[weekday]).join(", ");
  return wochentage.length > 1 ? `${often} (${days})` : often;
}

export const WEEKDAYS = ["Mo", "Di", "Mi", "Do", "Fr", "Sa", "So"];
