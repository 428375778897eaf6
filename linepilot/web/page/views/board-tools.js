// The editor's buttons for the whole board. Each hands a changed board to `change`.

import { resized, withGame } from "../board.js";
import { byId, html, refill } from "../dom.js";
import { words } from "../words.js";

export function showBoardTools(board, change) {
  function gameButton(game) {
    const onclick = () => change(withGame(board, game));
    return html("button", { "aria-pressed": board.game === game, onclick }, words[game]);
  }

  function sideButtons([side, name]) {
    const lines = ["top", "bottom"].includes(side) ? board.marks : board.marks[0];
    const disabled = lines.length === 1 ? "" : undefined;
    const resize = (by) => () => change(resized(board, side, by));
    return [
      html("span", {}, name),
      html("button", { "aria-label": words.remove(name), disabled, onclick: resize(-1) }, "−"),
      html("button", { "aria-label": words.add(name), onclick: resize(1) }, "+"),
    ];
  }

  refill(byId("games"), ["link", "fill", "zip"].map(gameButton));
  refill(byId("sides"), Object.entries(words.sides).flatMap(sideButtons));
  byId("cover-choice").hidden = board.game !== "link";
  byId("cover").checked = board.cover === true;
  byId("cover").onchange = () => change({ ...board, cover: byId("cover").checked || undefined });
}
