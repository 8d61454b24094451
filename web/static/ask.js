// The tab that asks about the position on the board.
import { button, check } from "./controls.js";
import { goTo, line, preview, previewed } from "./play.js";
import { h } from "./preact.js";
import { Answer, QuestionFields, asked, askedCondition, form, implyPuzzleSide, isCondition, pose, setForm } from "./question.js";
import { reveal } from "./reveal.js";
import { state, update } from "./state.js";
import { t } from "./words.js";

function submit(name) {
  if (name === "verify") implyPuzzleSide(state.view);
  const question = name === "reach" ? askedCondition(state.view) : asked(state.view);
  const body = { ...line(), question, fewest: Boolean(form().fewest) };
  // The form must go on naming the player that was asked about, whoever is to move.
  if (name !== "solve" && form().player !== body.question.player) setForm({ player: body.question.player });
  pose(name, body, { node: state.game.at, before: previewed() });
}

// Whether the board shows the answer's position, or one on a line that the answer gives.
function isOnBoard({ body, lines = [] }) {
  const { moves } = line();
  const since = moves.slice(body.moves.length);
  if (!body.moves.every((move, i) => move === moves[i])) return false;
  return !since.length || lines.some(({ plies }) => since.every((move, i) => move === plies[i]?.move));
}

function goToQuestion() {
  const { node, before } = state.answer;
  if (before.length) preview(node, before, before.length);
  else goTo(node);
}

function showLine(variation, step) {
  const { node, before } = state.answer;
  preview(node, [...before, ...variation.plies], before.length + step, { source: variation, cells: variation.cells });
  reveal("board");
}

function showReason(cells) {
  const { node, before } = state.answer;
  if (before.length || node !== state.game.at) preview(node, before, before.length, { cells });
  else update({ marked: cells, preview: null });
  reveal("board");
}

function Answered() {
  const count = state.answer.body.moves.length;
  if (!isOnBoard(state.answer)) {
    return button(t("Go to the position of the last question"), goToQuestion, { id: "to-question" });
  }
  return [
    h("h2", null, count ? t("After move {count}", { count }) : t("At the start")),
    h(Answer, { onStep: showLine, onReason: showReason }),
  ];
}

export function Ask() {
  const { view, answer, game } = state;
  return [
    h("form", { onSubmit: (event) => (event.preventDefault(), submit(isCondition() ? "reach" : "ask")) },
      h(QuestionFields, { view }),
      check(isCondition() ? t("In the fewest plies") : t("In the fewest turns"), form().fewest, (fewest) => setForm({ fewest }), { id: "fewest" }),
      h("div", { class: "row" },
        h("button", { id: "ask", class: "primary" }, t("Can it be done?")),
        button(t("Best play"), () => submit("solve"), { id: "solve" }),
        !isCondition() && button(t("Verify as a puzzle"), () => submit("verify"), { id: "verify" }))),
    game.nodes[answer?.node] && !answer.mistake && h(Answered),
  ];
}
