// Plays the puzzles that booklet_data.py gives as `data`. It knows no rules: it looks each move up.
// shell.py defines `data` and `t`.
const { words } = data;
const PAUSE = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 350; // between the defence's moves
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

function make(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

function button(text, onclick) {
  return Object.assign(make("button", "", text), { type: "button", onclick });
}

function flag(element, name, on) {
  if (on) element.setAttribute(name, "true");
  else element.removeAttribute(name);
}

class Table {
  constructor(card, puzzle) {
    Object.assign(this, { card, puzzle, path: [], picked: [], shown: 0 });
    const svg = card.querySelector("svg");
    this.pieces = svg.appendChild(document.createElementNS(svg.namespaceURI, "g"));
    this.pieces.setAttribute("class", "on-screen");
    this.seats = card.querySelector(".seats").cloneNode(true);
    this.seats.className = "seats";
    this.says = make("p", "says");
    this.says.setAttribute("role", "status");
    this.choices = make("div", "choices");
    this.record = make("ol", "record");
    this.controls = {
      back: button(t("Take back"), () => this.go(this.path.slice(0, -1))),
      restart: button(t("Start again"), () => this.go([])),
      show: button(t("Show move"), () => this.showMove()),
    };
    const controls = make("div", "controls", ...Object.values(this.controls));
    svg.after(this.layCells(svg.viewBox.baseVal));
    card.querySelector(".board").after(make("div", "on-screen", this.choices, this.says, controls, this.seats, this.record));
    card.classList.add("played");
    this.go([]);
  }

  // A button over each cell. One of them is in the tab order, and the arrow keys move on from it.
  layCells({ width, height }) {
    const { rows, columns } = this.puzzle;
    this.cells = Array.from({ length: rows * columns }, (_, cell) => button("", () => this.pick(cell)));
    const grid = make("div", "cells on-screen", ...this.cells);
    const share = (part, whole) => `${(100 * part) / whole}%`;
    Object.assign(grid.style, {
      left: share(data.gutter, width), width: share(columns * data.cell, width),
      top: share(data.gutter, height), height: share(rows * data.cell, height),
      gridTemplate: `repeat(${rows}, 1fr) / repeat(${columns}, 1fr)`,
    });
    const enter = (target) => this.cells.forEach((cell) => (cell.tabIndex = cell === target ? 0 : -1));
    enter(this.cells[0]);
    grid.addEventListener("focusin", (event) => enter(event.target));
    grid.addEventListener("keydown", (event) => {
      if (!(event.key in ARROWS) || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      const [row, column] = this.place(this.cells.indexOf(event.target)).map((at, i) => at + ARROWS[event.key][i]);
      if (column >= 0 && column < columns) this.cells[row * columns + column]?.focus();
    });
    return grid;
  }

  place(cell) {
    return [Math.floor(cell / this.puzzle.columns), cell % this.puzzle.columns];
  }

  // The turn that the reader is at, or nothing after a last move.
  get turn() {
    return this.puzzle.turns[this.path.length ? this.path.at(-1).next : 0];
  }

  get steps() {
    return this.path.flatMap((branch) => branch.steps);
  }

  // Stand after these branches, with so many of their steps shown. The others follow one by one.
  go(path, shown = Infinity) {
    clearTimeout(this.timer);
    Object.assign(this, { path, picked: [] });
    this.shown = Math.min(PAUSE ? shown : Infinity, this.steps.length);
    if (this.shown < this.steps.length) this.timer = setTimeout(() => this.go(path, shown + 1), PAUSE);
    this.draw();
  }

  play(branch) {
    this.go([...this.path, branch], this.steps.length + 1);
  }

  showMove() {
    if (!this.turn && this.path.at(-1).state !== "solved") this.path.pop();
    if (this.turn) this.play(this.turn.branches[this.turn.best]);
  }

  // The moves that the cells picked so far belong to.
  get candidates() {
    return (this.turn?.branches ?? []).filter((branch) => this.picked.every((cell) => branch.cells.includes(cell)));
  }

  pick(cell) {
    if (this.shown < this.steps.length) return this.go(this.path);
    if (!this.turn) return;
    const size = this.turn.branches[0].cells.length;
    if (!this.turn.branches.some((branch) => branch.cells.includes(cell))) return this.draw(t("There is no legal move on that cell."));
    const others = this.picked.filter((other) => other !== cell);
    this.picked = others.length < this.picked.length ? others : [...(size > 1 ? others : []), cell];
    if (this.picked.length < size) return this.draw(this.picked.length ? t("Pick the other pieces to raid.") : "");
    if (this.candidates.length === 1) return this.play(this.candidates[0]);
    this.draw(t("Choose the move."));
    this.choices.firstChild.focus();
  }

  draw(notice = "") {
    const steps = this.steps.slice(0, this.shown);
    const settled = this.shown === this.steps.length;
    const [last, turn] = settled ? [this.path.at(-1), this.turn] : [];
    const [board, standings] = [new Map(), new Map()];
    for (const [cells, seats] of [this.puzzle.start, ...steps.map((step) => step.slice(2))]) {
      for (const [cell, piece, crossed] of cells) board.set(cell, piece ? [words[piece], ...(crossed ? ["strike"] : [])] : []);
      for (const [seat, standing] of seats) standings.set(seat, words[standing]);
    }
    const fresh = steps.slice(this.steps.length - (this.path.at(-1)?.steps.length ?? 0));
    this.drawBoard(board, turn, new Set(fresh.flatMap((step) => step[2].map(([cell]) => cell))), last?.line ?? []);
    [...this.seats.children].forEach((item, i) => {
      item.lastChild.textContent = standings.get(i + 1);
      flag(item, "aria-current", turn?.seat === i + 1);
    });
    const badge = (seat) => this.seats.children[seat - 1].firstChild.cloneNode(true);
    this.record.replaceChildren(...steps.map(([seat, move]) => make("li", "", badge(seat), words[move])));
    this.card.dataset.state = last?.state ?? "open";
    this.says.textContent = notice || [words[last?.says], words[turn?.prompt]].join(" ").trim();
    const whole = turn ? this.candidates.filter((branch) => branch.cells.length === this.picked.length) : [];
    this.choices.replaceChildren(...whole.map((branch) => button(words[branch.steps[0][1]], () => this.choose(branch))));
    flag(this.controls.back, "aria-disabled", !this.path.length);
    flag(this.controls.restart, "aria-disabled", !this.path.length);
    flag(this.controls.show, "aria-disabled", last?.state === "solved");
  }

  choose(branch) {
    this.cells[branch.cells[0] ?? 0].focus();
    this.play(branch);
  }

  drawBoard(board, turn, changed, line) {
    const stamp = (pattern, cell) => {
      const use = document.createElementNS(this.pieces.namespaceURI, "use");
      const [y, x] = this.place(cell).map((at) => data.gutter + (at + 0.5) * data.cell);
      for (const [name, value] of Object.entries({ href: `#${pattern}`, x, y })) use.setAttribute(name, value);
      return use;
    };
    const marks = [...board].flatMap(([cell, patterns]) => patterns.map((pattern) => stamp(pattern, cell)));
    this.pieces.replaceChildren(...marks, ...line.map((cell) => stamp("ring", cell)));
    const legal = new Set(turn?.branches.flatMap((branch) => branch.cells));
    this.cells.forEach((element, cell) => {
      const [row, column] = this.place(cell);
      const piece = board.get(cell)?.[0]?.replace("piece-", " ") ?? "";
      const blocked = this.puzzle.blocked.includes(cell) ? ` ${t("blocked cell")}` : "";
      element.setAttribute("aria-label", `r${row + 1}c${column + 1}${piece}${blocked}`);
      element.classList.toggle("legal", legal.has(cell));
      element.classList.toggle("taken", piece !== "");
      element.classList.toggle("changed", changed.has(cell));
      flag(element, "aria-pressed", this.picked.includes(cell));
    });
  }
}

document.querySelectorAll("article").forEach((card, i) => data.puzzles[i].turns.length && new Table(card, data.puzzles[i]));
