// What a move does in the position on the board, as sentences that point at their cells.
import { button } from "./controls.js";
import { line, place } from "./play.js";
import { h } from "./preact.js";
import { call } from "./server.js";
import { state, update, watch } from "./state.js";
import { say } from "./words.js";

// For an element: mark some cells while the pointer or the focus is on it.
export function marking(cells) {
  const mark = (marked) => () => update({ marked });
  return { onMouseEnter: mark(cells), onMouseLeave: mark(null), onFocus: mark(cells), onBlur: mark(null) };
}

// `wanted` gives the move that is to be explained, if any.
export function keepExplaining(wanted) {
  watch(
    () => wanted() && `${place()} ${wanted()} ${state.contact}`,
    async (signal) => {
      const [of, move] = [place(), wanted()];
      update({ effects: { ...(await call("effects", { ...line(), move }, signal)), of, move } });
    },
  );
}

export function Effects({ move }) {
  const { effects } = state;
  if (effects?.of !== place() || effects.move !== move) return null;
  const item = ({ words, cells }) =>
    h("li", null, cells.length ? button(say(words), () => update({ marked: cells }), { class: "link", ...marking(cells) }) : say(words));
  return h("ul", { class: "effects" }, effects.reasons.map(item));
}
