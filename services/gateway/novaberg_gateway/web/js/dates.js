// Times as people write them.

export const format = (moment, options) => new Date(moment).toLocaleString("de-DE", options);

export const clock = (moment) => format(moment, { timeStyle: "short" });

export const date = (moment) => format(moment, { dateStyle: "long" });

export const shortDate = (moment) => format(moment, { dateStyle: "medium" });

export function day(moment) {
  const today = new Date();
  if (date(moment) === date(today)) return "Heute";
  if (date(moment) === date(today.setDate(today.getDate() - 1))) return "Gestern";
  return format(moment, { dateStyle: "full" });
}

/** A day stays the same day wherever the user travels; only an instant follows their zone. */
export const zoneOf = (when) => (when.praezision === "minute" ? undefined : when.zone);

const PRECISIONS = {
  month: { month: "long", year: "numeric" },
  day: { weekday: "short", day: "numeric", month: "long", year: "numeric" },
  minute: {
    weekday: "short",
    day: "numeric",
    month: "long",
    year: "numeric",
    hour: "2-digit",
    minute: "2-digit",
  },
};

/** A point or span of the calendar, as exact as it is known. */
export function span(when) {
  const style = new Intl.DateTimeFormat("de-DE", {
    ...PRECISIONS[when.praezision],
    timeZone: zoneOf(when),
  });
  return style.formatRange(new Date(when.start), new Date(when.ende ?? when.start));
}
