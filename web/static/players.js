// Who will play a draft's seats: people, or the computer at some strength.
import { button, disc, labelled, select } from "./controls.js";
import { draftComputers, seatComputers } from "./draft.js";
import { h } from "./preact.js";
import { playerOptions, strengthName } from "./seats.js";
import { state } from "./state.js";
import { capital, say, t } from "./words.js";

export function WhoPlays({ view }) {
  const { strengths } = state.vocabulary;
  const seats = view.seats.map(({ seat }) => seat);
  const computers = draftComputers(seats.length);
  const people = seats.filter((seat) => !computers[seat]);
  const levels = [...new Set(Object.values(computers))];
  const level = levels[0] ?? strengths.at(-1);
  const isOneAgainstAll = people.length === 1 && levels.length === 1;

  const seat = (chosen) => seatComputers(Object.fromEntries(chosen.filter(([, strength]) => strength)), seats.length);
  const against = (person, strength) => seat(seats.map((each) => [each, each !== person && strength]));
  const oneSeat = ({ seat: own, name }) => h("label", null,
    disc(own, view),
    select(computers[own] ?? "", playerOptions(), (strength) => seat(Object.entries({ ...computers, [own]: strength })), { id: `set-player-${own}`, "aria-label": t("Who plays {who}", { who: say(name) }) }));

  return [
    h("h2", null, t("Who plays")),
    h("div", { id: "who-plays", role: "group", "aria-label": t("Who plays") },
      button(t("You against the computer"), () => against(people.length === 1 ? people[0] : view.turn, level), { id: "one-person", "aria-pressed": isOneAgainstAll, disabled: seats.length < 2 }),
      button(t("People only"), () => seat([]), { id: "people-only", "aria-pressed": !levels.length })),
    isOneAgainstAll && h("div", { class: "fields" },
      labelled(t("Your seat"), select(people[0], view.seats.map((each) => [each.seat, capital(say(each.name))]), (person) => against(person, level), { id: "your-seat" })),
      labelled(t("The computer's strength"), select(level, strengths.map((each) => [each, strengthName(each)]), (strength) => against(people[0], strength), { id: "strength" }))),
    h("details", { id: "each-seat" },
      h("summary", null, t("Seat by seat: {people:# person|# people}, {computers:# computer seat|# computer seats}", { people: people.length, computers: seats.length - people.length })),
      h("div", null, view.seats.map(oneSeat))),
  ];
}
