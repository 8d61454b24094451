// The form for a rule set. Its fields come from the server; a setting that is not named here shows its key.
import { check, labelled, number, select, toggled } from "./controls.js";
import { edit, useDecisive, usePreset } from "./draft.js";
import { h } from "./preact.js";
import { state } from "./state.js";
import { inContext, suitName, t } from "./words.js";

const LABELS = {
  rows: inContext("form", "Rows"),
  columns: inContext("form", "Columns"),
  players: inContext("form", "Seats"),
  pieces: inContext("form", "Pieces a seat"),
  box: inContext("form", "Box: rows, columns"),
  line: inContext("form", "Line length"),
  number_limit: inContext("form", "Own pieces in a row, column, box"),
  suit_limit: inContext("form", "One suit in a row, column, box"),
  suit_scope: inContext("form", "The suit limit counts"),
  win: inContext("form", "Win by"),
  directions: inContext("form", "Lines run"),
  stuck: inContext("form", "When stuck"),
  raid_after: inContext("form", "Take-backs before a raid"),
  raid_size: inContext("form", "Pieces that a raid takes"),
  elimination: inContext("form", "Dropping out"),
  revival: inContext("form", "Revival"),
  last_seat: inContext("form", "The last seat"),
  shapes: inContext("form", "Winning shapes, in place of lines: X a cell, . a gap, / a new row"),
  blocked: inContext("form", "Blocked cells: type them, or use the hatched tool under the board"),
  regions: inContext("form", "Jigsaw boxes: a line a row, a letter a cell"),
};

const WORDS = {
  simple: inContext("form", "Simple"),
  suits: inContext("form", "Suits"),
  pasture: inContext("form", "Pasture"),
  mnk: inContext("form", "m,n,k"),
  board: inContext("form", "All pieces"),
  player: inContext("form", "Own pieces"),
  line: inContext("form", "A line"),
  "empty-hand": inContext("form", "An empty hand"),
  diagonal: inContext("form", "Diagonally"),
  straight: inContext("form", "Straight"),
  all: inContext("form", "Any way"),
  eliminate: inContext("form", "Drop out"),
  retreat: inContext("form", "Take back"),
  end: inContext("form", "The game ends"),
  "own-turn": inContext("form", "On its turn"),
  "when-blocked": inContext("form", "When blocked"),
  never: inContext("form", "Never"),
  once: inContext("form", "Once"),
  always: inContext("form", "Always"),
  "plays-on": inContext("form", "Plays on"),
  wins: inContext("form", "Wins"),
};

// What follows a game's name in the list, for its decisive version.
const DECISIVE = "-decisive";

const name = (key) => t(LABELS[key] ?? key);
const wordName = (word) => t(WORDS[word] ?? String(word));
const set = (key) => (value) => edit({ rules: { ...state.draft.rules, [key]: value } });

// Whether any setting but the number of seats is not that of the named game. Those left out are the game's.
function isVariant({ game, size, ...rules }) {
  const usual = Object.entries(state.vocabulary.presets[game][size]);
  return usual.some(([key, value]) => key !== "players" && key in rules && String(rules[key]) !== String(value));
}

// A file names the game that takes the fewest keys to write. A player goes by the suits, and by how it is won.
function family(keys) {
  const { presets, games } = state.vocabulary;
  const { suits, win } = { ...presets[keys.game][keys.size], ...keys };
  const isAlike = (game) => {
    const usual = presets[game][games[game][0]];
    return usual.win === win && Boolean(usual.suits.length) === Boolean(suits.length);
  };
  return [keys.game, ...Object.keys(games)].find(isAlike) ?? keys.game;
}

// The game whose decisive version these rules are, if any.
function decisiveGame(keys) {
  const { presets, decisive } = state.vocabulary;
  const rules = { ...presets[keys.game][keys.size], ...keys };
  const isSame = ([key, value]) => String(rules[key]) === String(value);
  return Object.keys(decisive).find((game) => Object.entries(decisive[game]).every(isSame));
}

const decisiveName = (game) => t("{game}, decisive", { game: wordName(game) });

function gameName(keys) {
  if (!isVariant(keys)) return wordName(keys.game);
  if (decisiveGame(keys)) return decisiveName(decisiveGame(keys));
  const game = wordName(family(keys));
  return keys.regions?.length ? t("{game} jigsaw", { game }) : t("{game} variant", { game });
}

