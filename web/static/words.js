// The page's words come from the server's catalogue, by their English templates.
// The server's own sentences come in every language, so that switching needs no new answer.
import { CATALOGUES } from "./catalogue.js";
import { state } from "./state.js";
import { worded } from "./wording.js";

const LANGS = Object.keys(CATALOGUES);

// These two mark a template for the catalogue, where it is not given straight to `t`.
export const N_ = (kind) => kind;
export const inContext = (context, kind) => `${context}\u0004${kind}`;

export const t = (kind, values) => worded(CATALOGUES[state.lang] ?? {}, kind, values);
export const say = (wordings) => wordings?.[Math.max(LANGS.indexOf(state.lang), 0)];
export const otherLang = () => LANGS.find((lang) => lang !== state.lang);

// A template in every language, as the server's sentences are. A value may be such a sentence.
export function told(kind, values = {}) {
  const inLang = (i) => Object.fromEntries(Object.entries(values).map(([name, value]) => [name, Array.isArray(value) ? value[i] : value]));
  return LANGS.map((lang, i) => worded(CATALOGUES[lang], kind, inLang(i)));
}

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const items = (list) => list.join(t(inContext("between items", ", ")));
export const clauses = (list) => list.join(t(inContext("between clauses", ", ")));
export const paragraph = (list) => list.reduce((first, second) => t(inContext("two sentences", "{first} {second}"), { first, second }), "").trim();

// A clause with its capital and its full stop. A name keeps its spelling, and so does a file's.
export function sentence(wordings) {
  const text = say(wordings);
  const isNamed = /^\S+\.\w+[,: ]/.test(text) || state.game?.keys.names?.some((name) => text.startsWith(`${name} `));
  const clause = isNamed ? text : capital(text);
  return /[.?。？]$/.test(clause) ? clause : t("{clause}.", { clause });
}

// The name of a seat that has none.
export const unnamed = (seat) => capital(t("seat {number}", { number: seat }));
export const seatName = (seat) => say(state.view?.seats[seat - 1]?.name) ?? t("seat {number}", { number: seat });
export const suitName = (suit) => say(state.vocabulary.suits[suit].name);
// An id or a note, which a file may give as any JSON.
export const remarkText = (remark) => (typeof remark === "string" ? remark : JSON.stringify(remark));
export const cellName = (cell, columns) => `r${Math.floor(cell / columns) + 1}c${(cell % columns) + 1}`;

// A move of the record, as the language writes it.
export function moveName(move) {
  const [head, tail = ""] = move.split(":");
  if (head in state.vocabulary.moves) return say(state.vocabulary.moves[head]) + tail;
  return tail ? `${head}:${suitName(tail)}` : head;
}
