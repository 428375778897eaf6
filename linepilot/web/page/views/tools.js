// The editor's buttons. Each hands a changed board to `change`.

import * as boards from "../board.js";
import { BRIDGE, EMPTY, END, HOLE, isCell, isEnd, markAt, START } from "../board.js";
import { byId, html, refill, svg } from "../dom.js";
import { endBadge } from "../draw-board.js";
import {
  around,
  between,
  centre,
  direction,
  moved,
  outline,
  same,
  sharedSide,
} from "../geometry.js";
import { pathData, stroke } from "../shapes.js";
import { words } from "../words.js";

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const ICON_LAYOUT = { origin: [0, 0], scale: [22, 22] };

export function markName(board, mark) {
  if (!isEnd(mark))
    return { [EMPTY]: words.empty, [HOLE]: words.hole, [BRIDGE]: words.bridge }[mark];
  if (board.game === "fill") return mark === START ? words.start : words.end;
  return board.game === "zip" ? words.number(mark) : words.endOf(mark);
}

export function showCellTools(board, cell, change) {
  const choice = (mark, ...face) =>
    html(
      "button",
      {
        "aria-label": markName(board, mark),
        "aria-pressed": Boolean(cell) && markAt(board, cell) === mark,
        disabled: cell ? undefined : "",
        onclick: () => change(boards.withMark(board, cell, mark)),
      },
      ...face,
    );
  const kinds = {
    link: [EMPTY, HOLE, BRIDGE],
    fill: [EMPTY, HOLE, START, END],
    zip: [EMPTY, HOLE],
  }[board.game];
  refill(
    byId("kinds"),
    kinds.map((mark) => choice(mark, markName(board, mark))),
  );
  refill(
    byId("marks"),
    offeredMarks(board).map(([mark, count]) =>
      choice(
        mark,
        icon(endBadge(board, mark, [0, 0], 29)),
        count && html("small", { title: words.endCount(count) }, String(count)),
      ),
    ),
  );
  byId("marks").hidden = board.game === "fill";
  refill(byId("borders"), borderButtons(board, cell, change));
}

export function showBoardTools(board, change) {
  refill(
    byId("games"),
    ["link", "fill", "zip"].map((game) =>
      html(
        "button",
        {
          "aria-pressed": board.game === game,
          onclick: () => change(boards.withGame(board, game)),
        },
        words[game],
      ),
    ),
  );
  refill(
    byId("sides"),
    Object.entries(words.sides).flatMap(([side, name]) => {
      const isLast = (["top", "bottom"].includes(side) ? board.marks : board.marks[0]).length === 1;
      const resize = (by) => () => change(boards.resized(board, side, by));
      return [
        html("span", {}, name),
        html(
          "button",
          {
            "aria-label": words.remove(name),
            disabled: isLast ? "" : undefined,
            onclick: resize(-1),
          },
          "−",
        ),
        html("button", { "aria-label": words.add(name), onclick: resize(1) }, "+"),
      ];
    }),
  );
  byId("cover-choice").hidden = board.game !== "link";
  byId("cover").checked = board.cover === true;
  byId("cover").onchange = () => change({ ...board, cover: byId("cover").checked || undefined });
}

/** The marks in use and the next new one, each with its number of ends if that is not a pair. */
function offeredMarks(board) {
  const used = board.marks.flat().filter(isEnd);
  if (board.game === "fill") return [];
  if (board.game === "zip")
    return Array.from({ length: used.length + 1 }, (_, index) => [String(index + 1)]);
  const counts = new Map();
  for (const mark of used.sort()) counts.set(mark, (counts.get(mark) ?? 0) + 1);
  const spare = [...LETTERS].find((letter) => !counts.has(letter));
  return [
    ...[...counts].map(([mark, count]) => [mark, count === 2 ? 0 : count]),
    ...(spare ? [[spare]] : []),
  ];
}

function borderButtons(board, selected, change) {
  const cell = selected ?? [0, 0];
  const small = { ...board, layout: ICON_LAYOUT };
  const centred = (points) =>
    points.map((at) => at.map((value, axis) => value - centre(small, cell)[axis]));
  const button = (kind, other, label, sign) =>
    html(
      "button",
      {
        "aria-label": label,
        title: label,
        "aria-pressed":
          Boolean(selected) &&
          boards.borders(board, kind).some((pair) => boards.joins(pair, cell, other)),
        disabled: selected && isCell(board, cell) && isCell(board, other) ? undefined : "",
        onclick: () => change(boards.withBorderToggled(board, kind, cell, other)),
      },
      icon(
        stroke(pathData([centred(outline(small, cell))], true), "currentColor", 1, {
          opacity: 0.5,
        }),
        sign,
      ),
    );
  const walls = around(cell, board.lattice).map((other) =>
    button(
      "walls",
      other,
      words.wallTo(other),
      stroke(pathData([centred(sharedSide(small, cell, other))]), "currentColor", 5),
    ),
  );
  const warps = (selected ? warpTargets(board, cell) : []).map((other) =>
    button(
      "warps",
      other,
      words.warpTo(other),
      arrow(direction(centre(small, other), centre(small, cell))),
    ),
  );
  return [
    html("span", {}, words.walls),
    ...walls,
    warps.length && html("span", {}, words.warps),
    ...warps,
  ];
}

/** The cells that a warp joins to this one and, from the board's rim, the cells straight across. */
function warpTargets(board, cell) {
  const joined = boards
    .borders(board, "warps")
    .filter((pair) => pair.some((end) => same(end, cell)))
    .flat();
  const across =
    board.game !== "link" || board.lattice !== "square"
      ? []
      : [0, 1].flatMap((axis) => {
          const line = boards
            .allCells(board)
            .filter((other) => other[axis] === cell[axis] && isCell(board, other));
          const rim = line.length > 2 ? [line[0], line.at(-1)] : [];
          return rim.some((end) => same(end, cell)) ? rim : [];
        });
  return [...across, ...joined].filter(
    (other, index, all) =>
      !same(other, cell) && all.findIndex((twin) => same(twin, other)) === index,
  );
}

const icon = (...shapes) => svg("svg", { viewBox: "-16 -16 32 32", "aria-hidden": true }, shapes);

function arrow(heading) {
  const tip = moved([0, 0], heading, 14);
  const head = [moved(tip, heading + 2.4, 7), tip, moved(tip, heading - 2.4, 7)];
  return stroke(pathData([[between([0, 0], tip, -0.1), tip], head]), "currentColor", 2.5);
}
