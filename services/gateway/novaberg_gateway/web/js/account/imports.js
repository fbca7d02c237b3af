// Starting from what the user has: contacts and earlier chats, with a preview, and undoing.

import { characterName, get, send } from "../api.js";
import { date } from "../dates.js";
import { ask, openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { edit } from "../memory/editing.js";
import { button, loaded, tag, terms, toast } from "../parts.js";
import { number } from "../words.js";

const POLL_MS = 1000;
const KINDS = {
  contacts: {
    choose: "Kontakte (.vcf) einlesen",
    accept: ".vcf,text/vcard",
    largest: 100e6,
    too_long: "Die Datei ist zu groß. Es gehen höchstens 100 MB und 20.000 Kontakte.",
    bad_request:
      "Das ist keine vollständige Kontaktdatei. Exportiere die Kontakte als vCard (.vcf).",
  },
  history: {
    choose: "Chats aus ChatGPT oder Open WebUI einlesen",
    accept: ".zip,.json",
    largest: 2e9,
    too_long: "Die Datei ist zu groß. Es gehen höchstens 2 GB und 100.000 Nachrichten.",
    bad_request: "Das ist kein vollständiger Export von ChatGPT oder Open WebUI (.zip oder .json).",
  },
};
const CUT_SHORT = "Der Import ist nicht fertig geworden. Lies die Datei noch einmal ein.";
const REASONS = {
  no_name: "Ohne Namen",
  group: "Gruppen",
  duplicate: "Doppelt in der Datei",
  forgotten: "Auf deinen Wunsch vergessen",
  bad_line: "Eine Zeile ist unlesbar; der Rest kommt mit",
  bad_date: "Ein Datum ist ungültig; der Rest kommt mit",
  known_birthday: "Der Geburtstag steht schon im Kalender; der Rest kommt mit",
  shortened: "Nach 8.000 Zeichen gekürzt",
  no_text: "Nur Anhänge, Code oder Einstellungen",
  no_date: "Ohne gültiges Datum",
  too_long: "Länger als 8.000 Zeichen",
  edited: "Später von dir überschrieben",
  told_to_her: "Schon hier geschrieben",
  not_a_chat: "Kein Gespräch",
};

export function importing() {
  const past = loaded(async () => {
    const [{ imports }, { pairs }] = await Promise.all([
      get("imports"),
      get("contacts/lookalikes"),
    ]);
    return [
      imports.length &&
        h(
          "ul.rows.card",
          {},
          imports.map((one) => importRow(one, past.reload)),
        ),
      pairs.length && h("h3", {}, "Sind das dieselben Personen?"),
      pairs.length &&
        h(
          "ul.rows.card",
          {},
          pairs.map((pair) => lookalikeRow(pair, past.reload)),
        ),
    ];
  });
  const lead = `${characterName()} kann mit deinen Kontakten und früheren Chats anfangen. Du siehst vorher, was dazukommt.`;
  return h(
    "section.imports",
    {},
    h("h2", {}, "Mitbringen"),
    h("p.muted", {}, lead),
    h(
      "div.actions",
      {},
      Object.keys(KINDS).map((kind) => picker(kind, past.reload)),
    ),
    past,
  );
}

function picker(kind, reload) {
  const words = KINDS[kind];
  const input = h("input", { type: "file", accept: words.accept, hidden: true });
  const choose = button(words.choose, () => input.click());
  input.onchange = async () => {
    const [file] = input.files;
    choose.disabled = true;
    try {
      if (file.size > words.largest) throw new Error(words.too_long);
      offer(kind, file, await send("POST", `${kind}/import`, file, { preview: true }), reload);
    } catch (error) {
      toast(words[error.body?.code] ?? error.message, "bad");
    }
    input.value = "";
    choose.disabled = false;
  };
  return [input, choose];
}

function offer(kind, file, preview, reload) {
  const count = preview.new + preview.changed;
  if (!count) return openDialog("Nichts Neues in dieser Datei", summary(preview));
  const bar = h("progress", { max: count, hidden: true, "aria-label": "Fortschritt" });
  ask({
    title: `${things(preview.quelle)} einlesen`,
    text: "Das kommt dazu. Du kannst es später als Ganzes zurücknehmen.",
    field: [summary(preview), bar],
    action: "Einlesen",
    act: async () => {
      const before = (await get("imports")).imports.map((one) => one.id);
      const done = (imports) => imports.find((one) => !before.includes(one.id))?.done;
      const report = await following(bar, done, send("POST", `${kind}/import`, file))
        .catch((error) => Promise.reject(error.status === 429 ? error : new Error(CUT_SHORT)))
        .finally(reload);
      toast(`${things(report.quelle)} eingelesen: ${number(report.new + report.changed)}.`);
    },
  });
}

/** Shows on the bar how far the list of imports says that the work has got. */
function following(bar, done, work) {
  const look = () =>
    get("imports").then(
      ({ imports }) => (bar.value = done(imports) ?? 0),
      () => bar.removeAttribute("value"),
    );
  const timer = setInterval(look, POLL_MS);
  bar.hidden = false;
  return work.finally(() => {
    clearInterval(timer);
    bar.hidden = true;
  });
}

function summary(report) {
  const counts = {
    Neu: report.new,
    Geändert: report.changed,
    "Schon eingelesen": report.unchanged,
    Geburtstage: report.birthdays,
    Jahrestage: report.anniversaries,
  };
  const left = ({ code, reason, count, names }) =>
    h(
      "details",
      {},
      h("summary", {}, `${REASONS[code] ?? reason}: ${number(count)}`),
      h("p.muted", {}, names.join(", ")),
    );
  return [
    terms([
      ...Object.entries(counts).map(([name, count]) => [name, count && number(count)]),
      [
        "Zeitraum",
        report.first && [...new Set([report.first, report.last].map(date))].join(" bis "),
      ],
    ]),
    report.skipped.length && h("section", {}, h("h3", {}, "Ausgelassen"), report.skipped.map(left)),
  ];
}

function importRow({ id, quelle, at, total, done }, reload) {
  const bar = h("progress", { max: done || 1, hidden: true, "aria-label": "Fortschritt" });
  const gone = (imports) => done - (imports.find((one) => one.id === id)?.done ?? 0);
  const undo = () =>
    ask({
      title: "Import zurücknehmen",
      text: "Alles, was dieser Import gebracht hat, wird gelöscht. Was du selbst erzählt hast, bleibt.",
      field: bar,
      action: "Zurücknehmen",
      danger: true,
      act: () => following(bar, gone, send("DELETE", `imports/${id}`)).finally(reload),
    });
  const about = h(
    "div",
    {},
    h("strong", {}, `${things(quelle)}: ${number(done)}`),
    done < total && tag(`von ${number(total)}`),
    h("small", {}, `eingelesen am ${date(at)}`),
  );
  return h("li", {}, about, button("Zurücknehmen", undo));
}

function lookalikeRow({ contact, known }, reload) {
  const who = known.link ? `${known.anzeige} (${known.link.wort})` : known.anzeige;
  const merge = () =>
    edit("POST", `entities/${contact.id}/merge`, { other: known.id }, "Zusammengelegt.").then(
      reload,
      (error) => toast(error.message, "bad"),
    );
  const about = h(
    "div",
    {},
    h("strong", {}, contact.anzeige),
    h("small", {}, known.selbst ? "aus den Kontakten, und du selbst" : `aus den Kontakten, und ${who} aus euren Gesprächen`),
  );
  return h("li", {}, about, button(known.selbst ? "Das bin ich" : "Zusammenlegen", merge));
}

const things = (quelle) => (quelle === "Kontakte" ? quelle : `Nachrichten aus ${quelle}`);
