// The analysis that runs in the background for the position on the board.
import { showBoard } from "./board.js";
import { button, check, spinner } from "./controls.js";
import { Effects, keepExplaining, marking } from "./effects.js";
import { isAutomatic, isEditing, isFresh, line, place, play, setFair } from "./play.js";
import { h } from "./preact.js";
import { isReviewing } from "./review.js";
import { job } from "./server.js";
import { state, update, watch } from "./state.js";
import { clauses, moveName, say, t } from "./words.js";

// A position that is only stepped past is not worth starting on.
const SETTLE_MS = 150;
const MOST_KNOWN = 100;

const isWanted = () => !state.isFair && !state.retry && !isEditing() && !state.view?.isRepeated;

// The latest analyses by their place, so that stepping back shows them at once.
const known = new Map();

function remember(of, analysis) {
  known.delete(of);
  known.set(of, analysis);
  if (known.size > MOST_KNOWN) known.delete(known.keys().next().value);
  update();
}

export const shownAnalysis = () => (isWanted() && isFresh() ? known.get(place()) : null);

// The move whose effects show: the first in rank, until another is chosen.
const unfolded = () => shownAnalysis() && (state.unfolded?.of === place() ? state.unfolded.move : shownAnalysis().moves?.[0]?.move);

export function keepAnalysing() {
  keepExplaining(unfolded);
  document.addEventListener("visibilitychange", () => update());
  const isIdle = () => !document.hidden && !isAutomatic() && !isReviewing();
  watch(
    () => isWanted() && isFresh() && isIdle() && `${place()} ${state.contact} ${state.deeper === place()}`,
    async (signal) => {
      const [of, deep] = [place(), state.deeper === place()];
      if (known.get(of)?.isDone) return;
      await new Promise((resume) => setTimeout(resume, SETTLE_MS));
      const least = known.get(of)?.undecided ?? Infinity;
      await job("analyse", { ...line(), deep }, signal, (stage) => stage.undecided <= least && remember(of, stage));
      remember(of, { ...known.get(of), isDone: true });
    },
  );
}

// What is proved of a move is said once, above all the moves that share it.
function Ranked({ move, cells, reason, counts, sign }, rank, moves) {
  const isOpen = move === unfolded();
  const row = [h("small", null, `#${rank + 1}`), h("b", null, moveName(move)), h("span", null, clauses(counts.map(say))), h("span", { class: "chance" }, sign)];
  const label = t("What {move} does", { move: moveName(move) });
  const fold = () => update({ unfolded: { of: place(), move: isOpen ? null : move } });
  return [
    say(reason) !== say(moves[rank - 1]?.reason) && h("li", { class: "shared" }, t("After these: {what}.", { what: say(reason) })),
    h("li", { class: "move" },
      button(row, () => (play(move), showBoard()), { class: "play", ...marking(cells) }),
      button(isOpen ? "▾" : "▸", fold, { class: "fold", title: label, "aria-label": label, "aria-expanded": isOpen }),
      isOpen && h(Effects, { move })),
  ];
}

const Legend = ({ isHopeless }) =>
  h("details", { id: "signs" },
    h("summary", null, t("What the signs mean")),
    h("p", null, t("Every cell with a rank or a dot is open. #2 is a move's rank; W2 wins in 2 more turns; →3 hands seat 3 the win; violet with a dot, the mover can no longer win; ~ an estimate; ? not decided.")),
    h("p", null, isHopeless
      ? t("Rival lines are the open lines that rivals have begun, leaving out the rivals that cannot win. Open cells are the mover's, after the move.")
      : t("Lines are those that the mover's own pieces leave it after the move, and open cells are where it could then place.")));

function Findings() {
  const analysis = shownAnalysis();
  if (state.isFair) return h("p", { class: "hint" }, t("The analysis is hidden, for a fair game."));
  if (isFresh() && state.view.isRepeated) return h("p", { id: "headline", class: "lead" }, say(state.view.state));
  if (!analysis) return null;
  return [
    h("p", { id: "headline", class: "lead" }, say(analysis.headline)),
    h("ol", { id: "ranking" }, analysis.moves.map(Ranked)),
    say(analysis.doubts).map((doubt) => h("p", { class: "hint" }, doubt)),
    analysis.moves.length > 0 && h(Legend, analysis),
  ];
}

function Deeper() {
  const analysis = shownAnalysis();
  const deeper = () => (update({ deeper: place() }), remember(place(), { ...analysis, isDone: false }));
  return analysis?.isDone && analysis.undecided > 0 && state.deeper !== place() && button(t("Think longer"), deeper, { id: "deeper" });
}

export function Analysis() {
  const isWorking = isWanted() && !isAutomatic() && !isReviewing() && !shownAnalysis()?.isDone && !state.lost && !state.error;
  return [
    h("div", { class: "row spread" },
      check(t("Show the analysis"), !state.isFair, (isShown) => setFair(!isShown), { id: "show-analysis", role: "switch" }),
      isWorking ? spinner(t("working")) : h(Deeper)),
    h(Findings),
  ];
}
