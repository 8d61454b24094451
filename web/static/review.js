// The review of the line on the board: its graph, and the turning points of the whole game or of one seat.
import { showBoard } from "./board.js";
import { button, drawing, labelled, legend, select, spinner } from "./controls.js";
import { goTo, preview, wholeLine } from "./play.js";
import { h } from "./preact.js";
import { Variation } from "./question.js";
import { retry } from "./retry.js";
import { job } from "./server.js";
import { state, update, watch } from "./state.js";
import { keepReview, keptReview } from "./storage.js";
import * as tree from "./tree.js";
import { capital, paragraph, say, seatName, t } from "./words.js";

// In place of a seat, for the story of the whole game.
const EVERYONE = 0;

// The review, unless some of its moves have been taken back.
const standing = () => (state.game.nodes[state.review?.nodes.at(-1)] ? state.review : null);
// The review, if its line is the one on the board, or the beginning of that.
const shown = () => (wholeLine().includes(standing()?.nodes.at(-1)) ? state.review : null);
// Go to a node of the reviewed line, and stay on that line even if it is a side line.
const visit = (node) => goTo(node, { along: state.review?.nodes.at(-1), retry: null });
const stop = () => update({ review: state.review.result ? { ...state.review, isDone: true } : null });

export const isReviewing = () => Boolean(standing()) && !state.review.isDone;

// Whose story is told. Until that is chosen, it is that of the only person among computer seats.
function teller() {
  const people = state.view.seats.filter(({ seat }) => !state.game.computers[seat]);
  return state.review.seat ?? (people.length === 1 && state.view.seats.length > 1 ? people[0].seat : EVERYONE);
}

const story = () => shown()?.result?.stories[teller()];

// Text that is the same exactly when the game, the names and the moves of some nodes are.
const subjectOf = (nodes) => JSON.stringify([state.game.keys, nodes.map((node) => [node, state.game.nodes[node]?.move])]);

function keepAcrossReloads() {
  watch(
    () => state.opened === 1,
    () => {
      const kept = keptReview();
      if (kept && kept.subject === subjectOf(kept.review.nodes)) update({ review: kept.review, along: kept.review.nodes.at(-1) });
    },
  );
  watch(
    () => standing()?.isDone && state.review,
    () => keepReview({ subject: subjectOf(state.review.nodes), review: state.review }),
  );
}

export function keepReviewing() {
  keepAcrossReloads();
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
}

// Go to the next turning point by its move's number, or with -1 to the one before.
export function jump(by) {
  const here = tree.pathTo(state.game, state.game.at).length;
  const numbers = (story()?.points ?? []).map(({ number }) => number).filter((number) => (number - here) * by > 0);
  if (numbers.length) visit(state.review.nodes[by > 0 ? Math.min(...numbers) : Math.max(...numbers)]);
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
  const { number, isDecisive, title, sentences, facts, lines, advice } = point;
  const isHere = state.game.at === nodes[number] || lines.includes(state.preview?.source);
  const onChoice = ({ currentTarget }) => {
    visit(nodes[number]);
    queueMicrotask(() => currentTarget.closest("li")?.scrollIntoView({ block: "nearest" }));
  };
  const onStep = (variation, step) => {
    visit(nodes[variation.from]);
    preview(nodes[variation.from], variation.plies, step, { source: variation });
    showBoard();
  };
  return h("li", { "aria-current": isHere || undefined, ref: isHere ? reveal : undefined },
    h("div", { class: "row spread" },
      button(say(title), onChoice, { class: "link point" }),
      advice && button(t("Retry"), () => retry(nodes[number], advice, nodes.at(-1)), { class: "retry" })),
    (isHere || isDecisive) && [
      h("p", null, paragraph(say(sentences))),
      lines.map((variation) => h(Variation, { variation, onStep })),
      say(facts).length > 0 && h("details", { class: "facts" }, h("summary", null, t("All the reasons")), say(facts).map((fact) => h("p", null, fact))),
    ]);
}

// For `ref`: scroll the panel, and never the page, until a point shows.
function reveal(element) {
  queueMicrotask(() => {
    const panel = element?.closest("[role=tabpanel]");
    if (!panel) return;
    const [point, frame] = [element.getBoundingClientRect(), panel.getBoundingClientRect()];
    panel.scrollTop += Math.min(point.top - frame.top, Math.max(point.bottom - frame.bottom, 0));
  });
}

// The decisive moment comes before the graph, and the other points after it.
function Story({ review }) {
  const { headline, points } = story();
  const list = (some) => h("ol", null, some.map((point) => h(Point, { key: point.number, point, nodes: review.nodes })));
  const [decisive, rest] = [points.filter((point) => point.isDecisive), points.filter((point) => !point.isDecisive)];
  const tellers = [[EVERYONE, t("The whole game")], ...state.view.seats.map(({ seat }) => [seat, capital(seatName(seat))])];
  return [
    labelled(t("Whose story"), select(teller(), tellers, (seat) => update({ review: { ...review, seat } }), { id: "teller" }), { class: "field inline" }),
    h("p", { id: "result", class: "lead" }, say(headline)),
    h("div", { id: "points" },
      decisive.length > 0 && [h("h2", null, t("The decisive moment")), list(decisive)],
      h(Graph, { review }),
      rest.length > 0 && [h("h2", null, decisive.length ? t("The rest, in order") : t("Turning points")), list(rest)],
      !points.length && [h("h2", null, t("Turning points")), h("p", { class: "hint" }, review.isDone ? t("None was found.") : "…")]),
  ];
}

// Where the tabs stand under the board, a review would begin below the screen.
function showTabs() {
  const [tabs, table] = [document.getElementById("tabs"), document.getElementById("table")];
  if (tabs.getBoundingClientRect().top > table.getBoundingClientRect().bottom) tabs.scrollIntoView();
}

export function Review() {
  const [review, nodes] = [shown(), wholeLine()];
  const begin = () => {
    update({ review: { nodes, seat: review?.seat }, along: nodes.at(-1), error: null });
    showTabs();
  };
  const start = button(t("Review the game"), begin, { id: "review", class: "primary", disabled: nodes.length < 2 });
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
  const { doubts } = review.result;
  return [
    progress,
    h(Story, { review }),
    say(doubts).map((doubt) => h("p", { class: "hint" }, doubt)),
    review.isDone && (!review.nodes.includes(nodes.at(-1)) || say(doubts).length > 0) && start,
  ];
}
