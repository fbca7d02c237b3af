// All that the user told, with a search and filters.

import { get } from "../api.js";
import { select } from "../controls.js";
import { monthEnd, monthName, monthStart, today } from "../days.js";
import { h } from "../dom.js";
import { allOf } from "../paging.js";
import { empty, loaded, toast } from "../parts.js";
import { entityName, entityRole } from "./naming.js";
import { passageRow, passages } from "./passages.js";

const [TYPING_MS, MONTHS, YEARS, NEAREST] = [300, 12, 5, 5];
const FEELINGS = { "": "Stimmung", positiv: "Angenehm", negativ: "Belastet" };

export function memories() {
  const words = h("input", {
    type: "search",
    maxlength: 200,
    placeholder: "In deinen Worten suchen",
    "aria-label": "In deinen Worten suchen",
  });
  const person = select({ "": "Person" }, { "aria-label": "Person" });
  const feeling = select(FEELINGS, { "aria-label": "Stimmung" });
  const period = select(periods(), { "aria-label": "Zeit" });
  const list = loaded(async () => {
    const [von, bis] = period.value ? period.value.split(" ") : [];
    const narrowed = { entity: person.value || null, gefuehl: feeling.value || null, von, bis };
    const suche = words.value.trim();
    // Unless they are sought, an address book's lines would bury all that was told.
    const kontakte = suche || person.value ? null : false;
    const found = await passages({ suche, kontakte, ...narrowed }, () => list.reload(), null);
    if (found) return h("div.card", {}, found);
    if (Object.values(narrowed).some(Boolean))
      return empty("Nichts gefunden", "Nimm einen Filter heraus, oder such nach anderen Worten.");
    return suche
      ? nearest(suche)
      : empty("Noch nichts erzählt", "Was du im Gespräch erzählst, steht hier Wort für Wort.");
  });
  let timer;
  const oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(list.reload, TYPING_MS);
  };
  offerPeople(person).catch((error) => toast(error.message, "bad"));
  const filters = h("div.filters", { role: "search", oninput }, words, person, feeling, period);
  return h("div.narrow", {}, filters, list);
}

/** An excerpt may join several passages, so it is forgotten from the list or the chat. */
async function nearest(q) {
  const found = (await get("search", { q })).passages.slice(0, NEAREST);
  if (!found.length) return empty("Nichts gefunden", "Davon hast du noch nicht erzählt.");
  return [
    h("p.muted.lead", {}, "So hast du es nie geschrieben. Das kommt dem am nächsten:"),
    h(
      "ul.passages.card",
      {},
      found.map((memory) => passageRow(memory, true)),
    ),
  ];
}

function periods() {
  const months = Array.from({ length: MONTHS }, (_, back) => monthStart(today(), -back));
  const years = Array.from({ length: YEARS }, (_, back) => Number(today().slice(0, 4)) - back);
  return Object.fromEntries([
    ["", "Zeit"],
    ...months.map((first) => [`${first} ${monthEnd(first)}`, monthName(first)]),
    ...years.map((year) => [`${year}-01-01 ${year}-12-31`, String(year)]),
  ]);
}

async function offerPeople(choice) {
  const known = await allOf("entities", "entities", { limit: 200 });
  const options = known
    .filter(({ selbst, typ }) => !selbst && ["person", "tier"].includes(typ))
    .map((entity) => [`${entityName(entity)} (${entityRole(entity)})`, entity.id])
    .sort(([one], [other]) => one.localeCompare(other, "de"));
  choice.append(...options.map(([text, value]) => h("option", { value }, text)));
}
