// The page's one state, and the work that follows from it.

export const state = {
  lang: "en",
  tab: "analysis",
  vocabulary: null, // what the forms offer
  game: null, // see tree.js
  draft: null, // see draft.js
  isDraftShown: false, // whether the board shows the draft, and not the game
  opened: 0, // counts the games that this page has opened
  preview: null, // {node, plies, step, cells}: a line that is looked at and is not part of the game
  along: null, // the end of a reviewed line, which stepping follows even if it is a side line
  flowing: false, // whether computer seats and forced moves play by themselves
  heeded: null, // the place at which the person has read the news, and let play go on
  isFair: false, // whether the analysis is hidden
  review: null, // see review.js
  retry: null, // see retry.js
  view: null, // the server's picture of a position, and `of` which
  lost: false, // whether the server has stopped answering
  contact: 0, // counts the times that it came back
  error: null,
};

const watchers = [];
let draw = () => {};
let isDue = false;

export function update(changes = {}) {
  Object.assign(state, changes);
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    if (state.game) watchers.forEach((look) => look());
    draw();
  });
}

export function drawWith(callback) {
  draw = callback;
}

// Whenever `subject` gives another value, cancel the work on the last one and, unless it is falsy, start anew.
export function watch(subject, work) {
  let current, control;
  watchers.push(() => {
    const next = subject();
    if (next === current) return;
    control?.abort();
    [current, control] = [next, new AbortController()];
    if (next) attempt(work(control.signal));
  });
}

// Show the sentence of whatever fails. Cancelled work and a lost server need none here.
export async function attempt(work) {
  try {
    return await work;
  } catch (error) {
    if (error.words) update({ error: error.words });
    else if (error.name !== "AbortError" && !error.isLost) throw error;
  }
}
