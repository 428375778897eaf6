// A solved puzzle, revealed hint by hint.

import { byId } from "../dom.js";
import { answerLayer } from "../draw-answer.js";
import { boardBox, plainBoard, screenshot, showOnStage } from "../draw-board.js";
import { savePicture } from "../save.js";
import { words } from "../words.js";

const SIGNS = [..."●▲■◆★▼○△□◇☆▽×+=÷"];

export function showAnswer(source, board, answer, { correct }) {
  const { wrong } = answer;
  const [done, hints] = withSigns(source, answer);
  let shown = 0;

  /** Nothing at all is drawn until the first hint, not even what the player has got wrong. */
  const overlay = (fresh) =>
    shown > 0 && answerLayer(board, [...done, ...hints.slice(0, shown)], fresh, wrong);

  function reveal(count) {
    const fresh = Math.max(0, count - shown);
    shown = count;
    const ground = source.image ? screenshot(source) : plainBoard(board);
    showOnStage(
      boardBox(board),
      { role: "img", "aria-label": words.board, tabindex: -1 },
      ground,
      overlay(fresh),
    );
    byId("progress").textContent = describe(hints, wrong, shown, fresh);
    // Not `disabled`, which would drop the keyboard's focus.
    byId("hint").setAttribute("aria-disabled", shown === hints.length);
    byId("show-all").setAttribute("aria-disabled", hints.length === 0);
    byId("show-all").textContent = shown && shown === hints.length ? words.hide : words.showAll;
  }

  byId("summary").textContent =
    `${words[board.game]} ${board.marks[0].length} × ${board.marks.length}`;
  byId("file-name").textContent = source.file.name ?? "";
  byId("hint").onclick = () => shown < hints.length && reveal(shown + 1);
  byId("show-all").onclick = () => reveal(shown < hints.length ? hints.length : 0);
  byId("correct").onclick = correct;
  byId("save-picture").onclick = () =>
    savePicture(
      source,
      boardBox(board),
      [!source.image && plainBoard(board), overlay(0)],
      shown < hints.length ? "hint" : "solved",
    );
  reveal(0);
  byId("hint").focus({ preventScroll: true });
}

/** Over a screenshot, paths get shapes: letters could contradict the game's own. */
function withSigns(source, { done, hints }) {
  const marks = [...done, ...hints].map(({ mark }) => mark).sort();
  const sign = (mark) => (source.image ? SIGNS[marks.indexOf(mark) % SIGNS.length] : mark);
  const signed = (piece) => ({ ...piece, sign: piece.mark && sign(piece.mark) });
  return [done.map(signed), hints.map(signed)];
}

function describe(hints, wrong, shown, fresh) {
  if (!hints.length) return words.alreadyWon;
  if (!shown) return words.ready;
  if (wrong.length && shown === fresh) return words.undoTo(wrong.map(([cell]) => cell));
  if (fresh > 1) return words.everything;
  const { sign, cells } = hints[shown - 1];
  return sign
    ? words.pathHint(sign, cells[0], hints.length - shown)
    : words.stepsHint(cells.length - 1, cells.at(-1));
}
