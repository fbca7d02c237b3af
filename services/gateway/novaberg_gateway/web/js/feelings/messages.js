// Both sides' feelings, message by message.

import { characterName, get } from "../api.js";
import { arrow } from "../controls.js";
import { clock, day } from "../dates.js";
import { fill, h } from "../dom.js";
import { live } from "../live.js";
import { empty, tag } from "../parts.js";
import { VECTORS, label, percent } from "../words.js";
import { course } from "./course.js";
import { momentOf } from "./moment.js";
import { raum } from "./raum.js";
import { wheel } from "./wheel.js";

const PAGE = 30;

export function messages(context) {
  /** Where each of the pages that led here began; empty at the newest. */
  const trail = [];
  let chosen;
  const turnTo = (change) => () => {
    change();
    content.reload();
  };

  async function read() {
    const page = await get("feelings", { limit: PAGE, before: trail.at(-1) });
    // All of this page may have been forgotten.
    return page.moments.length || !trail.pop() ? page : read();
  }

  const content = live(context, read, ({ moments, more, emotions }) => {
    if (!moments.length)
      return empty(
        "Noch keine Stimmung",
        "Sobald ihr miteinander schreibt, siehst du hier, wie es euch dabei geht.",
      );
    const paging = [
      arrow("Früher", "back", more && turnTo(() => trail.push(moments[0].turn))),
      arrow("Später", "forward", trail.length > 0 && turnTo(() => trail.pop())),
    ];
    const first = moments.findIndex(({ turn }) => turn === chosen);
    const corrected = (turn) => {
      chosen = turn;
      content.reload();
    };
    return overview(moments, emotions, paging, first < 0 ? moments.length - 1 : first, corrected);
  });
  return content;
}

function overview(moments, emotions, paging, first, corrected) {
  const [wheelPlace, raumPlace, coursePlace, sides, quote] = [
    "div",
    "div",
    "div",
    "div.sides",
    "div.quote",
  ].map((t) => h(t));
  const slider = h("input", {
    type: "range",
    min: 0,
    max: moments.length - 1,
    value: first,
    hidden: moments.length < 2,
    "aria-label": "Nachricht",
    oninput: () => choose(slider.valueAsNumber),
  });

  function choose(place) {
    const { turn, at, text, user, nova } = moments[place];
    slider.value = place;
    slider.ariaValueText = `${text}: ${label(user.perception.emotion)}`;
    fill(
      quote,
      momentOf(moments[place], `${day(at)}, ${clock(at)}`, emotions, () => corrected(turn)),
    );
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
    h(
      "section.card.wheel-card",
      {},
      h("h2", {}, "Rad der Gefühle"),
      wheelPlace,
      h(
        "small",
        {},
        `D bist du, ${characterName()[0]} ist ${characterName()}. Je weiter außen, desto stärker das Gefühl; die Mitte ist neutral.`,
      ),
      sides,
    ),
    h(
      "section.card.course-card",
      {},
      h("header.pager", {}, h("h2", {}, "Verlauf"), paging),
      coursePlace,
      slider,
      legend(),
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
          `Wie nah und wie tief ${characterName()} gerade spricht. Der Raum folgt dir langsam und bleibt über Pausen hinweg. Der Punkt ist der Stand, die Linie der Weg dorthin.`,
        ),
      ),
      raumPlace,
    ),
  );
}

const legend = () =>
  h(
    "div.legend",
    {},
    h("span.key.user", {}, "Du"),
    h("span.key.nova", {}, characterName()),
    h("span.swatch.plain", {}, "neutral"),
    h("span", {}, "↗ wird leichter"),
    h("span", {}, "↘ wird schwerer"),
    h("span", {}, "↑ ↓ stark"),
    h("small", {}, "Ein Punkt ist eine Nachricht von dir, in der Farbe ihres Gefühls auf dem Rad."),
  );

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
