// Plutchik's wheel. The stronger a feeling, the further out it stands.

import { characterName } from "../api.js";
import { svg } from "../dom.js";
import { label } from "../words.js";

const SECTORS = [
  "Freude",
  "Vertrauen",
  "Angst",
  "Überraschung",
  "Trauer",
  "Abneigung",
  "Ärger",
  "Erwartung",
];
const RINGS = [30, 64, 98, 132];
const STEP = (2 * Math.PI) / SECTORS.length;

export function wheel(user, nova, emotions) {
  const felt = [user, nova].map(({ emotion }) => emotions[emotion]?.sector);
  const description = `Du: ${label(user.emotion)}. ${characterName()}: ${label(nova.emotion)}.`;
  return svg(
    "svg.wheel",
    { viewBox: "-200 -166 400 332", role: "img", "aria-label": description },
    SECTORS.map((name, place) => sector(name, place, felt.includes(place + 1))),
    marker("user", "D", user.arousal, felt[0], -1),
    marker("nova", characterName()[0], nova.arousal, felt[1], 1),
  );
}

function sector(name, place, felt) {
  const arc = d3
    .arc()
    .startAngle((place - 0.5) * STEP)
    .endAngle((place + 0.5) * STEP)
    .cornerRadius(6)
    .padAngle(0.03)
    .padRadius(110);
  const [x, y] = d3.pointRadial(place * STEP, RINGS.at(-1) + 13);
  const anchor = Math.abs(x) < 1 ? "middle" : x > 0 ? "start" : "end";
  return svg(
    "g.sector",
    { class: felt && "felt", style: { color: `var(--sector-${place + 1})` } },
    d3.pairs(RINGS).map(([inner, outer], ring) =>
      svg("path", {
        d: arc({ innerRadius: inner + 1.5, outerRadius: outer - 1.5 }),
        "fill-opacity": 0.35 + 0.3 * ring,
      }),
    ),
    svg("text", { x, y, "text-anchor": anchor }, name),
  );
}

/** The two stand side by side, so that neither hides the other. */
function marker(who, letter, arousal, sector, side) {
  const radius = d3.interpolate(RINGS[0] + 14, RINGS.at(-1) - 14)(arousal);
  const at = sector
    ? d3.pointRadial((sector - 1) * STEP + (side * 12) / radius, radius)
    : [side * 13, 0];
  return svg(
    "g.marker",
    { class: who, transform: `translate(${at})` },
    svg("circle", { r: 12 }),
    svg("text", {}, letter),
  );
}
