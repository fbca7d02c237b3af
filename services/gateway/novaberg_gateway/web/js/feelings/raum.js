// Her register, and the way that it took there.

import { svg } from "../dom.js";
import { percent } from "../words.js";

const [WIDTH, HEIGHT, MARGIN] = [280, 170, 22];

export function raum(way) {
  const x = d3.scaleLinear([0, 1], [MARGIN + 14, WIDTH - MARGIN - 14]);
  const y = d3.scaleLinear([0, 1], [MARGIN, HEIGHT - MARGIN]);
  const points = way.map(({ naehe, tiefe }) => [x(naehe), y(tiefe)]);
  const { naehe, tiefe } = way.at(-1);
  const [cx, cy] = points.at(-1);
  const caption = (text, left, top) =>
    svg("text", { x: left, y: top, "text-anchor": "middle" }, text);
  return svg(
    "svg.raum.nova",
    {
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": `Nähe ${percent(naehe)}, Tiefe ${percent(tiefe)}`,
    },
    svg("rect", { x: x(0), y: y(0), width: x(1) - x(0), height: y(1) - y(0), rx: 12 }),
    svg("path.axis", { d: `M${x(0)} ${y(0.5)}H${x(1)}M${x(0.5)} ${y(0)}V${y(1)}` }),
    [caption("leicht", x(0.5), 13), caption("tief", x(0.5), HEIGHT - 5)],
    [caption("fern", 16, y(0.5) + 4), caption("nah", WIDTH - 16, y(0.5) + 4)],
    svg("path.line", { d: d3.line().curve(d3.curveCatmullRom)(points) }),
    svg("circle.halo", { cx, cy, r: 15 }),
    svg("circle", { cx, cy, r: 6 }),
  );
}
