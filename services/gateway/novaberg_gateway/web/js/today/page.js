import { get } from "../api.js";
import { row } from "../calendar/page.js";
import { date } from "../dates.js";
import { h } from "../dom.js";
import { empty, loaded } from "../parts.js";
import { everydayPage } from "./frame.js";

export function todayPage() {
  const content = loaded(async () => {
    const { entries } = await get("calendar");
    const rows = entries
      .filter(({ zeit }) => date(zeit.start) === date(new Date()))
      .map((entry) => row(entry, content.reload));
    return rows.length ? h("ul.rows.card", {}, rows) : empty("Heute steht nichts mehr an");
  });
  return everydayPage("heute", h("div.narrow", {}, content));
}
