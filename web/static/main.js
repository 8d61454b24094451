// Starts the page with the game that this tab had, or that the command named, or the latest one.
import { keepAnalysing } from "./analysis.js";
import { keepChecking, mend } from "./draft.js";
import { listen } from "./keys.js";
import { Page } from "./layout.js";
import { keepPlaying, open } from "./play.js";
import { h, render } from "./preact.js";
import { keepAnswering } from "./question.js";
import { keepRevealing } from "./record.js";
import { keepJudging } from "./retry.js";
import { keepReviewing } from "./review.js";
import { call } from "./server.js";
import { attempt, drawWith, state, update } from "./state.js";
import { keepStoring, restoreLang, restoreTab, shelvedGames } from "./storage.js";
import { newGame } from "./tree.js";
import { inContext, t } from "./words.js";

async function begin() {
  const { vocabulary, given, ...listing } = await call("start");
  const { game, ...tab } = restoreTab();
  const first = listing.games.find((found) => found.keys) ?? listing.games.find((found) => found.draft);
  const [served, isNew] = [newGame(first.emptyGame ?? first), given && given !== tab.given];
  update({ vocabulary, listing: listing.games.length > 1 ? listing : null });
  if (isNew) open(served, { given });
  else open(game ?? shelvedGames()[0] ?? served, tab);
  if (isNew && first.draft) mend(first.draft);
}

drawWith(() => {
  document.documentElement.lang = t(inContext("language tag", "en"));
  document.title = t(inContext("title", "huandoku"));
  render(h(Page), document.getElementById("app"));
});
for (const start of [keepPlaying, keepAnalysing, keepAnswering, keepReviewing, keepJudging, keepRevealing, keepChecking, keepStoring, listen]) start();
update({ lang: restoreLang() });
while ((await attempt(begin()), !state.game)) await new Promise((resume) => setTimeout(resume, 2000));
