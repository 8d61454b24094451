// The game's board: what a click on a cell does, and the line under it that says what is due.
import { shownAnalysis } from "./analysis.js";
import { Board, focusBoard } from "./board.js";
import { button, disc, drawing, focusOnce, spinner, toggled } from "./controls.js";
import { change } from "./news.js";
import { awaitsPerson, computerToMove, goOn, isAutomatic, isForced, isFresh, isHeld, line, place, play } from "./play.js";
import { h } from "./preact.js";
import { isAdvised, isTried } from "./retry.js";
import { call } from "./server.js";
import { attempt, state, update } from "./state.js";
import { cellName, inContext, items, moveName, say, sentence, suitName, t } from "./words.js";

async function explain(cell) {
  const of = place();
  const why = await call("why", { ...line(), cell });
  if (of === place()) update({ why: { ...why, cell } });
}

function onCell(cell) {
  if (!awaitsPerson()) return;
  const { offers, due, suits, warning } = state.view;
  const [moves, wasPicked] = [offers[cell], state.picked === cell];
  update({ picked: null, why: null, marked: null, error: null, byKeys: document.activeElement.matches(".cell") });
  if (!moves) return attempt(explain(cell));
  if (due === "raid") return update({ raiding: toggled(state.raiding, cell).slice(-state.view.raid) });
  if (warning) return update({ picked: wasPicked ? null : cell });
  if (due === "back" || !suits.length) return play(moves[0]);
  if (wasPicked) return;
  update({ picked: cell });
  if (moves.includes(null)) attempt(explain(cell));
}

function describe(cell, isOpen, analysis) {
  const { view, why, raiding, marked, preview } = state;
  const isOffered = isOpen && cell in view.offers;
  const isChosen = raiding?.includes(cell) || state.picked === cell || isTried(cell);
  const [changeClass, changeWords] = change(cell);
  const isCause = why?.cells.includes(cell) || marked?.includes(cell);
  const offer = { place: t(inContext("cell", "legal")), back: t("can be taken back"), raid: t("can be raided") }[view.due];
  return {
    classes: [
      isOffered && (view.pieces[cell] ? "liftable" : analysis?.tiled.includes(cell) ? "ranked" : "legal"),
      isChosen && "chosen",
      isCause && "cause",
      why?.cell === cell && !isChosen && "asked",
      view.last.includes(cell) && "last",
      changeClass,
      (preview?.cells?.includes(cell) || isAdvised(cell)) && "aim",
    ],
    words: [changeWords, isOffered && offer, isChosen && t("chosen"), isOffered && say(analysis?.cells[cell])],
  };
}

function SuitChoice() {
  const { view, picked, byKeys } = state;
  const moves = view.offers[picked];
  const close = (move) => {
    update({ picked: null, why: null });
    if (move) play(move);
    if (byKeys) focusBoard();
  };
  const onKeyDown = (event) => {
    const move = moves[view.suits.findIndex((suit) => state.vocabulary.suits[suit].letter === event.key)];
    const next = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const open = [...event.currentTarget.querySelectorAll("button:enabled")];
    if (next) open.at((open.indexOf(event.target) + next) % open.length).focus();
    else if (move || event.key === "Escape") close(move);
    event.stopPropagation();
  };
  const option = (suit, kind) =>
    button([drawing(say(view.tokens)[view.turn - 1][kind]), suitName(suit)], () => close(moves[kind]), {
      key: `${picked} ${suit}`,
      disabled: !moves[kind],
      "data-suit": suit,
      title: t("Key: {letter}", { letter: state.vocabulary.suits[suit].letter }),
      ref: kind === moves.findIndex(Boolean) ? focusOnce : undefined,
    });
  return h("div", { class: "suits", role: "group", "aria-label": t("Choose a suit"), onKeyDown }, view.suits.map(option));
}

function Due() {
  const { view, raiding, picked } = state;
  if (!isFresh() || !view.due) return null;
  if (isHeld()) return button(t("Go on"), goOn, { id: "go-on", class: "primary" });
  if (isAutomatic()) return [computerToMove() && spinner(t("thinking")), button(t("Pause"), () => update({ flowing: false }), { id: "pause" })];
  if (isForced(view)) return button(t("Play “{move}”", { move: moveName(view.due) }), () => play(view.due), { id: "forced", class: "primary" });
  if (computerToMove() && !state.preview && !state.game.nodes[state.game.at].children.length) {
    return button(t("Let the computer move"), goOn, { id: "resume", class: "primary" });
  }
  if (view.warning && view.offers[picked]) {
    return button(t("Take it back, and leave the game"), () => play(view.offers[picked][0]), { id: "leave", class: "primary", ref: focusOnce });
  }
  if (view.due === "back") return h("span", null, t("No cell is open: take a piece back."));
  if (view.due !== "raid") return null;
  const cells = raiding.toSorted((a, b) => a - b).map((cell) => cellName(cell, view.layout.columns));
  return [
    h("span", null, t("Choose the pieces to raid: {count} of {total}.", { count: cells.length, total: view.raid })),
    button(t("Raid"), () => play(`raid:${cells.join("+")}`), { id: "raid", class: "primary", disabled: cells.length < view.raid }),
  ];
}

export function Why() {
  const { why, view } = state;
  if (!why?.causes.length) return h("div", { id: "why", role: "status" });
  const cause = ({ words, suits }) => h("li", null, suits.length ? t("{suits}: {cause}.", { suits: items(suits.map(suitName)), cause: say(words) }) : sentence(words));
  return h("div", { id: "why", role: "status", class: "card" }, h("b", null, cellName(why.cell, view.layout.columns)), h("ul", null, why.causes.map(cause)));
}

export function Table() {
  const { view, picked } = state;
  const [isOpen, analysis] = [awaitsPerson(), shownAnalysis()];
  const popup = isOpen && view.due === "place" && view.offers[picked] && { cell: picked, content: h(SuitChoice) };
  return [
    h(Board, { view, markup: analysis?.board, describe: (cell) => describe(cell, isOpen, analysis), onCell, popup, isBusy: !isFresh() }),
    h("div", { id: "due" }, (view.due || view.winner) && disc(view.winner ?? view.turn), h("strong", { id: "state", role: "status" }, say(view.state)), h(Due)),
  ];
}
