// The server's drawing of a board, under a grid of buttons for the pointer, the keyboard and screen readers.
import { drawing } from "./controls.js";
import { h } from "./preact.js";
import { state, update } from "./state.js";
import { cellName, say, t } from "./words.js";

const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
// A cell is never drawn smaller than this, in pixels: a larger board scrolls.
const LEAST_CELL = 21;

const percent = (share) => `${100 * share}%`;

export const focusBoard = () => document.querySelector('.cell[tabindex="0"]')?.focus();

// Where the page is one column, a click far below the board changes it unseen.
export function showBoard() {
  const table = document.getElementById("table");
  if (table.getBoundingClientRect().top < 0) table.scrollIntoView();
}

function moveFocus(event, cell, { rows, columns }) {
  if (event.key === "Escape") return event.target.blur();
  if (!STEPS[event.key]) return;
  event.preventDefault();
  event.stopPropagation();
  const [row, column] = [Math.floor(cell / columns) + STEPS[event.key][0], (cell % columns) + STEPS[event.key][1]];
  if (row >= 0 && row < rows && column >= 0 && column < columns) document.getElementById(cellName(row * columns + column, columns)).focus();
}

// `describe` gives a cell's classes and the words that say the same. `popup` is {cell, content}.
export function Board({ view, markup, describe, onCell, popup, isBusy }) {
  const { layout, size: [width, height] } = view;
  const { rows, columns, cell: side, gutter } = layout;
  const cursor = Math.min(state.cursor ?? 0, rows * columns - 1);
  const cellButton = (cell) => {
    const [name, { classes, words }] = [cellName(cell, columns), describe(cell)];
    return h("button", {
      type: "button",
      role: "gridcell",
      id: name,
      class: ["cell", ...classes].filter(Boolean).join(" "),
      tabIndex: cell === cursor ? 0 : -1,
      "aria-label": [name, say(view.pieces[cell]), view.blocked.includes(cell) && t("blocked cell"), ...words].filter(Boolean).join(", "),
      title: words.filter(Boolean).join(", ") || undefined,
      onClick: () => onCell(cell),
      // A click leaves the arrow keys to the record.
      onMouseDown: (event) => (event.preventDefault(), document.activeElement.blur()),
      onFocus: () => update({ cursor: cell }),
      onKeyDown: (event) => moveFocus(event, cell, layout),
    });
  };
  const box = { left: percent(gutter / width), top: percent(gutter / height), width: percent((columns * side) / width), height: percent((rows * side) / height) };
  const grid = Array.from({ length: rows }, (_, row) =>
    h("div", { role: "row" }, Array.from({ length: columns }, (_, column) => cellButton(row * columns + column))),
  );
  const frame = { "--ratio": width / height, minWidth: `${(width * LEAST_CELL) / side}px`, "--most": `${width * 2.6}px` };
  return h(
    "div",
    { class: "paper" },
    h(
      "div",
      { id: "board", style: frame, "aria-busy": Boolean(isBusy) },
      drawing(say(markup ?? view.board)),
      h("div", { class: "cells", role: "grid", "aria-label": t("The board"), style: box }, grid),
      popup && h("div", { class: "popup", style: beside(popup.cell, view) }, popup.content),
    ),
  );
}

// Below a cell or above it, and shifted so as to stay on the board.
function beside(cell, { layout: { rows, columns, cell: side, gutter }, size: [width, height] }) {
  const row = Math.floor(cell / columns);
  const across = (gutter + ((cell % columns) + 0.5) * side) / width;
  const isAbove = row >= rows / 2;
  const down = (gutter + (row + !isAbove) * side) / height;
  return { left: percent(across), top: percent(down), transform: `translate(${percent(-across)}, ${isAbove ? "-100%" : 0})` };
}
