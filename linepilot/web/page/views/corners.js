// Marking where a board is, when the reader found none or put it in the wrong place.

import { byId, refill, svg } from "../dom.js";
import { screenshot, showOnStage } from "../draw-board.js";
import { ARROW_KEYS, distance, pointerAt } from "../geometry.js";
import { badge, pathData, rimmed, WHITE } from "../shapes.js";
import { words } from "../words.js";

export function showCorners(source, { read, back }) {
  const stage = byId("board");
  const size = [source.image.naturalWidth, source.image.naturalHeight];
  const unit = Math.sqrt(size[0] * size[1]) / 100; // of the handles, and of a step by keyboard
  const corners = [-0.3, 0.3].map((share) =>
    size.map((side) => side / 2 + share * Math.min(...size)),
  );
  const marks = svg("g", {});
  let taps = 0;

  const counts = () =>
    ["columns", "rows"].map((id) => (byId(id).checkValidity() ? byId(id).valueAsNumber : 1));

  function move(index, to) {
    corners[index] = to.map((value, axis) => Math.min(Math.max(value, 0), size[axis] - 1));
    render();
  }

  function handle(at, index) {
    const onkeydown = (event) => {
      const step = ARROW_KEYS[event.key];
      if (!step) return;
      event.preventDefault();
      move(index, [at[0] + step[1] * unit, at[1] + step[0] * unit]);
    };
    const attributes = {
      class: "corner",
      tabindex: 0,
      role: "application",
      "aria-label": words.corner(index + 1),
      onkeydown,
    };
    return svg("g", attributes, badge(at, 5 * unit, "#2f6bff", String(index + 1)));
  }

  function render() {
    refill(marks, [
      rimmed(pathData(gridLines(corners, counts())), WHITE, unit / 3),
      ...corners.map(handle),
    ]);
  }

  // The first two taps place a corner each, and later ones move the nearer. A mouse can also drag.
  const nearer = (at) => Number(distance(at, corners[1]) < distance(at, corners[0]));
  const place = (event) => {
    const at = pointerAt(event, stage);
    move(taps < 2 ? taps : nearer(at), at);
  };
  stage.onpointermove = (event) => event.pointerType === "mouse" && event.buttons && place(event);
  stage.onpointerup = (event) => {
    place(event);
    taps += 1;
  };
  byId("corners").oninput = render;
  byId("corners").onsubmit = (event) => {
    event.preventDefault();
    const [columns, rows] = counts();
    read([...corners.flat().map(Math.round), rows, columns]);
  };
  byId("leave-corners").onclick = back;
  showOnStage(
    [0, 0, ...size],
    { role: "group", "aria-label": words.board, tabindex: -1 },
    screenshot(source),
    marks,
  );
  render();
  stage.scrollIntoView({ block: "center" });
  stage.focus({ preventScroll: true });
}

/** The borders of the cells, so that a wrong count or corner is seen before it is sent. */
function gridLines([first, last], counts) {
  const steps = counts.map((count, axis) =>
    count > 1 ? Math.abs(last[axis] - first[axis]) / (count - 1) : 0,
  );
  const [xs, ys] = counts.map((count, axis) => {
    const step = steps[axis] || Math.max(...steps);
    return Array.from(
      { length: count + 1 },
      (_, i) => Math.min(first[axis], last[axis]) + (i - 0.5) * step,
    );
  });
  return [
    ...xs.map((x) => [
      [x, ys[0]],
      [x, ys.at(-1)],
    ]),
    ...ys.map((y) => [
      [xs[0], y],
      [xs.at(-1), y],
    ]),
  ];
}
