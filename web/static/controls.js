// The small parts that every panel is made of.
import { h } from "./preact.js";
import { state } from "./state.js";
import { moveName, seatName } from "./words.js";

export const button = (label, onClick, more = {}) => h("button", { type: "button", onClick, ...more }, label);

// A drawing that the server made. It escapes all text, and nothing else is ever inserted as markup.
export const drawing = (markup, more = {}) => h("span", { "aria-hidden": true, ...more, dangerouslySetInnerHTML: { __html: markup } });

// A legend from the server: pairs of a drawing and its words.
export const legend = (entries, more = {}) => h("ul", { class: "key", ...more }, entries.map(([sign, words]) => h("li", null, drawing(sign), words)));

export const labelled = (label, control, more = {}) => h("label", { class: "field", ...more }, h("span", null, label), control);

// `options` are pairs of a value and its label.
export const select = (value, options, onChoice, more = {}) =>
  h(
    "select",
    { value: String(value), onChange: (event) => onChoice(options[event.target.selectedIndex][0]), ...more },
    options.map(([option, label]) => h("option", { value: String(option) }, label)),
  );

// An empty field gives null.
export const number = (value, onNumber, more = {}) =>
  h("input", {
    type: "number",
    inputMode: "numeric",
    value: value ?? "",
    onInput: ({ target }) => onNumber(target.value === "" ? null : Number(target.value)),
    ...more,
  });

export const check = (label, checked, onCheck, more = {}) =>
  h("label", { class: "check" }, h("input", { type: "checkbox", checked: Boolean(checked), onChange: (event) => onCheck(event.target.checked), ...more }), label);

export const toggled = (list, item) => (list.includes(item) ? list.filter((other) => other !== item) : [...list, item]);

export const disc = (seat, view = state.view) => h("b", { class: "disc", style: { background: view?.seats[seat - 1]?.colour } }, seat);

// A move as a button: its number, its seat and its name.
export const plyButton = (count, { seat, move }, isCurrent, onClick, ...after) =>
  button([h("small", null, count), disc(seat), moveName(move), ...after], onClick, {
    class: "ply",
    "aria-current": isCurrent || undefined,
    title: seatName(seat),
  });

export const spinner = (label) => h("span", { class: "working" }, h("i", { "aria-hidden": true }), label);

// For `ref`: give the focus to an element when it appears.
export const focusOnce = (element) => element?.focus({ preventScroll: true });
