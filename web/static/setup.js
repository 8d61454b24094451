// The tab for setting up: a board to put pieces on, the seats' states, and the puzzle that they make.
import { Board } from "./board.js";
import { button, check, disc, drawing, labelled, select, toggled } from "./controls.js";
import { STATUSES, draftCheck, draftGame, draftView, edit, showDraft, startOver } from "./draft.js";
import { Faults } from "./faults.js";
import { open } from "./play.js";
import { WhoPlays } from "./players.js";
import { h } from "./preact.js";
import { Answer, QuestionFields, asked, enteredQuestion, pose } from "./question.js";
import { reveal } from "./reveal.js";
import { BoardKey, Rules } from "./seats.js";
import { Preset, Settings } from "./settings.js";
import { Drafts } from "./shelf.js";
import { state, update } from "./state.js";
import { forgetDraftInUse } from "./storage.js";
import { ROOT } from "./tree.js";
import { cellName, inContext, remarkText, say, sentence, suitName, t } from "./words.js";

const STATUS_NAMES = {
  doomed: inContext("status", "doomed"),
  revived: inContext("status", "revived"),
  gone: inContext("status", "gone"),
  spent: inContext("status", "spent"),
};

// The piece that a click puts down, or null for the eraser and for the tool that blocks cells.
function brush({ seats, suits }) {
  const { seat, suit } = state.brush ?? { seat: 1 };
  return seat ? { seat: Math.min(seat, seats.length), suit: suits.includes(suit) ? suit : suits[0] } : null;
}

const isBlocking = () => Boolean(state.brush?.blocks);

function paint(cell) {
  const view = draftView();
  const [name, piece] = [cellName(cell, view.layout.columns), brush(view)];
  const { [name]: old, ...pieces } = state.draft.pieces;
  const { rules } = state.draft;
  const blocked = rules.blocked.filter((other) => other !== name);
  const isSame = old && !old.isMisfit && piece && old.seat === piece.seat && (!piece.suit || old.suit === piece.suit);
  if (piece && !isSame) pieces[name] = piece;
  if (isBlocking() && !rules.blocked.includes(name)) blocked.push(name);
  edit({ pieces, rules: { ...rules, blocked } });
}

function Palette({ view }) {
  const held = brush(view);
  const tool = (id, content, label, isHeld, next) =>
    button(content, () => update({ brush: { ...held, ...next } }), { id, title: label, "aria-label": label, "aria-pressed": isHeld });
  const token = (seat, suit) => drawing(say(view.tokens)[seat - 1][Math.max(view.suits.indexOf(suit), 0)]);
  const seat = held?.seat ?? 1;
  return h("div", { id: "palette", role: "group", "aria-label": t("The piece to put down") },
    h("div", { class: "row" },
      view.seats.map((each) => tool(`brush-${each.seat}`, token(each.seat, held?.suit), say(each.name), held?.seat === each.seat, { seat: each.seat })),
      tool("eraser", "⌫", t("Eraser"), !held && !isBlocking(), { seat: 0 }),
      tool("blocker", h("i"), t("Block a cell, or free it"), isBlocking(), { seat: 0, blocks: true })),
    h("div", { class: "row" }, view.suits.map((suit) => tool(`brush-${suit}`, token(seat, suit), suitName(suit), held?.suit === suit, { seat, suit }))));
}

export function DraftTable() {
  const [view, { faults, notices = [] }] = [draftView(), state.checked];
  const faulty = new Set(faults.flatMap(({ cells }) => cells));
  const describe = (cell) => {
    const isFaulty = faulty.has(cellName(cell, view.layout.columns));
    return { classes: ["paintable", isFaulty && "cause"], words: [isFaulty && t("at fault")] };
  };
  return [
    h(Board, { view, describe, onCell: paint, isBusy: !draftCheck() }),
    h(Palette, { view }),
    h(Faults, { faults, notices }),
  ];
}

