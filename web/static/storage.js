// Each tab keeps its own game and draft, and copies them to a shelf that all tabs share and that outlasts them.
// A tab holds a lock on the shelf's copy of what it has open. Without the lock, its changes go to a new copy.
import { state, update, watch } from "./state.js";
import { questionIn } from "./tree.js";
import { N_, told } from "./words.js";

const GAMES = "huandoku:game:";
const DRAFTS = "huandoku:draft:";
const TAB = "huandoku:tab";
const REVIEW = "huandoku:review";
const LANG = "huandoku:lang";

// The ids of the copies that this tab has locked.
const held = new Set();

function read(store, key) {
  try {
    return JSON.parse(window[store].getItem(key));
  } catch {
    return null;
  }
}

function write(store, key, value) {
  try {
    window[store].setItem(key, JSON.stringify(value));
  } catch {
    update({ error: told(N_("the browser cannot keep this game; save its record, or forget some older games")) });
  }
}

// Release 0.2 kept a game's question among its keys, and less of a draft.
const migratedGame = (game) => ({ question: questionIn(game.keys), ...game });
// A draft from before these settings were added has them at the values that its game then had.
const LATER_SETTINGS = { raid_after: 2, raid_size: 3, blocked: [], shapes: [] };
const migratedDraft = (draft) => ({ question: {}, remarks: {}, computers: {}, edits: draft.isEdited ? 1 : 0, ...draft, rules: { ...LATER_SETTINGS, ...draft.rules } });

const keyOf = (kept) => (kept.nodes ? GAMES : DRAFTS) + kept.id;
const isAsShelved = (kept) => read("localStorage", keyOf(kept))?.stamp === kept.stamp;

// What this tab had before it was loaded again. Any of that which the shelf lacks is put there.
export function restoreTab() {
  const tab = read("sessionStorage", TAB) ?? {};
  const [game, draft] = [tab.game && migratedGame(tab.game), tab.draft && migratedDraft(tab.draft)];
  for (const kept of [game, draft]) {
    if (kept?.edits && !(kept.id && isAsShelved(kept))) shelve(kept);
  }
  return { isDraftShown: tab.tab === "setup", ...tab, game, draft };
}

// The tab's latest finished review. It can be made again, so it is left out where there is no room.
export const keptReview = () => read("sessionStorage", REVIEW);
export function keepReview(review) {
  try {
    sessionStorage.setItem(REVIEW, JSON.stringify(review));
  } catch {
    // the game itself says so, if the browser keeps nothing
  }
}

// Until the reader has chosen, it is Chinese if `serve` or the browser speaks it.
const speaksChinese = [document.documentElement.lang, navigator.language].some((tag) => tag.startsWith("zh"));
export const restoreLang = () => read("localStorage", LANG) ?? (speaksChinese ? "zh" : "en");

// The latest first.
function shelved(prefix) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
    return keys.map((key) => read("localStorage", key)).filter((kept) => kept?.id).sort((a, b) => b.time - a.time);
  } catch {
    return [];
  }
}

export const shelvedGames = () => shelved(GAMES).map(migratedGame);
export const shelvedDrafts = () => shelved(DRAFTS).map(migratedDraft);

export const forget = (kept) =>
  navigator.locks.request(kept.id, { ifAvailable: true }, (lock) => {
    if (!lock) return update({ error: told(N_("another tab has that open; close it there first")) });
    localStorage.removeItem(keyOf(kept));
    update();
  });

export function forgetDraftInUse() {
  if (held.has(state.draft.id)) localStorage.removeItem(keyOf(state.draft));
}

function shelve(kept) {
  if (!held.has(kept.id) || !isAsShelved(kept)) {
    kept.id = crypto.randomUUID();
    held.add(kept.id); // no other tab knows it yet
  }
  Object.assign(kept, { stamp: crypto.randomUUID(), time: Date.now(), shelvedAt: kept.edits });
  write("localStorage", keyOf(kept), kept);
}

// Lock a copy until the signal, unless another tab has it.
const hold = (id, signal) =>
  navigator.locks.request(id, { ifAvailable: true }, async (lock) => {
    if (lock && !signal.aborted) {
      held.add(id);
      await new Promise((resume) => signal.addEventListener("abort", resume));
    }
    held.delete(id);
  });

export function keepStoring() {
  const settings = () => {
    const { tab, draft, isDraftShown, given, flowing, isFair } = state;
    return { tab, draft, isDraftShown, given, flowing, isFair };
  };
  watch(
    () => `${state.opened} ${state.game.edits} ${state.game.at} ${JSON.stringify(settings())}`,
    () => {
      for (const kept of [state.game, state.draft]) {
        if (kept && kept.edits !== (kept.shelvedAt ?? 0)) shelve(kept);
      }
      write("sessionStorage", TAB, { game: state.game, ...settings() });
    },
  );
  for (const name of ["game", "draft"]) watch(() => state[name]?.id, (signal) => hold(state[name].id, signal));
  watch(() => state.lang, () => write("localStorage", LANG, state.lang));
  addEventListener("storage", () => update());
}
