const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
const cellName = ([row, column]) => `row ${row + 1}, column ${column + 1}`;

export default {
  language: "en",
  newPuzzle: "New puzzle",
  link: "Link",
  fill: "Fill",
  zip: "Zip",

  headline: "Stuck on a level?",
  introduction: "Give it a screenshot, and get one hint at a time.",
  choose: "Choose a screenshot",
  dropOrPaste: "or drop or paste one here",
  samples: "Try a sample",
  typeOne: "Type or paste a puzzle",
  typingHelp:
    "A dot is an empty cell and # a hole. Write each pair's letter twice, S for a start, or 1, 2, 3… for Zip.",
  privacy: "Pictures go only to the computer that runs Linepilot, and are not kept.",

  sending: "Sending…",
  reading: "Reading and solving…",
  solving: "Solving…",
  converting: "Converting the picture…",
  cancel: "Cancel",

  board: "The board",
  hint: "Hint",
  showAll: "Show all",
  hide: "Hide",
  correct: "Correct",
  savePicture: "Save picture",
  ready: "Solved. Nothing is shown until you ask.",
  alreadyWon: "This level is already finished.",
  everything: "That is the whole answer.",
  pathHint: (sign, cell, left) =>
    `Path ${sign} starts at ${cellName(cell)}. ${left ? `Paths left: ${left}.` : "It is the last."}`,
  stepsHint: (steps, cell) => `${count(steps, "more step")}, to ${cellName(cell)}.`,
  undoTo: (cells) =>
    cells.length > 1
      ? `${cells.length} of your lines go wrong. Undo each back to its red ring.`
      : `Your line goes wrong. Undo back to the red ring, at ${cellName(cells[0])}.`,

  cellIs: "The cell is",
  endsAndNumbers: "Ends and numbers",
  pickACell: "Tap a cell to change it.",
  selected: (cell, what, doubtful) =>
    `Row ${cell[0] + 1}, column ${cell[1] + 1}: ${what}${doubtful ? " (doubtful)" : ""}`,
  empty: "Empty",
  hole: "Hole",
  bridge: "Bridge",
  start: "Start",
  end: "End",
  endOf: (mark) => `End ${mark}`,
  number: (mark) => `Number ${mark}`,
  endCount: (number) => `It has ${count(number, "end")}`,
  walls: "Walls",
  warps: "Warp",
  wallTo: (cell) => `Wall towards ${cellName(cell)}`,
  warpTo: (cell) => `Warp to ${cellName(cell)}`,
  wholeBoard: "Rows, game and saving",
  game: "Game",
  sides: { top: "Top row", bottom: "Bottom row", left: "Left column", right: "Right column" },
  add: (side) => `Add ${side.toLowerCase()}`,
  remove: (side) => `Remove ${side.toLowerCase()}`,
  cover: "Every cell must be used",
  markAgain: "Mark the corners",
  savePuzzle: "Save as JSON",
  keys: "On the board, arrow keys move. Type a letter or a number, . for empty, # for a hole or + for a bridge. Enter solves.",
  undo: "Undo",
  solve: "Solve",

  markCorners: "Tap the middle of two opposite corner cells, then give the size.",
  corner: (number) => `Corner ${number}. Arrow keys move it.`,
  rows: "Rows",
  columns: "Columns",
  back: "Back",
  readBoard: "Read",

  notices: {
    "no-board": () => [
      "No board was found",
      "Mark it below, or use a screenshot of the whole level.",
    ],
    unsure: () => ["This may be misread", "Check the board, then solve."],
    covered: () => [
      "Something covers the board",
      "Take another screenshot, or fill in the marked cells.",
    ],
    unsolvable: () => ["This has no solution", "Look for a wrong cell, end or wall."],
    timeout: () => [
      "The search ran out of time",
      "Look for a wrong cell, or save the puzzle and run linepilot solve with a longer --timeout.",
    ],
    cellsEmpty: (number) => [
      `The answer leaves ${count(number, "cell")} empty`,
      "If your game wants them all used, look for a misread with Correct.",
    ],
    remark: () => ["Note", ""],
    badInput: () => ["That could not be read", ""], // the server's message names the fix
    badCorrection: () => [
      "The puzzle is not complete",
      "Each pair needs two ends. Zip needs each number once.",
    ],
    tooLarge: (megabytes) => [`The file is over ${megabytes} MB`, "Crop or shrink it."],
    busy: () => ["The server is busy", "Try again in a moment."],
    unreachable: () => [
      "Linepilot does not answer",
      "Check the network. If it was stopped, run linepilot serve again and open the new address.",
    ],
    restarted: () => [
      "This address is out of date",
      "Open the one that linepilot serve printed last.",
    ],
    fault: () => ["Something went wrong", "Try again, or try a smaller picture."],
  },
};