export function DraftSeats() {
  const [view, { draft }] = [draftView(), state];
  const turn = draft.turn ?? (state.checked.game && view.turn);
  const setStreak = (seat) => (count) => edit({ streak: view.seats.map((other) => (other.seat === seat ? count : (draft.streak[other.seat - 1] ?? 0))) });
  const row = ({ seat, name }) => h("tr", null,
    h("th", { scope: "row" }, disc(seat, view)),
    h("td", null, h("input", { type: "radio", name: "turn", id: `turn-${seat}`, checked: turn === seat, "aria-label": t("{who} to move", { who: say(name) }), onChange: () => edit({ turn: seat }) })),
    STATUSES.map((status) => h("td", null, check(null, draft[status].includes(seat), () => edit({ [status]: toggled(draft[status], seat) }), { id: `${status}-${seat}`, "aria-label": `${say(name)} ${t(STATUS_NAMES[status])}` }))),
    h("td", null, select(draft.streak[seat - 1] ?? 0, Array.from({ length: (draft.rules.raid_after || 0) + 1 }, (_, n) => [n, n]), setStreak(seat), { id: `streak-${seat}`, "aria-label": `${say(name)} ${t(inContext("status", "streak"))}` })));
  const headings = [t("to move"), ...STATUSES.map((status) => t(STATUS_NAMES[status])), t(inContext("status", "streak"))];
  return [
    h("h2", null, t(inContext("heading", "Seats"))),
    h("table", { id: "statuses" }, h("thead", null, h("tr", null, h("td"), headings.map((heading) => h("th", { scope: "col" }, heading)))), h("tbody", null, view.seats.map(row))),
    h(BoardKey, { view }),
    h(Rules, { view }),
  ];
}

function begin() {
  const game = { ...draftGame(draftCheck().game, enteredQuestion(draftView())), edits: 1 };
  forgetDraftInUse(); // the game holds all of it
  open(game, { tab: "analysis", flowing: true });
  reveal("app");
}

// The draft stays, so looking at its solution makes no game worth keeping.
function showLine(variation, step) {
  const { answer, draft } = state;
  const preview = { plies: variation.plies, step, source: variation, cells: variation.cells };
  const game = draftGame(draftCheck().game, enteredQuestion(draftView()));
  open(game, { tab: "ask", draft: { ...draft, isEdited: true }, answer: { ...answer, node: ROOT }, preview });
  reveal("board");
}

// No verdict depends on these.
function Remarks() {
  const { remarks } = state.draft;
  const field = (key, label) => {
    const onInput = ({ target }) => edit({ remarks: { ...remarks, [key]: target.value || null } }, state.answer);
    return labelled(label, h("input", { id: `set-${key}`, value: remarkText(remarks[key] ?? ""), placeholder: t("optional"), onInput }));
  };
  return h("div", { class: "fields" }, field("id", t("Id")), field("note", t("Note")));
}

// What came with a file's faulty diagram, and has no field.
function FromFile() {
  const { file } = state.draft;
  return h("div", { id: "from-file", class: "notice" },
    h("p", null, t("The file's position could not be played as it stood, so it is here to be mended.")),
    file.notices.map((words) => h("p", null, sentence(words))),
    file.record && [
      h("p", null, t("Its moves are kept, and will be played from the mended position.")),
      button(t("Leave the moves out"), () => edit({ file: { ...file, record: null } }), { id: "drop-moves" }),
    ]);
}

export function Setup() {
  const [view, { answer }, game] = [draftView(), state, draftCheck()?.game];
  const { file, pieces } = state.draft;
  const puzzle = game && !file?.record && { keys: game.keys, moves: [], question: asked(view) };
  const isAnswered = answer?.name === "verify" && JSON.stringify(answer.body) === JSON.stringify(puzzle);
  return [
    file && h(FromFile),
    h("div", { id: "new-game" },
      h(Preset),
      h(WhoPlays, { view }),
      h("div", { class: "row" },
        button(Object.keys(pieces).length ? t("Play from here") : t("Start the game"), begin, { id: "begin", class: "primary", disabled: !game }),
        button(t("Empty the board"), () => startOver(), { id: "empty" }),
        button(t("Copy the game's position"), () => showDraft(null), { id: "copy-position" }))),
    h(Settings),
    h("h2", null, t("As a puzzle")),
    h(QuestionFields, { view }),
    h(Remarks),
    h("div", { class: "row" }, button(t("Verify"), () => pose("verify", puzzle, { before: [] }), { id: "verify", disabled: !puzzle })),
    file?.record && h("p", { class: "hint" }, t("To verify the position after the file's moves, play from here and use Ask.")),
    isAnswered && h(Answer, { onStep: showLine }),
    h(Drafts),
  ];
}
