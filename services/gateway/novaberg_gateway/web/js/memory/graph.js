// Draws entities and their ties. The first entity is the chosen one.

import { svg } from "../dom.js";
import { entityName, entityRole, relationName } from "./naming.js";

const LONGEST_LABEL = 16;
const MARGIN = 52;
const TIE_LENGTH = 100;
const SMALLEST = matchMedia("(max-width: 760px)").matches ? 300 : 460;

export function graph(entities, ties, linkTo) {
  const { nodes, links } = layOut(entities, ties);
  const world = svg(
    "g",
    {},
    links.map(edge),
    nodes.map((node) => vertex(node, linkTo)),
  );
  const picture = svg(
    "svg.graph",
    { viewBox: frame(nodes), role: "group", "aria-label": "Menschen und Dinge" },
    world,
  );
  // One finger and the bare wheel go on scrolling the page.
  const zoom = d3
    .zoom()
    .scaleExtent([0.6, 5])
    .filter((event) =>
      event.type === "wheel" ? event.ctrlKey : event.touches?.length !== 1 && !event.button,
    )
    .on("zoom", ({ transform }) => world.setAttribute("transform", transform));
  d3.select(picture).call(zoom);
  return picture;
}

/** Settles the forces before anything is drawn, so that the picture stands still. */
function layOut(entities, ties) {
  const nodes = entities.map((entity) => ({ id: entity.id, entity }));
  fanOut(nodes, ties);
  const links = ties.map((tie) => ({ source: tie.subjekt, target: tie.objekt, tie }));
  d3.forceSimulation(nodes)
    .force(
      "ties",
      d3
        .forceLink(links)
        .id((node) => node.id)
        .distance(TIE_LENGTH),
    )
    .force("apart", d3.forceManyBody().strength(-420).distanceMax(420))
    .stop()
    .tick(80)
    // Only now: nodes that must keep their distance cannot pass each other to untangle.
    .force("room", d3.forceCollide(42))
    .force("x", d3.forceX().strength(0.1))
    .force("y", d3.forceY().strength(0.14))
    .tick(220);
  return { nodes, links };
}

/** Starts each node behind its nearest neighbour towards the centre, so that few ties cross. */
function fanOut(nodes, ties) {
  const areTied = (one, other) =>
    ties.some((tie) => [one.id, other.id].every((id) => [tie.subjekt, tie.objekt].includes(id)));
  const parentOf = (node, place) =>
    place > 0
      ? (nodes.slice(0, place).find((nearer) => areTied(nearer, node)) ?? nodes[0]).id
      : null;
  const tree = d3
    .tree()
    .size([2 * Math.PI, 1])
    .separation(() => 1)(d3.stratify().parentId(parentOf)(nodes));
  for (const { data, x, depth } of tree) [data.x, data.y] = d3.pointRadial(x, depth * TIE_LENGTH);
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
    {
      x1: source.x,
      y1: source.y,
      x2: target.x,
      y2: target.y,
      class: !(source.index && target.index) && "near",
    },
    svg(
      "title",
      {},
      `${entityName(source.entity)} · ${relationName(tie)}: ${entityName(target.entity)}`,
    ),
  );

function vertex({ entity, index, x, y }, linkTo) {
  const [name, role, radius] = [entityName(entity), entityRole(entity), index ? 17 : 23];
  return svg(
    "a.vertex",
    {
      href: linkTo(entity),
      class: entity.selbst ?? entity.typ,
      "aria-label": name,
      "aria-current": !index && "true",
    },
    svg(
      "g",
      { transform: `translate(${x} ${y})` },
      svg("rect", { x: -30, y: -radius, width: 60, height: 2 * radius + 22 }),
      svg("circle", { r: radius }),
      svg("text.initial", {}, [...name][0].toUpperCase()),
      svg("text.name", { y: radius + 16 }, shortened(name)),
      role &&
        entity.link &&
        svg("text.role", { y: radius + 30 }, shortened(entity.name ? entity.link.wort : role)),
    ),
  );
}

const shortened = (text) =>
  text.length > LONGEST_LABEL ? `${text.slice(0, LONGEST_LABEL - 1)}…` : text;
