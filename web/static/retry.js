// Another try at a mistake. The board stays at its position, and every move made there is judged.
import { showBoard } from "./board.js";
import { button, spinner } from "./controls.js";
import { Effects, keepExplaining } from "./effects.js";
import { goTo, line, play } from "./play.js";
import { h } from "./preact.js";
import { job } from "./server.js";
import { state, update, watch } from "./state.js";
import { cellName, items, moveName, say, seatName, t } from "./words.js";

// `played` is the node of the mistake, and `advice` a better move.
export function retry(played, advice, along) {
  const { parent: node, seat, move } = state.game.nodes[played];
  goTo(node, { along, retry: { node, played, seat, move, advice, tries: [], verdicts: {} } });
  showBoard();
}

const change = (changes) => update({ retry: { ...state.retry, ...changes } });
const latest = () => state.retry?.tries[0];
const unjudged = () => state.retry?.tries.find((move) => !(move in state.retry.verdicts));

export function keepJudging() {
  keepExplaining(latest);
  watch(
    () => unjudged() && `${state.retry.played} ${unjudged()} ${state.contact}`,
    async (signal) => {
      const [{ keys, moves }, move] = [line(), unjudged()];
      const judged = (marks) => signal.aborted || change({ verdicts: { ...state.retry.verdicts, [move]: marks } });
      try {
        judged((await job("judge", { keys, moves: [...moves, move] }, signal)).marks);
      } catch (error) {
        if (error.words) judged(null);
        throw error;
      }
    },
  );
}

const names = (move, cell) => Boolean(move?.split(/[:+]/).includes(cellName(cell, state.view.layout.columns)));
export const isTried = (cell) => names(latest(), cell);
export const isAdvised = (cell) => Boolean(state.retry?.isTold) && names(state.retry.advice, cell);

function verdict(tried) {
  const [marks, move] = [state.retry.verdicts[tried], moveName(tried)];
  if (marks === undefined) return spinner(t("checking {move}", { move }));
  if (marks === null) return t("? {move} could not be judged in time.", { move });
  if (!marks.length) return t("✓ {move} is no mistake.", { move });
  return t("× {move} is a mistake too: {marks}.", { move, marks: items(marks.map(({ name }) => say(name))) });
}

export function Retry() {
  const { node, played, seat, move, advice, tries, isTold } = state.retry;
  const playOn = (tried) => (update({ retry: null }), play(tried));
  return h("div", { id: "retry", class: "card" },
    h("p", null, t("Here {who} played {move}. Find a better move.", { who: seatName(seat), move: moveName(move) })),
    h("div", { role: "status" },
      h("ul", { id: "tries" }, tries.map((tried) => h("li", { key: tried }, verdict(tried)))),
      isTold && h("p", { id: "advice", class: "lead" }, t("Better: {moves}.", { moves: moveName(advice) }))),
    h("div", { class: "row" },
      latest() && button(t("Play {move}", { move: moveName(latest()) }), () => playOn(latest()), { id: "play-try" }),
      !isTold && button(t("Show the answer"), () => change({ isTold: true }), { id: "tell" }),
      button(t("Done"), () => goTo(state.game.nodes[played] ? played : node, { retry: null }), { id: "done" })),
    latest() && h("details", null, h("summary", null, t("What {move} does", { move: moveName(latest()) })), h(Effects, { move: latest() })));
}
