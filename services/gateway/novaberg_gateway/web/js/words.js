// The German for the API's codes.

export const ERRORS = {
  offline: "Novaberg ist gerade nicht zu erreichen.",
  unavailable: "Ein Dienst antwortet gerade nicht. Versuch es gleich noch einmal.",
  unauthorized: "Du bist nicht angemeldet.",
  forbidden: "Das ist mit diesem Zugang oder von dieser Adresse aus nicht erlaubt.",
  not_found: "Das gibt es nicht, oder es wurde vergessen.",
  too_long: "Das ist zu lang.",
  busy: "Es warten noch zu viele Nachrichten. Versuch es gleich noch einmal.",
  rate_limited: "Das war zu viel auf einmal. Warte einen Moment.",
  bad_request: "Mit dieser Eingabe kann Novaberg nichts anfangen.",
  unknown: "Da ist etwas schiefgegangen.",
};

export const SOURCES = {
  mensch: "von dir",
  recherche: "aus einer Recherche",
  modell: "aus Allgemeinwissen",
  nova: "von ihr selbst",
};

export const STATES = {
  kuenftig: "künftig",
  uebergang: "im Übergang",
  vorbei: "früher",
  irrtum: "war ein Irrtum",
  entfallen: "entfallen",
};

export const REFUSALS = {
  kein_bestand: "Das ist so nicht gespeichert.",
  rang: "Eine verlässlichere Quelle sagt etwas anderes.",
  mehrdeutig: "Der Name passt auf mehrere.",
  subjekt_typ: "Das passt nicht zu dieser Art von Eintrag.",
  ausser_kanon: "Dafür gibt es im Gedächtnis keinen Platz.",
  form: "Der Wert ist zu lang, verneint oder unvollständig.",
  nicht_belegt: "So wurde es nicht gesagt.",
  richtung: "Die beiden Seiten scheinen vertauscht zu sein.",
  grundform: "Schreib das Wort in seiner Grundform, ohne Artikel.",
  platzhalter: "Das sieht nach einem Platzhalter aus.",
  zeitwert: "Zeitangaben gehören in den Kalender.",
  ereignis_fehlt: "Das Ereignis dazu steht nicht im Kalender.",
  nicht_dauerhaft: "Das ist nichts Bleibendes.",
  zukunft_ohne_zeit: "Es liegt in der Zukunft, und die Zeit fehlt.",
};

export const VECTORS = {
  plateau: ["→", "gleichbleibend"],
  aufbluehen: ["↗", "blüht auf"],
  erholung: ["↗", "erholt sich"],
  stabilisierung: ["↗", "fängt sich"],
  eskalation: ["↑", "steigert sich"],
  abkuehlung: ["↘", "klingt ab"],
  einbruch: ["↘", "bricht ein"],
  absturz: ["↓", "stürzt ab"],
  spirale: ["↓", "zieht weiter nach unten"],
};

export const SERVICES = {
  gateway: "Zugang",
  perception: "Wahrnehmung",
  ei_calc: "Gefühle",
  sachlage: "Sachlage",
  fakten: "Fakten",
  timeline: "Kalender",
  gedaechtnis: "Gedächtnis",
  auftraege: "Aufträge",
  responder: "Antwort",
};

const SPELT = {
  aerger: "Ärger",
  ueberrascht: "Überraschung",
  verwundert: "Verwunderung",
  neugierig: "Neugier",
  enttaeuschung: "Enttäuschung",
  fachgespraech: "Fachgespräch",
  philosophischer_austausch: "Philosophischer Austausch",
  knowledge: "Wissen",
  personal: "Persönliches",
  task: "Aufgabe",
  creative: "Kreatives",
  meta: "Über das Gespräch",
  deadline: "Frist",
  objekt: "Ding",
};

/** A code as a word. */
export function label(code) {
  return SPELT[code] ?? code[0].toUpperCase() + code.slice(1).replaceAll("_", " ");
}

export const number = (value, digits = 0) =>
  value.toLocaleString("de-DE", { maximumFractionDigits: digits });

export const percent = (share) => `${Math.round(share * 100)}\u00a0%`;
