// Steps through the game that page.py gives as `data`. shell.py defines that, and `t`.
const byId = (id) => document.getElementById(id);
const game = data;
const total = game.steps.length;
const LISTED = 200; // The list of moves shows this many at a time.
let shown = 0;
let listedFrom = null;

const mover = (ply) => (ply > 1 ? game.steps[ply - 2][1] : game.start.turn);
const moveText = (ply) => game.words[game.steps[ply - 1][0]];

function positionAt(ply) {
  const pieces = new Map(game.start.pieces.map(([cell, seat, suit]) => [cell, { seat, suit }]));
  const standings = [...game.start.standings];
  let turn = game.start.turn;
  let changed = [];
  for (const [, next, suit, cells, seats] of game.steps.slice(0, ply)) {
    for (const cell of cells) if (!pieces.delete(cell)) pieces.set(cell, { seat: turn, suit });
    for (let i = 0; i < seats.length; i += 2) standings[seats[i] - 1] = seats[i + 1];
    [turn, changed] = [next, cells];
  }
  return { pieces, turn, changed, standings: standings.map((word) => game.words[word]) };
}

function stamp(id, cell) {
  const copy = byId(id).cloneNode(true);
  const x = game.gutter + ((cell % game.columns) + 0.5) * game.cell;
  const y = game.gutter + (Math.floor(cell / game.columns) + 0.5) * game.cell;
  copy.removeAttribute("id");
  copy.setAttribute("class", id.split("-")[0]);
  copy.setAttribute("transform", `translate(${x} ${y})`);
  return copy;
}

function drawBoard({ pieces, changed, standings }) {
  const marks = changed.map((cell) => stamp("changed", cell));
  for (const [cell, { seat, suit }] of pieces) {
    marks.push(stamp(`piece-${seat}-${suit}`, cell));
    if (game.doomed.includes(standings[seat - 1])) marks.push(stamp("strike", cell));
  }
  byId("pieces").replaceChildren(...marks);
  for (const [selector, ply] of [[".at-start", 0], [".at-end", total]]) {
    for (const layer of document.querySelectorAll(selector)) layer.toggleAttribute("hidden", shown !== ply);
  }
}

function setCurrent(items, index) {
  items.forEach((item, i) => (i === index ? item.setAttribute("aria-current", "true") : item.removeAttribute("aria-current")));
}

function drawSeats({ turn, standings }) {
  const items = byId("seats").querySelectorAll("li");
  items.forEach((item, i) => (item.lastChild.textContent = standings[i]));
  setCurrent(items, turn - 1);
}

function moveItem(ply) {
  const [item, button, seat] = ["li", "button", "b"].map((tag) => document.createElement(tag));
  seat.textContent = mover(ply);
  seat.style.background = game.colours[mover(ply) - 1];
  button.append(`${ply}.`, seat, moveText(ply));
  button.onclick = () => show(ply);
  item.append(button);
  return item;
}

function drawMoves() {
  const list = byId("moves").querySelector("ol");
  const from = Math.floor(Math.max(shown - 1, 0) / LISTED) * LISTED + 1;
  if (from !== listedFrom) {
    list.replaceChildren(...Array.from({ length: Math.min(LISTED, total - from + 1) }, (_, i) => moveItem(from + i)));
    listedFrom = from;
  }
  const buttons = list.querySelectorAll("button");
  setCurrent(buttons, shown - from);
  list.scrollTop = shown ? buttons[shown - from].offsetTop - list.clientHeight / 2 : 0;
}

function show(ply) {
  shown = Math.min(Math.max(ply, 0), total);
  const position = positionAt(shown);
  drawBoard(position);
  drawSeats(position);
  drawMoves();
  const state = shown === total ? game.ending : game.toMove[position.turn - 1];
  byId("state").textContent = shown
    ? t("Move {number} of {total}: {who}, {move}. {state}", { number: shown, total, who: game.seats[mover(shown) - 1], move: moveText(shown), state })
    : state;
  byId("slider").value = shown;
  for (const id of ["first", "previous"]) byId(id).setAttribute("aria-disabled", shown === 0);
  for (const id of ["next", "last"]) byId(id).setAttribute("aria-disabled", shown === total);
  document.dispatchEvent(new Event("shown"));
}

const targets = { first: () => 0, previous: () => shown - 1, next: () => shown + 1, last: () => total };
const keys = { Home: "first", ArrowLeft: "previous", ArrowRight: "next", End: "last" };
if (total) {
  for (const [id, target] of Object.entries(targets)) byId(id).onclick = () => show(target());
  byId("slider").max = total;
  byId("slider").oninput = (event) => show(Number(event.target.value));
  document.addEventListener("keydown", (event) => {
    if (!(event.key in keys) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    show(targets[keys[event.key]]());
  });
  byId("controls").hidden = byId("moves").hidden = false;
}
show(0);
