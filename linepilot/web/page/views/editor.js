// Correcting a board: select a cell, then say what it is. A thumb could not hit a wall itself.

import {
  allCells,
  BRIDGE,
  EMPTY,
  END,
  HOLE,
  isEnd,
  markAt,
  START,
  toPuzzle,
  withMark,
} from "../board.js";
import { byId } from "../dom.js";
import {
  boardBox,
  doubts,
  plainBoard,
  reading,
  screenshot,
  selection,
  showOnStage,
} from "../draw-board.js";
import { ARROW_KEYS, centre, distance, pointerAt, same } from "../geometry.js";
import { savePuzzle } from "../save.js";
import { words } from "../words.js";
import { showBoardTools } from "./board-tools.js";
import { markName, showCellTools } from "./cell-tools.js";

/** `history` ends with the board to show. It is the caller's, so that undo outlasts a solve. */
export function showEditor(source, history, { solve, markCorners, edited }) {
  const stage = byId("board");
  const board = () => history.at(-1);
  let cell = board().doubtful[0];
  let digits = ""; // typed in a row on this cell, so that 1 then 2 is 12

  function render() {
    if (cell && !markAt(board(), cell)) cell = undefined;
    const ground = source.image ? [screenshot(source), reading(board())] : [plainBoard(board())];
    const roles = {
      role: "application",
      "aria-label": `${words.board}. ${words.keys}`,
      tabindex: 0,
    };
    showOnStage(
      boardBox(board()),
      roles,
      ...ground,
      doubts(board()),
      cell && selection(board(), cell),
    );
    const doubtful = cell && board().doubtful.some((other) => same(other, cell));
    byId("selection").textContent = cell
      ? words.selected(cell, markName(board(), markAt(board(), cell)), doubtful)
      : words.pickACell;
    byId("undo").setAttribute("aria-disabled", history.length === 1);
    showCellTools(board(), cell, change);
    showBoardTools(board(), change);
  }

  function change(next) {
    history.push(next);
    edited();
    render();
  }

  function undo() {
    if (history.length > 1) history.pop();
    digits = "";
    render();
  }

  function select(next) {
    [cell, digits] = [next, ""];
    render();
    // On a phone, a notice or the whole board's buttons may have pushed the cell's out of view.
    byId("selection").scrollIntoView();
  }

  function type(key) {
    if (board().game === "zip" && /^\d$/.test(key)) {
      if (digits) history.pop(); // the first digit alone was not meant
      digits = digits || key !== "0" ? digits + key : "";
      change(withMark(board(), cell, digits || EMPTY));
    } else if (typedMark(board(), key)) {
      digits = "";
      change(withMark(board(), cell, typedMark(board(), key)));
    }
  }

  stage.onclick = (event) => {
    const at = pointerAt(event, stage);
    const gap = (other) => distance(at, centre(board(), other));
    select(allCells(board()).reduce((best, other) => (gap(other) < gap(best) ? other : best)));
  };
  stage.onkeydown = (event) => {
    const step = ARROW_KEYS[event.key];
    if (step) {
      event.preventDefault();
      const next = cell ? [cell[0] + step[0], cell[1] + step[1]] : [0, 0];
      if (markAt(board(), next)) select(next);
    } else if (event.key === "Enter") {
      event.preventDefault();
      solve();
    } else if (cell && !event.ctrlKey && !event.metaKey) type(event.key);
  };
  document.onkeydown = ({ ctrlKey, metaKey, key }) => {
    if ((ctrlKey || metaKey) && key === "z" && !byId("editor").hidden) undo();
  };
  byId("whole-board").open = false;
  byId("whole-board").ontoggle = ({ target }) => target.open && target.scrollIntoView();
  byId("undo").onclick = undo;
  byId("solve").onclick = solve;
  byId("save-puzzle").onclick = () => savePuzzle(source, toPuzzle(board()));
  byId("mark-again").onclick = markCorners;
  byId("mark-again").hidden = !source.image;
  render();
  byId("selection").parentElement.scrollTop = 0;
  stage.focus({ preventScroll: true });
}

function typedMark(board, key) {
  if (["Backspace", "Delete"].includes(key)) return EMPTY;
  if ([EMPTY, HOLE, BRIDGE].includes(key)) return key;
  if (board.game === "fill") return [START, END].find((mark) => mark === key.toUpperCase());
  if (board.game !== "link" || !/^[\p{L}\d]$/u.test(key)) return undefined;
  return board.marks.flat().filter(isEnd).includes(key) ? key : [...key.toUpperCase()][0];
}
