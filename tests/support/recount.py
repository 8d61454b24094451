"""A game's statistics, counted again by the plain rules."""

from huandoku.game.question import Question
from huandoku.solver.players.counts import Statistics
from huandoku.solver.players.game import Game


def eliminated(position):
    return {s for s in position.rules.seats if Question("eliminated", s, frozenset()).holds(position)}


def recount(start, moves, max_plies):
    """A record's statistics by the plain rules. Each move must be legal, and the last must end the game."""
    game, counts = Game(start), Statistics()
    for move in moves:
        before, seat = game.position, game.position.turn
        assert not game.is_over and before.is_legal(move)
        game.play(move)
        counts.revivals.update(game.position.revived - before.revived)
        counts.take_backs.update([seat] * (move.kind == "back"))
        if move.kind == "raid":
            counts.raids[seat] += 1
            counts.leading_raids.update(
                [seat] * (before.hand(seat) == min(map(before.hand, start.rules.seats)))
            )
    end = game.position
    assert len(moves) == max_plies or (game.is_over and len(moves) < max_plies)
    stopped = "repeated" if game.is_repeated else "unfinished"
    counts.endings["won" if end.winner else "nobody" if end.is_over else stopped] += 1
    counts.lengths[len(moves)] += 1
    counts.wins.update([end.winner] if end.winner else [])
    counts.eliminations.update(eliminated(end) - eliminated(start))
    return counts
