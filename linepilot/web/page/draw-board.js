// The layers under an answer: the screenshot or a plain board, and the reading that is corrected.

import { allCells, borders, BRIDGE, colourOf, ends, isCell, markAt } from "./board.js";
import { byId, svg } from "./dom.js";
import { between, bounds, centre, distance, outline, pitch, sharedSide } from "./geometry.js";
import { AMBER, badge, DARK, pathData, rimmed, stroke, WHITE } from "./shapes.js";

const [GROUND, TILE] = ["#12151c", "#2c3240"];

/** Shows the layers, zoomed to `box`. `roles` are attributes for keyboards and screen readers. */
export function showOnStage(box, roles, ...layers) {
  const stage = byId("board");
  for (const [name, value] of Object.entries({ viewBox: box.join(" "), ...roles }))
    stage.setAttribute(name, value);
  stage.replaceChildren(...layers.filter(Boolean));
}

/** The part of the picture to zoom to. Warps need room beside the board. */
export const boardBox = (board) => bounds(board, board.warps.length ? 0.5 : 0.25);

export function screenshot({ image }) {
  const size = { width: image.naturalWidth, height: image.naturalHeight };
  return svg(
    "g",
    { class: "screenshot" },
    svg("rect", { ...size, fill: WHITE }),
    svg("image", { ...size, href: image.src }),
  );
}

/** Stands in for the screenshot of a typed puzzle. */
export function plainBoard(board) {
  const [x, y, width, height] = boardBox(board);
  const tiles = cellsOf(board).map((cell) => outline(board, cell, 0.94));
  return svg(
    "g",
    {},
    svg("rect", { x, y, width, height, rx: 0.2 * pitch(board), fill: GROUND }),
    svg("path", { d: pathData(tiles, true), fill: TILE }),
    structure(board, "#c4ccde"),
    ends(board).map((cell) =>
      endBadge(board, markAt(board, cell), centre(board, cell), 0.7 * pitch(board)),
    ),
  );
}

/** What was read. Ends are labelled in a corner, to leave the real ones in view. */
export function reading(board) {
  const size = pitch(board);
  const tiles = pathData(
    cellsOf(board).map((cell) => outline(board, cell, 0.9)),
    true,
  );
  const holes = allCells(board).filter((cell) => !isCell(board, cell));
  const slashes = pathData(holes.flatMap((cell) => crossed(outline(board, cell, 0.26))));
  return svg(
    "g",
    {},
    rimmed(tiles, WHITE, 0.022 * size, { opacity: 0.7 }),
    rimmed(slashes, WHITE, 0.04 * size),
    structure(board, "#3ddc84"),
    ends(board).map((cell) =>
      endBadge(board, markAt(board, cell), inCorner(board, cell, -2), 0.46 * size),
    ),
  );
}

export function doubts(board) {
  const size = pitch(board);
  return svg(
    "g",
    {},
    board.doubtful
      .filter((cell) => markAt(board, cell))
      .map((cell) => {
        return svg(
          "g",
          { class: "doubtful" },
          rimmed(pathData([outline(board, cell, 0.86)], true), AMBER, 0.06 * size),
          badge(inCorner(board, cell, -1), 0.36 * size, AMBER, "?"),
        );
      }),
  );
}

export function selection(board, cell) {
  const d = pathData([outline(board, cell)], true);
  const size = pitch(board);
  return svg(
    "g",
    { class: "selection" },
    stroke(d, DARK, 0.17 * size),
    stroke(d, WHITE, 0.13 * size),
    stroke(d, "#2f6bff", 0.08 * size),
  );
}

export const endBadge = (board, mark, at, width) =>
  badge(at, width, board.game === "link" ? colourOf(board, mark) : "#f0f2f7", mark);

const inCorner = (board, cell, corner) => outline(board, cell, 0.6).at(corner);
const cellsOf = (board) => allCells(board).filter((cell) => isCell(board, cell));
const crossed = (corners) =>
  corners.slice(corners.length / 2).map((corner, i) => [corner, corners[i]]);

/** Walls, warps and bridges. */
function structure(board, wallColour) {
  const size = pitch(board);
  const walls = borders(board, "walls").map(([a, b]) => sharedSide(board, a, b));
  const warps = borders(board, "warps").flatMap((pair) => {
    const [a, b] = pair.map((cell) => centre(board, cell));
    const stub = (here, there) =>
      [0.38, 0.8].map((length) => between(here, there, (-length * size) / distance(a, b)));
    return [stub(a, b), stub(b, a)];
  });
  const rails = allCells(board)
    .filter((cell) => markAt(board, cell) === BRIDGE)
    .flatMap((cell) => {
      const [x, y] = centre(board, cell);
      return [-0.26, 0.26].map((side) =>
        [-0.34, 0.34].map((end) => [x + end * size, y + side * size]),
      );
    });
  return [
    rimmed(pathData(walls), wallColour, 0.11 * size),
    rimmed(pathData(warps), "#5fd4e8", 0.12 * size),
    rimmed(pathData(rails), WHITE, 0.05 * size),
  ];
}