const boardName = ({ size, rows = size, columns = size }) => `${rows}×${columns}`;

// What a rule set is called, from its game, its size and its settings.
export const rulesName = (keys) => `${gameName(keys)} ${boardName(keys)}`;

// A list of presets. Rules that are none of them are listed last, as `own`, by what they are.
function presetField(label, id, value, options, own, onChoice) {
  const listed = own ? [...options, ["own", own]] : options;
  return labelled(label, select(own ? "own" : value, listed, onChoice, { id }));
}

function numberField(key) {
  const [[count, max], value] = [state.vocabulary.numbers[key], state.draft.rules[key]];
  // An emptied field is kept as text, so that the fault names it.
  if (count === 1) return labelled(name(key), number(value, (n) => set(key)(n ?? ""), { id: `set-${key}`, min: 1, max }));
  const part = (n, i) => number(n, (next) => set(key)(value.with(i, next ?? "")), { id: `set-${key}-${i}`, min: 1, max, "aria-label": `${name(key)} ${i + 1}` });
  return labelled(name(key), h("span", { class: "several" }, value.map(part)), { class: "field wide" });
}

const split = (text) => text.split(/[\s,，、]+/).filter(Boolean);

// A setting that is a list of words. What was typed stays as it is, while it still gives that list.
function listField(key, tag, separator, more) {
  const [list, typed] = [state.draft.rules[key], state.draft[`${key}Text`] ?? ""];
  const value = split(typed).join() === list.join() ? typed : list.join(separator);
  const onInput = ({ target }) => edit({ [`${key}Text`]: target.value, rules: { ...state.draft.rules, [key]: split(target.value) } });
  return labelled(name(key), h(tag, { id: `set-${key}`, spellcheck: false, autocapitalize: "off", value, onInput, ...more }), { class: "field wide" });
}

export function Preset() {
  const { draft: { game, size, rules }, vocabulary: { games, decisive } } = state;
  const keys = { game, size, ...rules };
  const mended = decisiveGame(keys);
  const names = [
    ...Object.keys(games).map((word) => [word, wordName(word)]),
    ...Object.keys(decisive).map((word) => [word + DECISIVE, decisiveName(word)]),
  ];
  const useGame = (word) => (word in games ? usePreset(word, games[word][0]) : useDecisive(word.replace(DECISIVE, "")));
  const sizes = games[game].toSorted((a, b) => a - b).map((n) => [n, boardName({ size: n })]);
  const isResized = boardName(keys) !== boardName({ size });
  return h("div", { class: "fields preset" },
    presetField(t(inContext("form", "Game")), "set-game", mended ? mended + DECISIVE : game, names, !mended && isVariant(keys) && gameName(keys), useGame),
    presetField(t(inContext("form", "Size")), "set-size", size, sizes, isResized && boardName(keys), (n) => usePreset(game, n)),
    numberField("players"),
    mended && h("p", { id: "decisive", class: "hint wide" }, t("Changed so that a table of nine strong seats mostly has a winner.")));
}

export function Settings() {
  const { draft: { rules }, vocabulary: { numbers, choices, suits } } = state;
  const choiceField = (key) => labelled(name(key), select(rules[key], choices[key].map((word) => [word, wordName(word)]), set(key), { id: `set-${key}` }));
  const suit = (word) => check(suitName(word), rules.suits.includes(word), () => set("suits")(toggled(rules.suits, word)), { id: `set-${word}` });
  return h("details", { id: "settings" },
    h("summary", null, t("All the rules")),
    h("div", { class: "fields" },
      Object.keys(numbers).filter((key) => key !== "players").toSorted((a, b) => numbers[a][0] - numbers[b][0]).map(numberField),
      h("div", { class: "row wide", role: "group", "aria-label": t("Suits") }, Object.keys(suits).map(suit)),
      Object.keys(choices).map(choiceField),
      listField("shapes", "input", " ", { placeholder: "XX/X. X../..X/.X." }),
      listField("blocked", "input", " ", { placeholder: "r1c1 r5c5" }),
      listField("regions", "textarea", "\n", { rows: 4, placeholder: "aaab\nacbb\nccdb\ncddd" })));
}
