// Who plays for a goal, as people mean it: a team for a win includes its player, and a team against a seat does not.

export function usualSide(goal, isPuzzle) {
  if (goal === "eliminated") return "others";
  return isPuzzle ? "self" : "everyone";
}

// The next seat in play, or the same one if there is no other.
export function seatAfter({ seats }, seat) {
  const others = [...seats.slice(seat), ...seats.slice(0, seat - 1)];
  return others.find(({ status }) => status !== "gone" && status !== "doomed")?.seat ?? seat;
}

const without = (team, seat) => team.filter((other) => other !== seat);

// The list of seats that a person begins from.
export function firstTeam({ goal, player }, view) {
  if (goal === "win") return [player];
  return without([view.turn === player ? seatAfter(view, player) : view.turn], player);
}

// A chosen side, once the goal has changed to that of this question.
export function sideForGoal(side, { goal, player }) {
  if (side === "self" || side === "others") return usualSide(goal, true);
  if (!Array.isArray(side)) return side;
  const team = without(side, player);
  if (goal === "win") return [player, ...team];
  return team.length ? team : "others";
}

// A question's side, once another seat is its player.
export function sideForPlayer({ goal, player, side }, next) {
  if (!Array.isArray(side)) return side;
  if (goal === "win") return side.includes(next) ? side : [next, ...without(side, player)];
  const team = without(side, next);
  return team.length ? team : [player];
}
