// A game: the keys of its start, and a tree of moves. A node's first child continues its line.
// The nodes are a flat table, since a game can be thousands of moves deep.

export const ROOT = 0;

// The keys of a file that make its question.
const QUESTION = ["goal", "player", "side", "within", "key"];

export const questionIn = (keys) => Object.fromEntries(QUESTION.filter((key) => keys[key] != null).map((key) => [key, keys[key]]));

// Those that make a condition to reach. A field that was emptied is null.
const CONDITION = ["where", "always", "depth"];

export const conditionIn = (keys) => Object.fromEntries(CONDITION.filter((key) => key in keys).map((key) => [key, keys[key]]));

// Each side line shares some moves with the line before it.
export function newGame({ keys, plies, sideLines = [], computers = {}, notices = [] }) {
  const game = { keys, question: { ...questionIn(keys), ...conditionIn(keys) }, nodes: { [ROOT]: { children: [] } }, count: 0, at: ROOT, computers: { ...computers }, notices, edits: 0 };
  let end = (game.at = graft(game, ROOT, plies));
  for (const side of sideLines) end = graft(game, [ROOT, ...pathTo(game, end)][side.shared], side.plies);
  return { ...game, edits: 0 }; // only a game with edits is worth keeping
}

// The main line and then each side line, as `newGame` takes them.
export function linesOf(game) {
  const lines = [];
  for (const left = game.nodes[ROOT].children.map((id) => [id, 0]).reverse(); left.length; ) {
    const [first, shared] = left.pop();
    const moves = [];
    for (let id = first; id; id = game.nodes[id].children[0]) {
      const { move, children } = game.nodes[id];
      moves.push(move);
      for (const side of children.slice(1).reverse()) left.push([side, shared + moves.length]);
    }
    lines.push({ shared, moves });
  }
  return lines;
}

// The node after these moves from a node. What is new becomes a side line, if there is a line already.
export function graft(game, from, plies) {
  return plies.reduce((parent, { seat, move }) => {
    const siblings = game.nodes[parent].children;
    const known = siblings.find((child) => game.nodes[child].move === move);
    if (known) return known;
    game.nodes[++game.count] = { parent, seat, move, children: [] };
    siblings.push(game.count);
    game.edits++;
    return game.count;
  }, from);
}

// The nodes of the moves that lead to a node.
export function pathTo(game, node) {
  const path = [];
  for (; node !== ROOT; node = game.nodes[node].parent) path.push(node);
  return path.reverse();
}

export function endOf(game, node) {
  while (game.nodes[node].children.length) node = game.nodes[node].children[0];
  return node;
}

export const movesTo = (game, node) => pathTo(game, node).map((id) => game.nodes[id].move);
export const siblingsOf = (game, node) => (node === ROOT ? [ROOT] : game.nodes[game.nodes[node].parent].children);

// The first move of the innermost side line that a node is in, if it is in one.
export const branchOf = (game, node) => pathTo(game, node).findLast((id) => siblingsOf(game, id)[0] !== id);

export function promote(game, node) {
  for (const id of pathTo(game, node)) {
    const siblings = siblingsOf(game, id);
    siblings.unshift(...siblings.splice(siblings.indexOf(id), 1));
  }
  game.edits++;
}

// Remove a move and all that follows it, and return the node before it.
export function cut(game, node) {
  const { parent } = game.nodes[node];
  const siblings = siblingsOf(game, node);
  siblings.splice(siblings.indexOf(node), 1);
  for (const left = [node]; left.length; ) {
    const id = left.pop();
    left.push(...game.nodes[id].children);
    delete game.nodes[id];
  }
  game.edits++;
  return parent;
}
