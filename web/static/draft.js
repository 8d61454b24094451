// A position, a rule set and a question that are being set up by hand. The server says what is wrong with them.
// A draft with edits is on the shelf, so whatever would wipe one begins another instead.
import { isEditing, line } from "./play.js";
import { reveal } from "./reveal.js";
import { call } from "./server.js";
import { state, update, watch } from "./state.js";
import { conditionIn, newGame, questionIn } from "./tree.js";
import { unnamed } from "./words.js";

export const STATUSES = ["doomed", "revived", "gone", "spent"];
// No board is built for numbers past this: the server refuses them anyway.
const LONGEST_SIDE = 99;

// What was verified is no longer true of a draft that has changed.
export function edit(changes, answer = null) {
  update({ draft: { ...state.draft, ...changes, isEdited: true, edits: state.draft.edits + 1 }, answer });
}

export const showDraft = (draft) => update({ draft, tab: "setup", isDraftShown: true, answer: null, error: null });

const emptyBoard = () => ({ pieces: {}, turn: 1, streak: [], file: null, ...Object.fromEntries(STATUSES.map((status) => [status, []])) });

// Another draft, on the empty board, with whatever else the present one holds.
export function startOver(changes = {}) {
  const { id, stamp, shelvedAt, ...draft } = state.draft;
  showDraft({ ...draft, ...emptyBoard(), ...changes, isEdited: true, edits: 0 });
}

// The game's position as a draft. Setting up must stay open even if the server refuses the game.
async function copyOfGame(signal) {
  const { question, computers } = state.game;
  const draft = await call("editable", line(), signal).catch((error) => {
    if (!error.words) throw error;
    return call("editable", { keys: {}, moves: [] }, signal);
  });
  return { ...draft, question, computers: { ...computers }, seated: draft.rules.players, edits: 0 };
}

// The empty board, under the rules and with the players that are on screen.
export async function draftNewGame() {
  const { id, stamp, shelvedAt, ...draft } = (isEditing() && state.draft) || (await copyOfGame());
  showDraft({ ...draft, ...emptyBoard(), question: {}, remarks: {}, isEdited: isEditing() && draft.isEdited, edits: 0 });
  reveal("new-game");
}

export const usePreset = (game, size) => startOver({ game, size, rules: state.vocabulary.presets[game][size] });
export const useDecisive = (game) => startOver({ game, size: state.vocabulary.games[game][0], rules: state.vocabulary.decisive[game] });

// A file's faulty diagram. Its `file` has what no field shows, and its turn is null if the pieces are to settle that.
export function mend(draft) {
  showDraft({ ...draft, isEdited: true, edits: 1 });
  reveal("table");
}

// A piece that fits the rules as they now are: its seat may have gone, or its suit.
// A file's misfit stays as it was written, so that it is a fault until it is replaced or the rules take it.
function sign({ seat, suit, isMisfit }, { players, suits }) {
  if (isMisfit) return seat + (suit ? state.vocabulary.suits[suit].letter : "");
  if (seat > players) return ".";
  return seat + (suits.length ? state.vocabulary.suits[suits.includes(suit) ? suit : suits[0]].letter : "");
}

// The draft as the keys of a file.
export function draftKeys() {
  const { rules, pieces, turn, streak, names, file } = state.draft;
  const upTo = (count) => Array.from({ length: Math.min(Math.max(count, 0), LONGEST_SIDE) }, (_, i) => i + 1);
  const cell = (row, column) => (pieces[`r${row}c${column}`] ? sign(pieces[`r${row}c${column}`], rules) : ".");
  const board = upTo(rules.rows).map((row) => upTo(rules.columns).map((column) => cell(row, column)).join(" "));
  const statuses = STATUSES.map((status) => [status, state.draft[status].filter((seat) => seat <= rules.players)]);
  return {
    ...rules,
    ...Object.fromEntries(statuses),
    ...file?.record,
    ...file?.aim,
    board,
    turn: turn <= rules.players ? turn : 1,
    streak: upTo(rules.players).map((seat) => streak[seat - 1] ?? 0),
    ...(names?.length > 0 && { names: upTo(rules.players).map((seat) => names[seat - 1] ?? unnamed(seat)) }),
  };
}

export const draftCheck = () => (state.draft && state.checked?.of === JSON.stringify(draftKeys()) ? state.checked : null);

// Rules that make no game have no picture, and the last one stays.
export const draftView = () => state.draft && state.checked && (state.checked.view ?? state.view);

// No verdict depends on who plays, and that choice alone makes no draft worth keeping.
export function seatComputers(computers, seated) {
  const { edits } = state.draft;
  update({ draft: { ...state.draft, computers, seated, isEdited: true, edits: edits && edits + 1 } });
}

// The strength of each computer seat. Seats that were added since they were chosen go to the computer too, if it has any.
export function draftComputers(players) {
  const { computers, seated = players } = state.draft;
  const strengthOf = (seat) => (seat <= seated ? computers[seat] : Object.values(computers).at(-1));
  const seats = Array.from({ length: players }, (_, i) => [i + 1, strengthOf(i + 1)]);
  return Object.fromEntries(seats.filter(([, strength]) => strength));
}

// The draft as a game, from the keys that the server gave for its position.
export function draftGame({ keys, plies, sideLines }, entered) {
  const { remarks, file } = state.draft;
  // A file's question is about the end of its moves, so the diagram must not fill in its player.
  const question = file?.record ? state.draft.question : entered;
  // A condition stays out of the keys, where a mistake in it would spoil the whole game.
  const game = newGame({ keys: { ...remarks, ...keys, ...questionIn(question) }, plies, sideLines, computers: draftComputers(keys.players) });
  return { ...game, question: { ...game.question, ...conditionIn(question) } };
}

export function keepChecking() {
  watch(
    () => isEditing() && !state.draft && `${state.opened} ${state.contact}`,
    async (signal) => update({ draft: await copyOfGame(signal) }),
  );
  watch(
    () => isEditing() && state.draft && `${JSON.stringify(draftKeys())} ${state.opened} ${state.contact}`,
    async (signal) => {
      const keys = draftKeys();
      const checked = await call("draft", { keys, game: state.draft.game, size: state.draft.size }, signal);
      update({ checked: { view: state.checked?.view, ...checked, of: JSON.stringify(keys) } });
    },
  );
}
