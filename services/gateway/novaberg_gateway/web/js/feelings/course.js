// Both moods from message to message: pleasant above the line, burdened below it.

import { svg } from "../dom.js";
import { VECTORS, label } from "../words.js";
import { colour } from "./moment.js";

const HEIGHT = 210;
const SIGNS = { positiv: 1, neutral: 0, negativ: -1 };

export function course(moments, emotions, chosen, width, choose) {
  const x = d3.scalePoint(d3.range(moments.length), [10, width - 10]);
  const y = d3.scaleLinear([-1, 1], [HEIGHT - 32, 10]);
  const height = ({ emotion, arousal }) => y((SIGNS[emotions[emotion]?.group] ?? 0) * arousal);
  // What is neutral says nothing about the mood, so the lines pass over it.
  const line = (felt) =>
    d3.line().curve(d3.curveMonotoneX)(
      felt.flatMap((each, place) =>
        SIGNS[emotions[each.emotion]?.group] ? [[x(place), height(each)]] : [],
      ),
    );

  function message({ user }, place) {
    const [arrow, direction] = VECTORS[user.vektor];
    const sector = emotions[user.perception.emotion]?.sector;
    return svg(
      "g.message",
      { transform: `translate(${x(place)} 0)`, onclick: () => choose(place) },
      svg("title", {}, `${label(user.perception.emotion)}, ${direction}`),
      svg("rect", { x: -x.step() / 2, width: x.step(), height: HEIGHT }),
      svg("circle", {
        cy: height(user.perception),
        r: place === chosen ? 6.5 : sector ? 5 : 3,
        class: !sector && "plain",
        style: colour(user.perception.emotion, emotions),
      }),
      user.vektor !== "plateau" && svg("text.vector", { y: HEIGHT - 6 }, arrow),
    );
  }

  return svg(
    "svg.course",
    {
      width: "100%",
      height: HEIGHT,
      role: "img",
      "aria-label": "Verlauf beider Stimmungen, mit Pfeilen für ihre Richtung",
    },
    svg("line.axis", { x1: 0, x2: width, y1: y(0), y2: y(0) }),
    svg("line.chosen", { x1: x(chosen), x2: x(chosen), y1: y(1), y2: y(-1) }),
    svg("text", { y: y(1) + 4 }, "angenehm"),
    svg("text", { y: y(-1) }, "belastet"),
    svg("path.line.nova", { d: line(moments.map(({ nova }) => nova)) }),
    svg("path.line.user", { d: line(moments.map(({ user }) => user.perception)) }),
    moments.map(message),
  );
}
