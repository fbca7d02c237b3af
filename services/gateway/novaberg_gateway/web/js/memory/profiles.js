import { characterName, get } from "../api.js";
import { h } from "../dom.js";
import { empty, loaded } from "../parts.js";

const PARTS = {
  kern: "Im Kern",
  adaptiv: "Zurzeit",
  intentions_profil: "Im Gespräch",
  emotions_profil: "Gefühle",
  beziehungsprofil: "Miteinander",
};

export const profiles = () =>
  loaded(async () => {
    const { user, nova } = await get("profiles");
    const cards = [card("Über dich", user), card(`Über ${characterName()}`, nova)].filter(Boolean);
    if (cards.length) return h("div.cards.wide", {}, cards);
    return empty(
      "Noch kein Bild",
      "Die Profile entstehen in Gesprächspausen, aus dem, was im Langzeitgedächtnis geblieben ist.",
    );
  });

function card(title, profile) {
  const known = Object.keys(PARTS).filter((part) => profile[part]);
  const parts = known.map((part) => [h("h3", {}, PARTS[part]), h("p", {}, profile[part])]);
  return known.length && h("section.card.profile", {}, h("h2", {}, title), parts);
}
