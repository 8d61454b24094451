// The analysis that runs in the background for the position on the board.
import { button, check, spinner } from "./controls.js";
import { isAutomatic, isEditing, isFresh, line, place, play } from "./play.js";
import { h } from "./preact.js";
import { isReviewing } from "./review.js";
import { job } from "./server.js";
import { state, update, watch } from "./state.js";
import { moveName, say, t } from "./words.js";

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

export function keepAnalysing() {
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

function Ranked({ move, cells, reason, sign }, rank) {
  const mark = (marked) => () => update({ marked });
  const content = [h("small", null, rank + 1), h("b", null, moveName(move)), h("span", null, say(reason)), h("span", { class: "chance" }, sign)];
  return h("li", null, button(content, () => play(move), { onMouseEnter: mark(cells), onMouseLeave: mark(null), onFocus: mark(cells), onBlur: mark(null) }));
}

function Findings() {
  const analysis = shownAnalysis();
  if (state.isFair) return h("p", { class: "hint" }, t("The analysis is hidden, for a fair game."));
  if (isFresh() && state.view.isRepeated) return h("p", { id: "headline", class: "lead" }, say(state.view.state));
  if (!analysis) return null;
  const deeper = () => (update({ deeper: place() }), remember(place(), { ...analysis, isDone: false }));
  return [
    h("p", { id: "headline", class: "lead" }, say(analysis.headline)),
    h("ol", { id: "ranking" }, analysis.moves.map(Ranked)),
    say(analysis.doubts).map((doubt) => h("p", { class: "hint" }, doubt)),
    analysis.isDone && analysis.undecided > 0 && state.deeper !== place() && button(t("Think longer"), deeper, { id: "deeper" }),
    analysis.moves.length > 0 && h("p", { class: "hint" }, t("On the board: a move's rank; W2 wins in 2 more turns; →3 hands seat 3 the win; × the mover can no longer win; ~ an estimate; ? not decided.")),
  ];
}

export function Analysis() {
  const isWorking = isWanted() && !isAutomatic() && !isReviewing() && !shownAnalysis()?.isDone && !state.lost && !state.error;
  return [
    h("div", { class: "row spread" },
      check(t("Show the analysis"), !state.isFair, (isShown) => update({ isFair: !isShown }), { id: "show-analysis", role: "switch" }),
      isWorking && spinner(t("working"))),
    h(Findings),
  ];
}
