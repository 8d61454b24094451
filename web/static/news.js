// What a person must know before going on: what befell the people since the last turn, and what the next move costs.
import { isAtEnd } from "./play.js";
import { h } from "./preact.js";
import { state } from "./state.js";
import { N_, say, seatName, t } from "./words.js";

const CHANGES = { filled: N_("new since {who}'s last turn"), emptied: N_("emptied since {who}'s last turn") };

// A cell's class and words, if it has changed since the person's last turn.
export function change(cell) {
  const { news } = state.view;
  const kind = Object.keys(CHANGES).find((name) => news[name].includes(cell));
  return kind ? [kind, t(CHANGES[kind], { who: seatName(news.seat) })] : [];
}

export function ChangeKey() {
  const entry = (kind) => h("li", null, h("i", { class: kind }), t(CHANGES[kind], { who: seatName(state.view.news.seat) }));
  return h("ul", { id: "change-key", class: "key" }, Object.keys(CHANGES).filter((kind) => state.view.news[kind].length).map(entry));
}

// The latest comes first.
export function News() {
  const { news: { events, stuck }, warning } = state.view;
  const items = [
    warning && h("p", { id: "warning", class: "lead" }, say(warning)),
    stuck && h("p", null, say(stuck)),
    ...events.toReversed().map(({ number, words }) => h("p", null, h("small", null, t("Move {number}", { number })), " ", say(words))),
  ].filter(Boolean);
  const isLookingBack = state.retry || (state.tab === "review" && !isAtEnd()); // the review tells it then
  if (isLookingBack || !items.length) return h("div", { id: "news", role: "status" });
  return h("div", { id: "news", role: "status", class: "card" }, items);
}
