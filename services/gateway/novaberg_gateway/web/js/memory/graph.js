// Draws entities and their ties. The first entity stands at the centre.

import { svg } from "../dom.js";
import { entityName, entityRole, relationName } from "./naming.js";

const LONGEST_LABEL = 16;
const MARGIN = 64;
const SMALLEST = matchMedia("(max-width: 760px)").matches ? 340 : 520;

export function graph(entities, ties, linkTo) {
  const { nodes, links } = layOut(entities, ties);
  const world = svg("g", {}, links.map(edge), nodes.map((node) => vertex(node, linkTo)));
  const picture = svg("svg.graph", { viewBox: frame(nodes), role: "group", "aria-label": "Menschen und Dinge" }, world);
  // One finger and the bare wheel go on scrolling the page.
  const zoom = d3
    .zoom()
    .scaleExtent([0.6, 5])
    .filter((event) => (event.type === "wheel" ? event.ctrlKey : event.touches?.length !== 1 && !event.button))
    .on("zoom", ({ transform }) => world.setAttribute("transform", transform));
  d3.select(picture).call(zoom);
  return picture;
}

/** Settles the forces before anything is drawn, so that the picture stands still. */
function layOut(entities, ties) {
  const nodes = entities.map((entity, place) => ({ id: entity.id, entity, ...(place === 0 && { fx: 0, fy: 0 }) }));
  const links = ties.map((tie) => ({ source: tie.subjekt, target: tie.objekt, tie }));
  d3.forceSimulation(nodes)
    .force("ties", d3.forceLink(links).id((node) => node.id).distance(95))
    .force("apart", d3.forceManyBody().strength(-420))
    .force("room", d3.forceCollide(42))
    .force("x", d3.forceX().strength(0.06))
    .force("y", d3.forceY().strength(0.07))
    .stop()
    .tick(300);
  return { nodes, links };
}

function frame(nodes) {
  const [[left, width], [top, height]] = ["x", "y"].map((axis) => {
    const [low, high] = d3.extent(nodes, (node) => node[axis]);
    const size = Math.max(high - low + 2 * MARGIN, SMALLEST);
    return [(low + high - size) / 2, size];
  });
  return [left, top + 12, width, height].join(" ");
}

const edge = ({ source, target, tie }) =>
  svg(
    "line",
    { x1: source.x, y1: source.y, x2: target.x, y2: target.y, class: !(source.index && target.index) && "near" },
    svg("title", {}, `${entityName(source.entity)} · ${relationName(tie)}: ${entityName(target.entity)}`),
  );

function vertex({ entity, index, x, y }, linkTo) {
  const [name, role, radius] = [entityName(entity), entityRole(entity), index ? 17 : 23];
  return svg(
    "a.vertex",
    { href: linkTo(entity), class: entity.selbst ?? entity.typ, "aria-label": name, "aria-current": !index && "true" },
    svg(
      "g",
      { transform: `translate(${x} ${y})` },
      svg("circle", { r: radius }),
      svg("text.initial", {}, [...name][0].toUpperCase()),
      svg("text.name", { y: radius + 16 }, shortened(name)),
      role && entity.link && svg("text.role", { y: radius + 30 }, shortened(entity.name ? entity.link.wort : role)),
    ),
  );
}

const shortened = (text) => (text.length > LONGEST_LABEL ? `${text.slice(0, LONGEST_LABEL - 1)}…` : text);
