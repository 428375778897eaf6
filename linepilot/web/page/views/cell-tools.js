// The editor's buttons for the selected cell. Each hands a changed board to `change`.

import {
  allCells,
  borders,
  BRIDGE,
  EMPTY,
  END,
  HOLE,
  isCell,
  isEnd,
  joins,
  markAt,
  START,
  withBorderToggled,
  withMark,
} from "../board.js";
import { byId, html, refill, svg } from "../dom.js";
import { endBadge } from "../draw-board.js";
import {
  around,
  centre,
  direction,
  moved,
  outline,
  same,
  sharedSide,
  squareLayout,
} from "../geometry.js";
import { pathData, stroke } from "../shapes.js";
import { words } from "../words.js";

const KINDS = { link: [EMPTY, HOLE, BRIDGE], fill: [EMPTY, HOLE, START, END], zip: [EMPTY, HOLE] };
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const ICON_PITCH = 22;

export function markName(board, mark) {
  if (!isEnd(mark))
    return { [EMPTY]: words.empty, [HOLE]: words.hole, [BRIDGE]: words.bridge }[mark];
  if (board.game === "fill") return mark === START ? words.start : words.end;
  return board.game === "zip" ? words.number(mark) : words.endOf(mark);
}

/** With no `cell` they are shown disabled, so that nothing moves when one is selected. */
export function showCellTools(board, cell, change) {
  showMarks(board, cell, change);
  showBorders(board, cell, change);
}

function showMarks(board, cell, change) {
  function button(mark, ...face) {
    const attributes = {
      "aria-label": markName(board, mark),
      "aria-pressed": Boolean(cell) && markAt(board, cell) === mark,
      disabled: cell ? undefined : "",
      onclick: () => change(withMark(board, cell, mark)),
    };
    return html("button", attributes, ...face);
  }
  const used = board.marks.flat().filter(isEnd);
  function endButton(mark) {
    const count = used.filter((other) => other === mark).length;
    const isOdd = board.game === "link" && count > 0 && count !== 2;
    const tally = isOdd && html("small", { title: words.endCount(count) }, String(count));
    return button(mark, icon(endBadge(board, mark, [0, 0], 29)), tally);
  }
  const kindButton = (mark) => button(mark, markName(board, mark));
  refill(byId("kinds"), KINDS[board.game].map(kindButton));
  refill(byId("marks"), offeredMarks(board.game, used).map(endButton));
}

/** The marks in use, and the next new one. */
function offeredMarks(game, used) {
  if (game === "fill") return [];
  if (game === "zip") return Array.from({ length: used.length + 1 }, (_, i) => String(i + 1));
  const spare = [...LETTERS].filter((letter) => !used.includes(letter)).slice(0, 1);
  return [...new Set([...used].sort()), ...spare];
}

function showBorders(board, selected, change) {
  const cell = selected ?? [0, 0];
  // The board at an icon's size, with the cell in the icon's middle.
  const layout = squareLayout(ICON_PITCH);
  const origin = centre({ ...board, layout }, cell).map((at) => -at);
  const small = { ...board, layout: { ...layout, origin } };

  function button(kind, other, label, lines, width) {
    const attributes = {
      "aria-label": label,
      title: label,
      "aria-pressed":
        Boolean(selected) && borders(board, kind).some((pair) => joins(pair, cell, other)),
      disabled: selected && isCell(board, cell) && isCell(board, other) ? undefined : "",
      onclick: () => change(withBorderToggled(board, kind, cell, other)),
    };
    const frame = stroke(pathData([outline(small, cell)], true), "currentColor", 1, {
      opacity: 0.5,
    });
    return html("button", attributes, icon(frame, stroke(pathData(lines), "currentColor", width)));
  }
  const wallButton = (other) =>
    button("walls", other, words.wallTo(other), [sharedSide(small, cell, other)], 5);
  const warpButton = (other) =>
    button("warps", other, words.warpTo(other), arrowFrom(centre(small, other)), 2.5);
  const warps = selected ? warpTargets(board, cell).map(warpButton) : [];
  refill(byId("walls"), [
    html("span", {}, words.walls),
    ...around(cell, board.lattice).map(wallButton),
  ]);
  refill(byId("warps"), warps.length ? [html("span", {}, words.warps), ...warps] : []);
}

/** The cells that a warp joins to this one and, from the board's rim, the cells straight across. */
function warpTargets(board, cell) {
  const pairs = borders(board, "warps");
  const axes = board.game === "link" && board.lattice === "square" ? [0, 1] : [];
  const rims = axes
    .map((axis) => allCells(board).filter((at) => at[axis] === cell[axis] && isCell(board, at)))
    .filter((line) => line.length > 2)
    .map((line) => [line[0], line.at(-1)]);
  return [...rims, ...pairs.filter((pair) => !rims.some((rim) => joins(pair, ...rim)))]
    .filter((pair) => pair.some((end) => same(end, cell)))
    .map((pair) => pair.find((end) => !same(end, cell)));
}

const icon = (...shapes) => svg("svg", { viewBox: "-16 -16 32 32", "aria-hidden": true }, shapes);

/** An arrow that leaves the icon's middle, away from `point`. */
function arrowFrom(point) {
  const heading = direction(point, [0, 0]);
  const tip = moved([0, 0], heading, 14);
  return [
    [[0, 0], tip],
    [moved(tip, heading + 2.4, 7), tip, moved(tip, heading - 2.4, 7)],
  ];
}
