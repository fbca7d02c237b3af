// What is wrong, in German, the worst first. Each finding is `{state, title, advice}`.

import { SERVICES, number } from "../words.js";

const CAUSES = {
  stopped: "Keine Instanz antwortet.",
  storage: "Der Speicher ist voll oder fehlerhaft.",
  postgres: "Postgres ist für diesen Dienst nicht erreichbar.",
  nats: "NATS ist für diesen Dienst nicht erreichbar.",
  other: "Den Grund nennt das Protokoll des Dienstes.",
};
const SERVERS = {
  postgres: ["Postgres", "Ohne die Datenbank kann Novaberg nichts lesen und nichts speichern."],
  nats: ["NATS", "Ohne den Nachrichtenserver erreichen die Dienste einander nicht."],
};

export const causesOf = ({ causes }) => causes.map((cause) => CAUSES[cause] ?? CAUSES.other);

export const silentServers = ({ servers }) => Object.keys(SERVERS).filter((key) => !servers[key]);

export const serverName = (key) => SERVERS[key][0];

export function findings(health) {
  const { services, model, window_seconds } = health;
  const silent = silentServers(health);
  const full =
    services.some(({ causes }) => causes.includes("storage")) &&
    bad("Novaberg kann nichts speichern", `${CAUSES.storage} Schaff Platz auf der Platte.`);
  // All else would only be a consequence.
  if (silent.length) return [full, ...silent.map(silentServer)].filter(Boolean);
  const among = (test) => names(services.filter(test));
  const ill = among(({ ready, causes }) => !ready && !causes.includes("storage"));
  const weakened = among(({ ready, causes }) => ready && causes.length);
  const failing = among(({ errors }) => errors);
  const letters = services.reduce((sum, { dead_letters }) => sum + dead_letters, 0);
  return [
    full,
    ill && bad(`Nicht bereit: ${ill}`),
    modelFinding(model),
    letters &&
      warn(
        letters === 1
          ? "Ein Schritt ist liegen geblieben"
          : `${number(letters)} Schritte sind liegen geblieben`,
        `Betroffen: ${among(({ dead_letters }) => dead_letters)}.`,
      ),
    failing &&
      warn(
        `Fehler in den letzten ${number(window_seconds / 60)} Minuten: ${failing}`,
        "Etwas ließ sich nicht schreiben oder lesen. Näheres steht im Protokoll.",
      ),
    weakened && warn(`Nicht alle Instanzen sind bereit: ${weakened}`),
  ].filter(Boolean);
}

export function modelLine({ state, name, fallbacks }) {
  if (state === "unknown") return "";
  if (state === "embedded") return "Kein Sprachmodell eingerichtet";
  const how = { untried: " wurde noch nicht gebraucht", ready: " ist bereit" }[state] ?? "";
  return `Sprachmodell ${name}${how}${fallbacks ? `, ${number(fallbacks)}-mal ausgefallen` : ""}`;
}

const bad = (title, advice) => ({ state: "bad", title, advice });

const warn = (title, advice) => ({ state: "warn", title, advice });

const names = (services) => services.map(({ service }) => SERVICES[service]).join(", ");

function silentServer(key) {
  const [name, consequence] = SERVERS[key];
  return bad(
    `${name} antwortet nicht`,
    `${consequence} Prüf, ob der Server läuft. Sobald er antwortet, geht es von selbst weiter.`,
  );
}

function modelFinding({ state, problem, silent_seconds }) {
  if (state === "hanging")
    return warn(
      `Das Sprachmodell antwortet seit ${number(silent_seconds)} Sekunden nicht`,
      "Eine Antwort wartet darauf.",
    );
  if (state !== "failing") return undefined;
  const status = problem.match(/HTTP \d+/)?.[0];
  return warn(
    "Das Sprachmodell fällt aus",
    `${status ? `Sein Server meldet ${status}.` : "Der letzte Aufruf brachte keine Antwort."} Bis es wieder geht, antwortet Novaberg ohne Modell.`,
  );
}
