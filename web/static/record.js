// The moves of the game with its side lines, and the buttons that step through them.
import { button, plyButton } from "./controls.js";
import { awaitsPerson, canRestore, canUndo, deleteLine, goTo, keepPreview, line, place, play, restore, step, undo } from "./play.js";
import { h } from "./preact.js";
import { call } from "./server.js";
import { attempt, state, update, watch } from "./state.js";
import * as tree from "./tree.js";
import { N_, inContext, remarkText, say, t, told } from "./words.js";

// Of a long line, only so many moves on each side of the current one are listed.
const NEAR = 200;

// Scroll the list, and never the page, to the current move.
function reveal() {
  const [list, current] = [document.getElementById("record"), document.querySelector("#record .current")];
  if (current) list.scrollTop = current.offsetTop + (current.offsetHeight - list.clientHeight) / 2;
}

// It does so whenever the list may have been laid out anew.
export function keepRevealing() {
  addEventListener("resize", reveal);
  watch(() => `${state.view?.of} ${state.game.edits} ${state.lang} ${state.isFair} ${state.isDraftShown}`, () => queueMicrotask(reveal));
}

function lineFrom(first, firstCount, current) {
  const { game, isFair, preview } = state;
  const items = [];
  for (let [id, count] = [first, firstCount]; id; [id, count] = [game.nodes[id].children[0], count + 1]) {
    const node = game.nodes[id];
    const distance = Math.abs(count - current);
    if (distance === NEAR) items.push(h("span", { key: id }, "…"));
    if (distance >= NEAR) continue;
    const marks = isFair ? [] : (node.marks ?? []).map(({ sign, name }) => h("em", { title: say(name) }, sign));
    const ply = plyButton(count, node, id === game.at && !preview, () => goTo(id, { along: null }), ...marks);
    items.push(h("span", { key: id, class: id === game.at ? "current" : undefined }, ply));
    const [main, ...sides] = tree.siblingsOf(game, id);
    if (id === main) items.push(...sides.map((side) => h("div", { key: side, class: "side" }, lineFrom(side, count, current))));
  }
  return items;
}

// The move is for the position on the board as it is entered, and for no later one.
async function playTyped(event) {
  event.preventDefault();
  const [field, of] = [event.target.elements.move, place()];
  const text = field.value.trim();
  if (!text) return;
  const typed = awaitsPerson() && (await call("typed", { ...line(), text }));
  if (!typed || of !== place() || !awaitsPerson()) {
    return update({ error: told(N_("“{text}” was not played, as another move was being made; wait for your turn, or pause"), { text }) });
  }
  field.value = "";
  play(typed.move);
}

export function Steps() {
  const { game, preview } = state;
  const isFirst = preview ? !preview.step : game.at === tree.ROOT;
  const isLast = preview ? preview.step === preview.plies.length : !game.nodes[game.at].children.length;
  const stepper = (id, sign, label, by, isIdle) => button(sign, () => step(by), { id, title: label, "aria-label": label, "aria-disabled": isIdle });
  return (
    h("nav", { id: "steps", "aria-label": t("Step through the moves") },
      stepper("first", "⇤", t("First position"), -Infinity, isFirst),
      stepper("previous", "←", t("Previous move"), -1, isFirst),
      stepper("next", "→", t("Next move"), 1, isLast),
      stepper("last", "⇥", t("Last position"), Infinity, isLast),
      button(t("Undo"), undo, { id: "undo", "aria-disabled": !canUndo() }))
  );
}

export function Preview() {
  const { game, preview } = state;
  return preview && h("div", { id: "preview", class: "card row" },
    h("span", null, t("A line to look at: move {number} of {total}.", { number: preview.step, total: preview.plies.length })),
    button(t("Keep it"), keepPreview, { id: "keep-line" }),
    button(t("Back to the game"), () => goTo(game.at), { id: "leave-line" }));
}

export function Record() {
  const { game } = state;
  const [first] = game.nodes[tree.ROOT].children;
  const branch = tree.branchOf(game, game.at);
  const remarks = [game.keys.id, game.keys.note].filter((remark) => remark != null);
  return [
    h("h2", null, t(inContext("heading", "Moves"))),
    remarks.length > 0 && h("p", { id: "note" }, remarks.map(remarkText).join(" · ")),
    h("div", { id: "record" }, first ? lineFrom(first, 1, tree.pathTo(game, game.at).length) : h("p", { class: "hint" }, t("Click a cell to move."))),
    branch && h("div", { class: "row" },
      button(t("Make this the main line"), () => (tree.promote(game, game.at), update({ along: null })), { id: "promote" }),
      button(t("Delete this side line"), () => deleteLine(branch), { id: "prune" })),
    canRestore() && h("div", { class: "row" }, button(t("Bring back the deleted moves"), restore, { id: "restore" })),
    h("form", { onSubmit: (event) => attempt(playTyped(event)) },
      h("input", { id: "typed", name: "move", autocomplete: "off", autocapitalize: "off", "aria-label": t("Type a move"), placeholder: t("Type a move, such as r4c5") })),
  ];
}
