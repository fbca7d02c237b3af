// The mood on a dated axis. The line breaks where nothing was said, and passes over what was neutral.

import { svg } from "../dom.js";
import { colour } from "./moment.js";

const [HEIGHT, TOP, AXIS, LABEL_WIDTH] = [230, 22, 42, 46];

/** `words` gives a period's `name` and the two lines of its `tick`. */
export function chart({ periods, emotions, chosen, words, width, choose }) {
  const x = d3.scaleBand(d3.range(periods.length), [0, width]);
  const y = d3.scaleLinear([-1, 1], [HEIGHT - AXIS - 12, TOP]);
  const middle = (place) => x(place) + x.bandwidth() / 2;
  const every = Math.ceil(LABEL_WIDTH / x.bandwidth());
  const points = periods
    .map((period, place) => ({ ...period, place }))
    .filter(({ nachrichten, stimmung }) => stimmung !== null || !nachrichten);
  const line = d3
    .line(
      ({ place }) => middle(place),
      ({ stimmung }) => y(stimmung),
    )
    .defined(({ nachrichten }) => nachrichten)
    .curve(d3.curveMonotoneX);

  function tick(period, place) {
    const [first, second] = words.tick(period);
    return (
      (periods.length - 1 - place) % every === 0 && [
        svg("text.tick", { x: middle(place), y: HEIGHT - 18 }, first),
        svg("text.tick", { x: middle(place), y: HEIGHT - 3 }, second),
      ]
    );
  }

  function column(period, place) {
    const { von, nachrichten, stimmung, emotion } = period;
    const onkeydown = (event) => {
      if (!["Enter", " "].includes(event.key)) return;
      event.preventDefault();
      choose(period);
    };
    return svg(
      "g.period",
      {
        role: "button",
        tabindex: 0,
        "data-key": von,
        "aria-label": words.name(period),
        "aria-pressed": String(von === chosen),
        onclick: () => choose(period),
        onkeydown,
      },
      svg("title", {}, words.name(period)),
      svg("rect", { x: x(place), width: x.bandwidth(), height: HEIGHT - AXIS + 6, rx: 7 }),
      stimmung === null
        ? svg("circle.plain", { cx: middle(place), cy: y(0), r: 3.5 })
        : svg("circle", {
            cx: middle(place),
            cy: y(stimmung),
            r: 6,
            style: colour(emotion, emotions),
          }),
    );
  }

  return svg(
    "svg.mood",
    { width: "100%", height: HEIGHT, role: "group", "aria-label": "Stimmung" },
    svg("line.axis", { x1: 0, x2: width, y1: y(0), y2: y(0) }),
    svg("text", { y: 12 }, "angenehm"),
    svg("text", { y: HEIGHT - AXIS + 2 }, "belastet"),
    periods.map(tick),
    svg("path.line.user", { d: line(points) }),
    periods.map((period, place) => period.nachrichten && column(period, place)),
  );
}
