// What is wrong with a draft. The list stands under the board; while it is out of view, its first line floats at the top.
import { button } from "./controls.js";
import { h } from "./preact.js";
import { state, update } from "./state.js";
import { say, sentence, t } from "./words.js";

// So much of the list must show.
const SHARE = 0.95;

const observer = new IntersectionObserver((entries) => update({ areFaultsHidden: entries.at(-1).intersectionRatio < SHARE }), { threshold: SHARE });
const observe = (element) => (element ? observer.observe(element) : observer.disconnect());

// Once closed, it comes back with the next change to the position or the rules.
function FirstFault({ sentences: [first, ...others] }) {
  if (!first || !state.areFaultsHidden || state.closedFaults === state.checked) return null;
  return h("div", { id: "first-fault", class: "notice" },
    h("p", null, first, others.length > 0 && h("b", null, " ", t("(and {count} more)", { count: others.length }))),
    button("×", () => update({ closedFaults: state.checked }), { "aria-label": t("Close") }));
}

export function Faults({ faults, notices }) {
  const [wrong, idle] = [faults.map(({ words }) => sentence(words)), notices.map(say)];
  return [
    h("div", { id: "faults", role: "status", ref: observe },
      wrong.length ? h("ul", { class: "notice" }, wrong.map((words) => h("li", null, words))) : h("p", { class: "hint" }, t("✓ The position is legal.")),
      idle.map((words) => h("p", { class: "notice idle" }, words))),
    h(FirstFault, { sentences: [...wrong, ...idle] }),
  ];
}
