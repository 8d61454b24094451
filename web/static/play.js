// Where the page stands in its game, and how it moves on: by a person, a computer seat or a forced move.
import { call, job } from "./server.js";
import { state, update, watch } from "./state.js";
import * as tree from "./tree.js";

// So long does a position show before a move is made for a seat.
const PAUSE_MS = 350;

export const previewed = () => state.preview?.plies.slice(0, state.preview.step) ?? [];

// The position on the board, as the server takes it.
export const line = () => ({
  keys: state.game.keys,
  moves: [...tree.movesTo(state.game, state.game.at), ...previewed().map((ply) => ply.move)],
});

// Text that changes exactly when that position does.
export const place = () => `${state.opened} ${state.game.at} ${previewed().map((ply) => ply.move)} ${state.game.keys.names}`;

const leadsTo = (node, end) => end in state.game.nodes && [tree.ROOT, ...tree.pathTo(state.game, end)].includes(node);

// The nodes of the line on the board, from the start to its end.
export function wholeLine() {
  const { game, along } = state;
  return [tree.ROOT, ...tree.pathTo(game, tree.endOf(game, leadsTo(game.at, along) ? along : game.at))];
}

export const isFresh = () => state.view?.of === place();
export const isEditing = () => state.isDraftShown;
export const isForced = ({ due, offers }) => Boolean(due) && !Object.keys(offers).length;
export const computerToMove = () => state.game.computers[state.view.turn];
const hasComputers = () => Object.keys(state.game.computers).length > 0;
export const isAtEnd = () => !state.preview && !state.game.nodes[state.game.at].children.length;

// Whether the next move is being made without a person.
export const isAutomatic = () =>
  isFresh() && state.flowing && isAtEnd() && !isEditing() && Boolean(state.view.due) &&
  Boolean(isForced(state.view) || computerToMove());

// Whether that waits, as the last move befell a person whom computer seats would leave no time to see it.
export const isHeld = () => isAutomatic() && state.view.news.isUrgent && hasComputers() && state.heeded !== place();
export const goOn = () => update({ flowing: true, heeded: place() });

// A game against the computer stays fair wherever it is opened again.
export function setFair(isFair) {
  if (hasComputers()) state.game.edits++;
  update({ isFair });
}

// A draft that is put away here stays on the shelf.
export function open(game, changes = {}) {
  const cleared = { preview: null, answer: null, review: null, retry: null, along: null, deleted: null, error: null, view: null };
  const noDraft = { draft: null, checked: null, isDraftShown: false };
  update({ ...cleared, ...noDraft, game, opened: state.opened + 1, flowing: false, isFair: game.isFair || state.isFair, ...changes });
}

export function goTo(at, changes = {}) {
  state.game.at = at;
  const along = leadsTo(at, state.along) ? state.along : null;
  const retry = at === state.retry?.node ? state.retry : null;
  update({ preview: null, flowing: false, error: null, retry, along, ...changes });
}

// Look at a line from a node without adding it to the game.
export const preview = (node, plies, step, more = {}) => goTo(node, { preview: { plies, step, ...more }, retry: null });

export function step(by) {
  const { game, preview: shown } = state;
  if (shown) return update({ preview: { ...shown, step: Math.min(Math.max(shown.step + by, 0), shown.plies.length) } });
  const path = wholeLine();
  goTo(path[Math.min(Math.max(path.indexOf(game.at) + by, 0), path.length - 1)]);
}

export function switchLine(by) {
  const siblings = tree.siblingsOf(state.game, state.game.at);
  goTo(siblings.at((siblings.indexOf(state.game.at) + by) % siblings.length));
}

export function keepPreview() {
  const { game, preview: { plies } } = state;
  tree.graft(game, game.at, plies);
  goTo(tree.graft(game, game.at, previewed()));
}

function makeMove(move, changes = {}) {
  const { game, view } = state;
  goTo(tree.graft(game, game.at, [...previewed(), { seat: view.turn, move }]), { flowing: true, ...changes });
}

// The latest try is first.
function tryMove(move) {
  const tries = [move, ...state.retry.tries.filter((tried) => tried !== move)];
  update({ retry: { ...state.retry, tries }, raiding: [] });
}

export const awaitsPerson = () => isFresh() && !isAutomatic();

// A person's move. During a retry it is only judged.
export function play(move) {
  if (!awaitsPerson() || !state.view.due) return;
  if (state.retry) tryMove(move);
  else makeMove(move);
}

// What the latest deletions took can be brought back, until the game changes otherwise.
export const canRestore = () => state.deleted?.edits === state.game.edits;

function deleting(cut) {
  const { game } = state;
  const before = canRestore() ? state.deleted : { nodes: structuredClone(game.nodes), at: game.at };
  cut(game);
  goTo(game.at, { retry: null, deleted: { ...before, edits: game.edits } });
}

export function restore() {
  const { game, deleted: { nodes, at } } = state;
  game.nodes = nodes;
  game.edits++;
  goTo(at, { deleted: null });
}

export const deleteLine = (branch) => deleting((game) => (game.at = tree.cut(game, branch)));

export const canUndo = () => isAtEnd() && state.game.at !== tree.ROOT;

// Take back the line's last move, and with it those that computers made or that were forced.
export function undo() {
  if (!canUndo()) return;
  deleting((game) => {
    const hasPerson = Object.keys(game.computers).length < game.keys.players;
    let undone;
    do {
      undone = game.nodes[game.at];
      game.at = tree.cut(game, game.at);
    } while (canUndo() && hasPerson && (game.computers[undone.seat] || !/\d/.test(undone.move)));
  });
}

export function setComputer(seats, strength) {
  for (const seat of seats) {
    if (strength) state.game.computers[seat] = strength;
    else delete state.game.computers[seat];
  }
  state.game.edits++;
  update({ flowing: true });
}

export function keepPlaying() {
  watch(
    () => `${state.opened} ${state.isFair} ${hasComputers()}`,
    () => (state.game.isFair = state.isFair && hasComputers()),
  );
  watch(
    () => `${place()} ${Object.keys(state.game.computers)} ${state.contact}`,
    async (signal) => {
      const of = place();
      update({ picked: null, raiding: [], why: null, marked: null });
      update({ view: { ...(await call("view", { ...line(), computers: state.game.computers }, signal)), of } });
    },
  );
  watch(
    () => isAutomatic() && !isHeld() && `${place()} ${computerToMove()} ${state.contact}`,
    async (signal) => {
      const request = { ...line(), strength: computerToMove(), seed: Math.floor(Math.random() * 2 ** 31) };
      const choice = isForced(state.view) ? { move: state.view.due } : job("move", request, signal);
      const pause = new Promise((resume) => setTimeout(resume, PAUSE_MS));
      try {
        const [{ move }] = await Promise.all([choice, pause]);
        if (!signal.aborted) makeMove(move, { error: state.error }); // nobody has had time to read it
      } catch (error) {
        if (error.words) update({ flowing: false });
        throw error;
      }
    },
  );
}
