// The page: the seats, the board, and the tabs over the record.
import { Analysis } from "./analysis.js";
import { Ask } from "./ask.js";
import { button, spinner } from "./controls.js";
import { draftNewGame, draftView } from "./draft.js";
import { Keep } from "./keep.js";
import { Shortcuts } from "./keys.js";
import { ChangeKey, News } from "./news.js";
import { isEditing } from "./play.js";
import { h } from "./preact.js";
import { Preview, Record, Steps } from "./record.js";
import { Retry } from "./retry.js";
import { Review } from "./review.js";
import { Seats } from "./seats.js";
import { DraftSeats, DraftTable, Setup } from "./setup.js";
import { attempt, state, update } from "./state.js";
import { Table, Why } from "./table.js";
import { inContext, otherLang, sentence, t } from "./words.js";

const TABS = {
  analysis: [Analysis, inContext("tab", "Analysis")],
  ask: [Ask, inContext("tab", "Ask")],
  review: [Review, inContext("tab", "Review")],
  setup: [Setup, inContext("tab", "Set up")],
  keep: [Keep, inContext("tab", "Files")],
};

// Files keeps a draft on the board, to save it. One that was not touched starts again from the game's position.
function show(tab) {
  if (tab === state.tab) return;
  const draft = state.draft?.isEdited ? state.draft : null;
  const isDraftShown = tab === "setup" || (tab === "keep" && isEditing() && Boolean(draft));
  update({ tab, error: null, draft, isDraftShown, checked: isEditing() && isDraftShown ? state.checked : null });
}

function Header() {
  return h("header", null,
    h("h1", null, h("img", { src: "icon.svg", alt: "" }), t(inContext("title", "huandoku"))),
    state.game && button(t("New game"), () => attempt(draftNewGame()), { id: "new" }),
    button(t(inContext("the other language", "中文")), () => update({ lang: otherLang() }), { id: "lang", lang: otherLang() }));
}

function Trouble() {
  const lost = t("The server does not answer; your game is kept, and goes on when “huandoku serve” runs again.");
  const words = state.lost ? lost : state.error && sentence(state.error);
  return h("div", { id: "trouble", role: "alert" },
    words && [h("p", null, words), !state.lost && button("×", () => update({ error: null }), { "aria-label": t("Close") })]);
}

// What was guessed or passed over in the game's file.
function Notices() {
  const { game } = state;
  return game.notices?.length > 0 && h("div", { id: "file-notices", class: "notice row spread", role: "status" },
    h("div", null, game.notices.map((words) => h("p", null, sentence(words)))),
    button("×", () => ((game.notices = []), update()), { id: "close-notices", "aria-label": t("Close") }));
}

// What there is to say of the position on the board. It stands beside the board, or right under it.
const Remarks = () => h("div", { id: "remarks" }, h(Why), state.retry && h(Retry), h(Preview), h(News), h(Notices));

function Tabs({ isReady }) {
  const names = Object.keys(TABS);
  const onKeyDown = (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by) return;
    event.stopPropagation();
    show(names.at((names.indexOf(state.tab) + by) % names.length));
    document.getElementById(`tab-${state.tab}`).focus();
  };
  const tab = ([name, [, label]]) =>
    button(t(label), () => show(name), {
      id: `tab-${name}`, role: "tab", "aria-selected": name === state.tab, tabIndex: name === state.tab ? 0 : -1,
      onMouseDown: (event) => (event.preventDefault(), document.activeElement.blur()),
    });
  return h("section", { id: "tabs", class: "panel" },
    h("div", { role: "tablist", onKeyDown }, Object.entries(TABS).map(tab)),
    h("div", { key: state.tab, role: "tabpanel", "aria-labelledby": `tab-${state.tab}` }, (isReady || state.tab === "keep") && h(TABS[state.tab][0])));
}

export function Page() {
  const isReady = Boolean(isEditing() ? draftView() : state.view);
  const isPlaying = isReady && !isEditing();
  return [
    h(Header),
    h(Trouble),
    h("div", { id: "notice", role: "status" }, state.notice && spinner(sentence(state.notice))),
    state.game && h("main", { class: isPlaying ? "playing" : undefined },
      h("section", { id: "table" }, isPlaying ? [h(Table), h(Steps)] : isReady && h(DraftTable)),
      h("div", { id: "tools" }, isPlaying && h(Remarks), h(Tabs, { isReady }), isPlaying && h("section", { id: "moves", class: "panel" }, h(Record))),
      isReady && h("aside", { class: "panel" }, isPlaying ? [h(Seats), h(ChangeKey), h(Shortcuts)] : h(DraftSeats))),
  ];
}
