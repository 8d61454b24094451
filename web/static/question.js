// A question's form, the job that answers it, and its answer.
import { button, check, labelled, number, plyButton, select, spinner, toggled } from "./controls.js";
import { edit } from "./draft.js";
import { isEditing } from "./play.js";
import { h } from "./preact.js";
import { reveal } from "./reveal.js";
import { job } from "./server.js";
import { firstTeam, seatAfter, sideForGoal, sideForPlayer, usualSide } from "./sides.js";
import { state, update, watch } from "./state.js";
import { conditionIn, questionIn } from "./tree.js";
import { capital, inContext, say, sentence, t } from "./words.js";

const VERDICT_SIGNS = { yes: "✓", no: "×", unknown: "?" };

// What was entered in the form. The draft and the game each have their own.
export const form = () => (isEditing() ? state.draft : state.game).question;

// An answer goes with its question. Best play has none.
export function setForm(changes) {
  const question = { ...form(), ...changes };
  if (isEditing()) return edit({ question });
  state.game.question = question;
  state.game.edits++;
  update({ answer: state.answer?.name === "solve" ? state.answer : null });
}

// Until a person or a file has chosen the side, it follows from the rest of the form.
const isSideChosen = () => form().side != null && !form().isSideImplied;
const implied = (side) => ({ side, isSideImplied: true });

// The form's question, with a side and a player in place of those left out. A draft's is a puzzle.
export function asked(view) {
  const { goal = "win", player, side, within, key } = form();
  const usual = isCondition() ? "everyone" : usualSide(goal, isEditing() || within != null);
  const given = isEditing() && !isSideChosen() ? null : side;
  const seats = view.seats.length;
  // The seat to move solves a puzzle, so another is to be put out.
  const usualPlayer = isEditing() && goal === "eliminated" ? seatAfter(view, view.turn) : view.turn;
  return {
    goal,
    player: player != null && player <= seats ? player : usualPlayer,
    side: Array.isArray(given) ? given.filter((seat) => seat <= seats) : (given ?? usual),
    within: within ?? null,
    key: key?.trim() || null,
  };
}

// Give the form a puzzle's side, unless its side was chosen.
export function implyPuzzleSide(view) {
  const { goal, side } = asked(view);
  if (!isSideChosen() && side !== usualSide(goal, true)) setForm(implied(usualSide(goal, true)));
}

// The question as a file holds it: none, if nothing was entered.
export function enteredQuestion(view) {
  const question = Object.keys(questionIn(form())).length ? questionIn(asked(view)) : {};
  // Without a bound a draft is no puzzle, so a puzzle's side must not be taken for its own.
  if (isEditing() && !isSideChosen() && question.goal === "win" && question.within == null) delete question.side;
  return { ...question, ...conditionIn(form()) };
}

// Whether the form asks for a condition. One that came with a file does at first.
export const isCondition = () => !isEditing() && (form().isCondition ?? form().where != null);

// The form's question for `reach`.
export function askedCondition(view) {
  const { player, side } = asked(view);
  const { where = null, always = null, depth = null } = form();
  return { player, side, where, always, depth };
}

// Start the job `name`. `about` is kept with its answer.
export const pose = (name, body, about) => update({ answer: { name, body, ...about }, error: null });

// Bring the answer into view when it is asked for, and again when its verdict or a mistake comes.
function keepAnswerInView() {
  watch(() => state.answer?.body, () => reveal("answer"));
  watch(() => Boolean(state.answer?.words ?? state.answer?.error), () => reveal("answer"));
  watch(() => state.answer?.mistake, () => reveal(`${state.answer.mistake.key}-mistake`));
}

export function keepAnswering() {
  keepAnswerInView();
  watch(
    () => !state.answer?.isDone && state.answer?.body,
    async (signal) => {
      const { name, body } = state.answer;
      try {
        await job(name, body, signal, (stage) => update({ answer: { ...state.answer, ...stage } }));
        update({ answer: { ...state.answer, isDone: true } });
      } catch (error) {
        if (!signal.aborted) update({ answer: error.words ? { ...state.answer, isDone: true, error: error.words } : null });
        if (!error.words) throw error;
      }
    },
  );
}

// A condition's field, with its mistake below it.
function conditionField(key, label, more) {
  const mistake = state.answer?.mistake?.key === key && state.answer.mistake.words;
  const onInput = ({ target }) => setForm({ isCondition: true, [key]: target.value || null });
  const input = { id: key, class: "condition", value: form()[key] ?? "", spellcheck: false, autocapitalize: "off", onInput, ...more };
  return [
    labelled(label, h("input", { ...input, "aria-invalid": Boolean(mistake), "aria-describedby": `${key}-mistake` }), { class: "field wide" }),
    mistake && h("p", { id: `${key}-mistake`, class: "notice wide", role: "alert" }, say(mistake)),
  ];
}

