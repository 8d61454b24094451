// The seats: how each stands, who plays it, and what the analysis says of it.
import { shownAnalysis } from "./analysis.js";
import { button, disc, drawing, labelled, legend, select } from "./controls.js";
import { setComputer } from "./play.js";
import { h } from "./preact.js";
import { state, update } from "./state.js";
import { inContext, say, sentence, suitName, t, unnamed } from "./words.js";

const STRENGTHS = { random: inContext("strength", "random"), greedy: inContext("strength", "greedy"), strong: inContext("strength", "strong") };

export const strengthName = (level) => t(STRENGTHS[level] ?? level);

// The options of a list that says who plays a seat.
export const playerOptions = () => [["", t("Person")], ...state.vocabulary.strengths.map((level) => [level, t("Bot: {strength}", { strength: strengthName(level) })])];

function prospect(alive, forcing) {
  if (forcing) return ["forcing", t("★ forcing")];
  if (alive) return ["alive", t("✓ alive")];
  return alive === false ? ["dead", t("× cannot win")] : ["open", t("? undecided")];
}

function outlook({ alive, forcing, chance, sign }) {
  const [kind, words] = prospect(alive, forcing);
  return [h("span", { class: `outlook ${kind}` }, words), h("span", { class: "bar" }, h("i", { style: { width: `${100 * chance}%` } })), h("span", { class: "chance" }, sign)];
}

function Seat({ seat, name, status, standing }) {
  const { view, game } = state;
  const prospects = shownAnalysis()?.seats[seat - 1];
  return h(
    "li",
    { class: status, "aria-current": (view.due && view.turn === seat) || undefined },
    disc(seat),
    h("span", { class: "who" }, game.keys.names && h("b", null, say(name)), h("span", null, say(standing))),
    select(game.computers[seat] ?? "", playerOptions(), (level) => setComputer([seat], level), { id: `player-${seat}`, "aria-label": t("Who plays {who}", { who: say(name) }) }),
    !state.isFair && h("div", { class: "prospects" }, prospects && outlook(prospects)),
  );
}

function rename(seat, name) {
  const { game, view } = state;
  const names = view.seats.map((other) => game.keys.names?.[other.seat - 1] ?? unnamed(other.seat));
  names[seat - 1] = name.toWellFormed().replace(/[\p{Cc}\s]+/gu, " ").trim() || unnamed(seat);
  game.keys.names = names;
  game.edits++;
  // What was said with the old names would now be about other seats.
  update({ answer: null, review: state.review && { nodes: [...state.review.nodes] } });
}

export const BoardKey = ({ view }) => legend(say(view.key), { id: "board-key" });

export function Rules({ view }) {
  return [
    view.notice && h("p", { class: "notice" }, sentence(view.notice)),
    h("details", { id: "rules" }, h("summary", null, t("The rules in brief")), say(view.rules).map((rule) => h("p", null, rule))),
  ];
}

export function Seats() {
  const { view, game, vocabulary } = state;
  const all = view.seats.map(({ seat }) => seat);
  const against = () => (setComputer(all, vocabulary.strengths.at(-1)), setComputer([view.turn], ""));
  const name = ({ seat }) =>
    labelled(unnamed(seat), h("input", { key: state.opened, id: `name-${seat}`, maxLength: 40, defaultValue: game.keys.names?.[seat - 1] ?? "", onChange: (event) => rename(seat, event.target.value) }));
  return [
    h("h2", null, t(inContext("heading", "Seats"))),
    h("ul", { id: "seats" }, view.seats.map((seat) => h(Seat, seat))),
    h("ul", { class: "key suit-key" }, view.suits.map((suit, kind) => h("li", null, drawing(say(view.tokens)[view.turn - 1][kind]), suitName(suit)))),
    h(BoardKey, { view }),
    h("div", { class: "row" },
      button(t("Play the computer"), against, { id: "against", title: t("The computer takes every seat but the one to move") }),
      Object.keys(game.computers).length > 0 && button(t("People only"), () => setComputer(all, ""))),
    h("details", { id: "names" }, h("summary", null, t("Names")), h("div", { class: "fields" }, view.seats.map(name))),
    h(Rules, { view }),
  ];
}
