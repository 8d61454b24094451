// Opening and saving files.
import { button } from "./controls.js";
import { draftGame, draftKeys, mend } from "./draft.js";
import { isEditing, line, open, previewed, wholeLine } from "./play.js";
import { h } from "./preact.js";
import { enteredQuestion } from "./question.js";
import { call, job } from "./server.js";
import { Drafts, Games, title } from "./shelf.js";
import { attempt, state, update } from "./state.js";
import * as tree from "./tree.js";
import { N_, inContext, sentence, t, told } from "./words.js";

// In base64 this much still fits a request.
const MOST_MB = 2.9;
const FILES = {
  record: ["game.txt", inContext("file", "Record")],
  position: ["position.txt", inContext("file", "Position")],
  picture: ["board.svg", inContext("file", "Picture (SVG)")],
  page: ["game.html", inContext("file", "Page (HTML)")],
};

export async function openFile(file) {
  if (file.size > MOST_MB * 2 ** 20) return update({ error: told(N_("the file is larger than {size} MB"), { size: MOST_MB }) });
  const url = await new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), {
      onload: () => resolve(reader.result),
      onerror: () => reject({ words: told(N_("the file cannot be read")) }),
    });
    reader.readAsDataURL(new Blob([file]));
  });
  const listing = await job("open", { name: file.name ?? "text", data: url.split(",")[1] ?? "" });
  const first = listing.games.find((game) => game.keys);
  const illegal = listing.games.find((game) => game.draft);
  if (!first && illegal) return update({ listing: listing.games.length > 1 ? listing : null }), mend(illegal.draft);
  if (!first) return update({ error: listing.games[0]?.error ?? told(N_("the file holds no position")) });
  if (listing.games.length > 1) open(tree.newGame(first), { listing, tab: "keep" });
  else open({ ...tree.newGame(first), edits: 1 }, { listing: null, tab: "analysis" });
}

export const openText = (text) => attempt(openFile(new Blob([text])));

// The whole game, with what is on the board of a line that is looked at.
function recordOf(game, lookedAt) {
  const whole = structuredClone(game);
  tree.graft(whole, whole.at, lookedAt);
  const [main, ...sideLines] = tree.linesOf(whole);
  return { keys: game.keys, moves: main?.moves ?? [], sideLines, computers: game.computers, question: game.question };
}

async function draftContents() {
  const { game, view, faults } = await call("draft", { keys: draftKeys() });
  if (!game) throw { words: told(N_("the draft cannot be saved yet: {fault}"), { fault: faults[0].words }) };
  return recordOf(draftGame(game, enteredQuestion(view)), []);
}

// What the server takes of the game for a kind of file.
function gameContents(kind) {
  const { game, view, preview } = state;
  if (kind === "record") return recordOf(game, previewed());
  if (kind === "page" && !preview) return { keys: game.keys, moves: tree.movesTo(game, wholeLine().at(-1)) };
  return { ...line(), question: view ? enteredQuestion(view) : game.question };
}

async function save(kind) {
  const contents = isEditing() ? await draftContents() : gameContents(kind);
  const { text } = await call("save", { ...contents, kind, lang: state.lang });
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: FILES[kind][0] }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function Listing() {
  const { games, more } = state.listing;
  const item = (found) => h("li", null, found.error ? [h("span", { class: "hint" }, sentence(found.error)), found.draft && button(t("Mend it"), () => mend(found.draft), { class: "mend" })]
    : button(title(found.keys, found.keys, found.plies.length, found.sideLines.length), () => open(tree.newGame(found)), { class: "link", "aria-current": found.keys === state.game.keys || undefined }));
  return [
    h("h2", null, t("In the file")),
    h("ol", { id: "listing" }, games.map(item)),
    more && h("p", { class: "hint" }, t("Only the first {count} are listed.", { count: games.length })),
  ];
}

export function Keep() {
  const onFile = ({ target }) => target.files[0] && attempt(openFile(target.files[0])).then(() => (target.value = ""));
  return [
    h("h2", null, t("Open")),
    h("form", { onSubmit: (event) => (event.preventDefault(), openText(event.target.elements.text.value)) },
      h("textarea", { id: "pasted", name: "text", rows: 4, required: true, spellcheck: false, "aria-label": t("A position or a record"), placeholder: t("Paste a position, a record or puzzles, or drop a file on the page") }),
      h("div", { class: "row" },
        h("button", { id: "open-text", class: "primary" }, t("Open the text")),
        button(t("Choose a file…"), () => document.getElementById("file").click()),
        h("input", { id: "file", type: "file", hidden: true, onChange: onFile }))),
    state.listing && h(Listing),
    h("h2", null, isEditing() ? t("Save the draft") : t("Save")),
    h("div", { class: "row" }, Object.entries(FILES).map(([kind, [, label]]) => button(t(label), () => attempt(save(kind)), { id: `save-${kind}` }))),
    h(Drafts),
    h(Games),
  ];
}
