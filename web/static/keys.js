// The keyboard's shortcuts, and pasting or dropping a file anywhere on the page.
import { focusBoard } from "./board.js";
import { openFile, openText } from "./keep.js";
import { goTo, isEditing, setFair, step, switchLine, undo } from "./play.js";
import { h } from "./preact.js";
import { jump } from "./review.js";
import { attempt, state } from "./state.js";
import { N_, inContext, t } from "./words.js";

// The keys, how they are shown, what they do, and that in words.
const SHORTCUTS = [
  [{ ArrowLeft: () => step(-1), ArrowRight: () => step(1), ",": () => step(-1), ".": () => step(1) }, "← →  , .", N_("Previous and next move")],
  [{ Home: () => step(-Infinity), End: () => step(Infinity) }, "Home End", N_("First and last position")],
  [{ "[": () => switchLine(-1), "]": () => switchLine(1) }, "[ ]", N_("Switch between side lines")],
  [{ p: () => jump(-1), n: () => jump(1) }, "p n", N_("Previous and next turning point")],
  [{ u: undo }, "u", N_("Undo")],
  [{ a: () => setFair(!state.isFair) }, "a", N_("Show or hide the analysis")],
  [{ m: () => document.getElementById("typed").focus() }, "m", N_("Type a move")],
  [{ b: focusBoard }, "b", N_("Go to the board: arrows choose a cell, Enter plays it")],
  [{ Escape: () => state.preview && goTo(state.game.at) }, "Esc", N_("Leave the board, a field or a line")],
];
const ACTIONS = Object.assign({}, ...SHORTCUTS.map(([actions]) => actions));

const isTyping = ({ target }) => target.matches?.("textarea, select, input:not([type=checkbox])");

export function listen() {
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && isTyping(event)) return event.target.blur();
    if (!state.view || isTyping(event) || event.altKey || event.ctrlKey || event.metaKey) return;
    if (!Object.hasOwn(ACTIONS, event.key) || (isEditing() && event.key !== "b")) return;
    event.preventDefault();
    ACTIONS[event.key]();
  });
  document.addEventListener("paste", (event) => isTyping(event) || openText(event.clipboardData.getData("text")));
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    const [file] = event.dataTransfer.files;
    if (file) event.preventDefault(), attempt(openFile(file));
  });
}

export const Shortcuts = () =>
  h("details", { id: "shortcuts" },
    h("summary", null, t(inContext("keyboard", "Keys"))),
    h("dl", null, SHORTCUTS.map(([, keys, words]) => [h("dt", null, h("kbd", null, keys)), h("dd", null, t(words))])));
