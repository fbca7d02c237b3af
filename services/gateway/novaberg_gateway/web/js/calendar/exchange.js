// To and from other calendars: reading a file, and the address to subscribe to.

import { send } from "../api.js";
import { openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { button, loaded, terms, toast } from "../parts.js";
import { number } from "../words.js";

const LONGEST_LIST = 50;
const ERRORS = {
  bad_request:
    "Das ist keine lesbare Kalenderdatei. Exportiere den Kalender im Format iCalendar (.ics).",
  too_long: "Die Datei ist zu groß. Es gehen höchstens 20 MB.",
};
const REMARKS = {
  rule: "Die Wiederholung lässt sich so nicht abbilden.",
  zone: "Die Zeitzone ist unbekannt.",
  broken: "Der Eintrag ist beschädigt.",
  cancelled: "Der Termin ist abgesagt.",
  duplicate: "Der Eintrag steht doppelt in der Datei.",
  not_an_event: "Das ist kein Termin.",
  shortened: "Der Text wurde gekürzt.",
};

export function exchangeButtons(reload) {
  const picker = h("input", { type: "file", accept: ".ics,text/calendar", hidden: true });
  const choose = button("Kalenderdatei (.ics) einlesen", () => picker.click());
  picker.onchange = async () => {
    choose.disabled = true;
    try {
      const file = new Blob([picker.files[0]], { type: "text/calendar" });
      openDialog("Kalender eingelesen", summary(await send("POST", "calendar/import", file)));
    } catch (error) {
      toast(ERRORS[error.body?.code] ?? error.message, "bad");
    }
    picker.value = "";
    choose.disabled = false;
    reload();
  };
  return h("div.actions", {}, picker, choose, button("In einer Kalender-App abonnieren", showFeed));
}

function summary({ added, changed, removed, unchanged, skipped, adjusted }) {
  const counts = {
    Neu: added.length,
    Geändert: changed.length,
    Entfernt: removed.length,
    Unverändert: unchanged,
  };
  return [
    terms(Object.entries(counts).map(([name, count]) => [name, number(count)])),
    remarks("Ausgelassen", skipped),
    remarks("Nicht ganz genau übernommen", adjusted),
  ];
}

function remarks(title, all) {
  const items = all
    .slice(0, LONGEST_LIST)
    .map((one) =>
      h("li", {}, one.title || one.uid, h("small", {}, REMARKS[one.code] ?? one.reason)),
    );
  return (
    all.length &&
    h("section", {}, h("h3", {}, `${title} (${number(all.length)})`), h("ul.reasons", {}, items))
  );
}

function showFeed() {
  const address = loaded(async () => {
    const { url } = await send("POST", "calendar/link");
    return h("input", {
      value: url,
      readonly: true,
      "aria-label": "Adresse des Kalenders",
      onfocus: ({ target }) => target.select(),
    });
  });
  const revoke = () =>
    send("DELETE", "calendar/link").then(
      () => {
        dialog.close();
        toast("Keine der Adressen gilt mehr.");
      },
      (error) => toast(error.message, "bad"),
    );
  const dialog = openDialog("Kalender abonnieren", [
    h(
      "p",
      {},
      "Trag diese Adresse in deiner Kalender-App ein. Wer sie kennt, kann den Kalender lesen, aber nichts ändern.",
    ),
    h("section", {}, address),
    button("Alle Adressen widerrufen", revoke, "link"),
  ]);
}