function ConditionFields() {
  return [
    conditionField("where", t("The condition to reach"), { required: true, placeholder: "won(2) and gone() == 0" }),
    conditionField("always", t("True all the way"), { placeholder: t("optional") }),
    h("p", { class: "hint wide" }, t("The terms: pieces, open, threats, stuck, won, doomed, revived, gone, turn and over. The first three count cells, as in pieces(3, row=5), and take suit, row, column, box and cell.")),
  ];
}

export function QuestionFields({ view }) {
  const question = asked(view);
  // A bound that is typed must not change who plays.
  const set = (key) => (value) => setForm({ side: question.side, isSideImplied: !isSideChosen(), [key]: value });
  const setSide = (side) => setForm({ side, isSideImplied: false });
  const setPlayer = (player) => setForm({ player, ...(isSideChosen() && !isCondition() && { side: sideForPlayer(question, player) }) });
  const setGoal = (goal) => {
    if (goal === "condition") return setForm({ isCondition: true, ...(!isSideChosen() && implied("everyone")) });
    // In a draft the usual player goes with the goal. Elsewhere an elimination names its player.
    const isUsual = isEditing() && (form().player == null || (goal === "eliminated" && question.player === view.turn));
    setForm({ goal, isCondition: false, player: isUsual ? null : question.player });
    setForm(isSideChosen() ? { side: sideForGoal(question.side, asked(view)) } : implied(usualSide(goal, question.within != null)));
  };
  const goals = [["win", t("Wins")], ["eliminated", t("Is put out")]];
  if (!isEditing()) goals.push(["condition", t("A condition…")]);
  const { names } = isEditing() ? state.draft : state.game.keys;
  const seats = view.seats.map(({ seat, name }) => [seat, names?.length ? `${seat} ${say(name)}` : capital(say(name))]);
  const isListed = Array.isArray(question.side);
  const sides = [
    ["everyone", t("Everyone")],
    ["self", t("The player alone")],
    ["others", t("All the others")],
    ["nobody", t("No one")],
    ["seats", t("These seats…")],
  ];
  return h("div", { class: "fields" },
    labelled(t("Player"), select(question.player, seats, setPlayer, { id: "player" })),
    labelled(t("Goal"), select(isCondition() ? "condition" : question.goal, goals, setGoal, { id: "goal" })),
    labelled(t("Who plays for it"), select(isListed ? "seats" : question.side, sides, (side) => setSide(side === "seats" ? (isCondition() ? [question.player] : firstTeam(question, view)) : side), { id: "side" })),
    isCondition()
      ? labelled(t("Within plies"), number(form().depth, set("depth"), { id: "depth", min: 0, placeholder: t(inContext("bound", "any")) }))
      : labelled(t("Within turns"), number(question.within, set("within"), { id: "within", min: 0, placeholder: t(inContext("bound", "any")) })),
    isListed && h("div", { class: "row wide" }, seats.map(([seat, name]) => check(name, question.side.includes(seat), () => setSide(toggled(question.side, seat)), { id: `side-${seat}` }))),
    isCondition()
      ? h(ConditionFields)
      : labelled(t("A puzzle's key"), h("input", { id: "key", value: form().key ?? "", placeholder: t("optional"), onInput: (event) => set("key")(event.target.value) })));
}

// One line of moves. `onStep` is given the line and how many of its moves to show.
export function Variation({ variation, before = 0, isOnly, onStep }) {
  const isShown = state.preview?.source === variation;
  return h("div", { class: "variation" },
    variation.label && h("b", null, say(variation.label)),
    variation.plies.map((ply, i) => plyButton(i + 1, ply, isShown && state.preview.step === before + i + 1, () => onStep(variation, i + 1))),
    (isShown || isOnly) && variation.words && h("p", { class: "hint aimed" }, say(variation.words)));
}

export function Answer({ onStep, onReason }) {
  const { answer } = state;
  const reason = ({ words, cells }) => h("li", null, cells.length ? button(sentence(words), () => onReason(cells), { class: "link" }) : sentence(words));
  return h("div", { id: "answer" },
    h("div", { role: "status" },
      answer.error && h("p", { class: "notice" }, sentence(answer.error)),
      answer.words && h("p", { class: `lead verdict ${answer.verdict}` }, h("i", { "aria-hidden": true }, VERDICT_SIGNS[answer.verdict]), say(answer.words))),
    say(answer.notes)?.map((note) => h("p", null, note)),
    answer.lines?.map((variation) => h(Variation, { variation, before: answer.before?.length, isOnly: answer.lines.length === 1, onStep })),
    answer.reasons && h("ul", { id: "reasons" }, answer.reasons.map(reason)),
    !answer.isDone && h("div", { class: "row" },
      spinner(answer.words ? t("finding the reasons") : t("working")),
      button(t("Stop"), () => update({ answer: answer.words ? { ...answer, isDone: true } : null }), { id: "stop" })));
}
