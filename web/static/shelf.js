// The lists of the games and the drafts that this browser keeps.
import { button } from "./controls.js";
import { showDraft } from "./draft.js";
import { isEditing, open } from "./play.js";
import { h } from "./preact.js";
import { rulesName } from "./settings.js";
import { attempt, state } from "./state.js";
import { forget, shelvedDrafts, shelvedGames } from "./storage.js";
import * as tree from "./tree.js";
import { clauses, inContext, items, remarkText, t } from "./words.js";

function describe(keys, { within }, counts) {
  const { id, players, names } = keys;
  const board = clauses([rulesName(keys), t("{count:# seat|# seats}", { count: players }), ...counts]);
  const task = within != null && t("within {count}", { count: within });
  return [remarkText(id ?? ""), items(names ?? []), board, task].filter(Boolean).join(" · ");
}

export function title(keys, question, moves, sideLines) {
  const counts = [t("{count:# move|# moves}", { count: moves })];
  if (sideLines > 0) counts.push(t("{count:# side line|# side lines}", { count: sideLines }));
  return describe(keys, question, counts);
}

function Item({ kept, label, onOpen, isCurrent }) {
  const onForget = () => confirm(t("Forget “{label}”?", { label })) && attempt(forget(kept));
  return h("li", { class: "row spread" },
    button([label, h("small", null, new Date(kept.time).toLocaleString(t(inContext("locale of dates", "en-GB"))))], onOpen, { class: "link", "aria-current": isCurrent || undefined }),
    !isCurrent && button("×", onForget, { "aria-label": t("Forget this") }));
}

export function Games() {
  const item = (game) => {
    const [main, ...sideLines] = tree.linesOf(game);
    const label = title(game.keys, game.question, main?.moves.length ?? 0, sideLines.length);
    const isCurrent = game.id === state.game.id;
    // This tab's own copy may be ahead of the shelf's, if the browser could not keep it.
    return h(Item, { key: game.id, kept: game, label, isCurrent, onOpen: () => open(isCurrent ? state.game : game) });
  };
  const games = shelvedGames();
  return games.length > 0 && [h("h2", null, t("Games in this browser")), h("ul", { id: "shelf", class: "shelf" }, games.map(item))];
}

export function Drafts() {
  const item = (draft) => {
    const { game, size, rules, names, remarks, question, pieces } = draft;
    const label = describe({ game, size, names, ...rules, ...remarks }, question, [t(inContext("on a board", "{count:# piece|# pieces}"), { count: Object.keys(pieces).length })]);
    return h(Item, { key: draft.id, kept: draft, label, isCurrent: draft.id === state.draft?.id, onOpen: () => showDraft(draft) });
  };
  const drafts = shelvedDrafts().filter((draft) => !isEditing() || draft.id !== state.draft?.id);
  return drafts.length > 0 && [h("h2", null, t("Drafts to bring back")), h("ul", { id: "drafts", class: "shelf" }, drafts.map(item))];
}
