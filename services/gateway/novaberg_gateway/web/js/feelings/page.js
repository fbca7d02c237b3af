import { characterName, get } from "../api.js";
import { clock, day } from "../dates.js";
import { fill, h } from "../dom.js";
import { button, empty, heading, loaded, tag } from "../parts.js";
import { VECTORS, label, percent } from "../words.js";
import { course } from "./course.js";
import { raum } from "./raum.js";
import { wheel } from "./wheel.js";

const PAGE = 30;

export function feelingsPage() {
  /** Where each of the pages that led here began; empty at the newest. */
  const trail = [];
  const turnTo = (change) => () => {
    change();
    content.reload();
  };
  const content = loaded(async () => {
    const { moments, more, emotions } = await get("feelings", {
      limit: PAGE,
      before: trail.at(-1),
    });
    const paging = [
      more &&
        moments.length &&
        button(
          "Früher",
          turnTo(() => trail.push(moments[0].turn)),
        ),
      trail.length &&
        button(
          "Später",
          turnTo(() => trail.pop()),
        ),
    ];
    if (moments.length) return overview(moments, emotions, paging);
    return [
      empty(
        "Noch keine Stimmung",
        "Sobald ihr miteinander schreibt, siehst du hier, wie es euch dabei geht.",
      ),
      paging,
    ];
  });
  const lead = `Wie ${characterName()} dich wahrnimmt, und was das mit der eigenen Stimmung macht.`;
  return h("div.page", {}, heading("Gefühle", lead), content);
}

function overview(moments, emotions, paging) {
  const [wheelPlace, raumPlace, coursePlace, sides, quote] = [
    "div",
    "div",
    "div",
    "div.sides",
    "p.quote",
  ].map((t) => h(t));
  const slider = h("input", {
    type: "range",
    min: 0,
    max: moments.length - 1,
    value: moments.length - 1,
    hidden: moments.length < 2,
    "aria-label": "Nachricht",
    oninput: () => choose(slider.valueAsNumber),
  });

  function choose(place) {
    const { at, text, user, nova } = moments[place];
    slider.value = place;
    slider.ariaValueText = `${text}: ${label(user.perception.emotion)}`;
    fill(quote, h("q", {}, text), h("small", {}, `${day(at)}, ${clock(at)}`));
    fill(wheelPlace, wheel(user.perception, nova, emotions));
    fill(
      sides,
      side("Du", "user", { ...user, ...user.perception }),
      side(characterName(), "nova", nova),
    );
    fill(raumPlace, raum(moments.slice(0, place + 1).map((moment) => moment.nova.raum)));
    fill(coursePlace, course(moments, emotions, place, coursePlace.clientWidth, choose));
  }

  new ResizeObserver(() =>
    requestAnimationFrame(() => coursePlace.isConnected && choose(slider.valueAsNumber)),
  ).observe(coursePlace);
  return h(
    "div.feelings",
    {},
    h("section.card.wheel-card", {}, h("h2", {}, "Rad der Gefühle"), wheelPlace, sides),
    h(
      "section.card.course-card",
      {},
      h("header", {}, h("h2", {}, "Verlauf"), h("div", {}, legend(), paging)),
      coursePlace,
      slider,
      quote,
    ),
    h(
      "section.card.raum-card",
      {},
      h(
        "div",
        {},
        h("h2", {}, "Raum"),
        h(
          "p.muted",
          {},
          `Wie nah und wie tief ${characterName()} gerade spricht. Der Raum folgt dir langsam und bleibt über Pausen hinweg.`,
        ),
      ),
      raumPlace,
    ),
  );
}

const legend = () => [h("small.key.user", {}, "Du"), h("small.key.nova", {}, characterName())];

function side(name, who, { emotion, arousal, vektor, verlauf, konflikt }) {
  const lingering = verlauf
    .filter((felt) => ![emotion, "neutral"].includes(felt.emotion))
    .slice(0, 2);
  return h(
    "div",
    { class: who },
    h("h3", {}, name),
    h("p.feeling", {}, label(emotion), konflikt && tag("hin- und hergerissen")),
    h("small", {}, emotion !== "neutral" && `Stärke ${percent(arousal)} · `, VECTORS[vektor][1]),
    lingering.length &&
      h("small", {}, `Klingt nach: ${lingering.map((felt) => label(felt.emotion)).join(", ")}`),
  );
}
