// The review of the line on the board: its graph, its turning points, and another try at a mistake.
import { button, drawing, legend, spinner } from "./controls.js";
import { goTo, preview, wholeLine } from "./play.js";
import { h } from "./preact.js";
import { Variation } from "./question.js";
import { job } from "./server.js";
import { state, update, watch } from "./state.js";
import * as tree from "./tree.js";
import { items, moveName, paragraph, say, seatName, t } from "./words.js";

// The review, unless some of its moves have been taken back.
const standing = () => (state.game.nodes[state.review?.nodes.at(-1)] ? state.review : null);
// The review, if its line is the one on the board, or the beginning of that.
const shown = () => (wholeLine().includes(standing()?.nodes.at(-1)) ? state.review : null);
// Go to a node of the reviewed line, and stay on that line even if it is a side line.
const visit = (node, retry = null) => goTo(node, { along: state.review?.nodes.at(-1), retry });
const stop = () => update({ review: state.review.result ? { ...state.review, isDone: true } : null });

export const isReviewing = () => Boolean(standing()) && !state.review.isDone;

export function keepReviewing() {
  watch(
    () => isReviewing() && state.review.nodes,
    async (signal) => {
      const { game, review: { nodes } } = state;
      const body = { keys: game.keys, moves: tree.movesTo(game, nodes.at(-1)) };
      const show = (result) => {
        result.marks.forEach((marks, ply) => {
          const node = game.nodes[nodes[ply + 1]];
          // Every mark is proved, so those of an earlier review stand while this one knows fewer.
          if (marks.length > (node.marks?.length ?? 0)) node.marks = marks;
        });
        game.edits++;
        update({ review: { ...state.review, result } });
      };
      try {
        await job("review", body, signal, show);
      } finally {
        if (state.review?.nodes === nodes) stop();
      }
    },
  );
  watch(
    () => state.retry?.tried && `${state.retry.tried} ${state.contact}`,
    async (signal) => {
      const { game, retry } = state;
      const { marks } = await job("judge", { keys: game.keys, moves: tree.movesTo(game, retry.tried) }, signal);
      update({ retry: { ...state.retry, marks } });
    },
  );
}

// Go to the next turning point, or with -1 to the one before.
export function jump(by) {
  const review = shown();
  const here = tree.pathTo(state.game, state.game.at).length;
  const points = review?.result?.points.filter(({ number }) => (number - here) * by > 0) ?? [];
  if (points.length) visit(review.nodes[points.at(by > 0 ? 0 : -1).number]);
}

function Graph({ review: { nodes, result } }) {
  const { left, pitch, width } = result.columns;
  const here = nodes.indexOf(state.game.at);
  const onClick = (event) => {
    const frame = event.currentTarget.getBoundingClientRect();
    const number = Math.floor((((event.clientX - frame.left) / frame.width) * width - left) / pitch);
    visit(nodes[Math.min(Math.max(number, 0), nodes.length - 1)]);
  };
  return h("div", { class: "paper" },
    h("div", { id: "graph", onClick }, drawing(say(result.graph)), here >= 0 && h("i", { style: { left: `${(100 * (left + (here + 0.5) * pitch)) / width}%` } })),
    legend(say(result.key)));
}

function Point({ point, nodes }) {
  const { number, title, sentences, lines, better } = point;
  const isHere = state.game.at === nodes[number] || lines.includes(state.preview?.source);
  const retry = () => visit(nodes[number - 1], { node: nodes[number - 1], mistake: { ...state.game.nodes[nodes[number]], id: nodes[number] }, better });
  const onStep = (variation, step) => {
    visit(nodes[variation.from]);
    preview(nodes[variation.from], variation.plies, step, { source: variation });
  };
  return h("li", { "aria-current": isHere || undefined },
    h("div", { class: "row spread" },
      button(say(title), () => visit(nodes[number]), { class: "link point" }),
      better.length > 0 && button(t("Retry"), retry, { class: "retry" })),
    isHere && [h("p", null, paragraph(say(sentences))), lines.map((variation) => h(Variation, { variation, onStep }))]);
}

function retryWords({ mistake, better, tried, marks, isTold }) {
  if (isTold) return t("Better: {moves}.", { moves: items(better.map(moveName)) });
  if (!tried) return t("Here {who} played {move}. Find a better move.", { who: seatName(mistake.seat), move: moveName(mistake.move) });
  if (marks === undefined) return spinner(t("checking"));
  const move = moveName(state.game.nodes[tried]?.move ?? "");
  if (marks === null) return t("? {move} could not be judged in time.", { move });
  if (!marks.length) return t("✓ {move} is a good move.", { move });
  return t("× {move} is a mistake too: {marks}.", { move, marks: items(marks.map(({ name }) => say(name))) });
}

export function Retry() {
  const { node, mistake, better, tried, isTold } = state.retry;
  const again = (more) => () => goTo(node, { retry: { node, mistake, better, ...more } });
  return h("div", { id: "retry", class: "card" },
    h("p", { class: "lead", role: "status" }, retryWords(state.retry)),
    h("div", { class: "row" },
      tried && button(t("Try again"), again(), { id: "again" }),
      !isTold && button(t("Show the answer"), again({ isTold: true }), { id: "tell" }),
      button(t("Done"), () => visit(state.game.nodes[mistake.id] ? mistake.id : node), { id: "done" })));
}

export function Review() {
  const [review, nodes] = [shown(), wholeLine()];
  const start = button(t("Review the game"), () => update({ review: { nodes }, along: nodes.at(-1), error: null }), { id: "review", class: "primary", disabled: nodes.length < 2 });
  if (state.retry) return h("p", { class: "hint" }, t("The review is hidden while you try again."));
  if (!review) {
    const back = () => visit(state.review.nodes.at(-1));
    return [
      h("p", { class: "hint" }, t("Judge every move of this line, and find where the game turned.")),
      h("div", { class: "row" }, start, standing() && button(t("Go to the reviewed line"), back, { id: "to-review" })),
    ];
  }
  const progress = isReviewing() && h("div", { class: "row spread" }, spinner(t("reviewing")), button(t("Stop"), stop));
  if (!review.result) return progress;
  const { headline, points, doubts } = review.result;
  return [
    progress,
    h("p", { id: "result", class: "lead" }, say(headline)),
    h(Graph, { review }),
    h("h2", null, t("Turning points")),
    points.length ? h("ol", { id: "points" }, points.map((point) => h(Point, { point, nodes: review.nodes }))) : h("p", { class: "hint" }, review.isDone ? t("None was found.") : "…"),
    say(doubts).map((doubt) => h("p", { class: "hint" }, doubt)),
    review.isDone && (!review.nodes.includes(nodes.at(-1)) || say(doubts).length > 0) && start,
  ];
}
