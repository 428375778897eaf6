// Which view comes next. A source is the user's file and, if it is a picture, its `image`.

import { fromReply, toPuzzle } from "./board.js";
import { byId } from "./dom.js";
import { clearNotice, notify } from "./notice.js";
import { loadImage } from "./save.js";
import { ask, Failure, isWaiting, post } from "./server.js";
import { showAnswer } from "./views/answer.js";
import { showCorners } from "./views/corners.js";
import { showEditor } from "./views/editor.js";
import { listenForPuzzles } from "./views/start.js";
import { translatePage, words } from "./words.js";

let shownImage; // its address is released when another picture takes its place
let lastView = "start"; // where the browser's Forward button returns to

translatePage();
listenForPuzzles((file) => attempt(() => open(file)));
history.replaceState(null, ""); // after a reload there is no puzzle to go back from
display("start");
byId("new").onclick = () => history.back();
window.onpopstate = ({ state }) => display(state ? lastView : "start");

/** A failure leaves the view as it was, so nothing that the user did is lost. */
async function attempt(action, rename = {}) {
  if (isWaiting()) return;
  try {
    await action();
  } catch (error) {
    const { kind, message, figure } =
      error instanceof Failure ? error : new Failure("fault", String(error));
    if (kind !== "cancelled")
      notify(rename[kind] ?? kind, { detail: message, figure, failure: true });
  }
}

async function open(promisedFile) {
  const file = await Promise.resolve(promisedFile).catch(() =>
    Promise.reject(new Failure("unreachable")),
  );
  const reply = await ask("read", file, words.reading);
  const isPicture = reply.reading || !reply.puzzle;
  const image = isPicture
    ? await loadImage(file).catch(() => post("convert", file, words.converting).then(loadImage))
    : null;
  if (shownImage) URL.revokeObjectURL(shownImage.src);
  shownImage = image;
  present({ file, image }, reply.puzzle ? [fromReply(reply)] : [], reply);
}

/** `boards` is every state of the board so far, for undo. */
function present(source, boards, { status, message, answer, reading }) {
  if (answer) {
    enter("answer");
    showAnswer(source, boards.at(-1), answer, { correct: () => correct(source, boards) });
    if (answer.empty) notify("cellsEmpty", { figure: answer.empty, detail: reading ? "" : message });
    else if (message && answer.hints.length) notify("remark", { detail: message });
    return;
  }
  (boards.length ? correct : markCorners)(source, boards);
  // A picture's messages give advice for the command line, unless its puzzle was corrected.
  const detail = status === "unsolvable" || (boards.length && !source.image) ? message : "";
  notify(reading?.covered ? "covered" : status, { detail });
}

function correct(source, boards) {
  async function solve() {
    const board = boards.at(-1);
    const correction = new Blob([JSON.stringify({ puzzle: toPuzzle(board), drawn: board.drawn })]);
    present(source, boards, await ask("solve", correction, words.solving));
  }
  enter("editor");
  showEditor(source, boards, {
    solve: () => attempt(solve, { badInput: "badCorrection" }),
    markCorners: () => markCorners(source, boards),
    edited: clearNotice,
  });
}

function markCorners(source, boards) {
  async function read(marked) {
    const reply = await ask(`read?marked=${marked}`, source.file, words.reading);
    if (!reply.puzzle) return notify(reply.status);
    present(source, [...boards, fromReply(reply)], reply);
  }
  enter("corners");
  showCorners(source, {
    read: (marked) => attempt(() => read(marked)),
    back: () => (boards.length ? correct(source, boards) : history.back()),
  });
}

function enter(view) {
  const stage = byId("board");
  for (const handler of ["onclick", "onkeydown", "onpointermove", "onpointerup"])
    stage[handler] = null;
  if (!history.state) history.pushState("puzzle", ""); // so that a phone's Back leads to the start
  display((lastView = view));
}

function display(view) {
  clearNotice();
  document.body.dataset.view = view;
  for (const id of ["start", "answer", "editor", "corners"]) byId(id).hidden = id !== view;
  (byId(view).querySelector(".controls") ?? byId(view)).prepend(byId("notice"));
  if (view === "start") byId("choose").focus({ preventScroll: true });
}
