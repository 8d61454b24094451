"""`huandoku play`: a game at the terminal."""

import random
from typing import Any

import click

from ...api.seats import Game, strengths
from ...formats.spelling import plain
from ...game.chinese import CHINESE_SIDES
from ...game.errors import Unreadable
from ...game.rules import Rules
from ...render.language import Voice
from .. import options
from ..help import Command
from ..inputs import one_setup
from ..play.seat_options import max_plies_option, strength_option
from ..play.session import Session


@click.command("play", cls=Command)
@options.position_options()
@click.option(
    "--human",
    default="1",
    show_default=True,
    metavar="SEATS",
    help="The seats that people play; or everyone, or nobody.",
)
@strength_option("strong")
@click.option("--seed", type=int, metavar="N", help="Fix the computer seats' random choices.")
@max_plies_option(help="Stop after this many plies in a row without a person's move.")
def command(human: str, strength: str, seed: int | None, max_plies: int, **shared: Any) -> None:
    """Play a game, from the empty board or any position.

    Type a move such as r4c5 or 4 5, or one of hint, why CELL, moves, board, undo, review, save, help
    and quit.

    \b
    Example:
      huandoku play --size 6 --players 3 --human 1,3 --strength greedy
    """
    given = options.Options.gather(**shared)
    setup = one_setup(given)
    rules = setup.position.rules
    game = Game(setup.start)
    for move in setup.record:
        game.play(move)
    seed = random.getrandbits(64) if seed is None else seed
    voice = Voice(given.lang, setup.names)
    Session(game, _humans(human, rules), strengths(strength, rules), seed, max_plies, voice).run()


def _humans(text: str, rules: Rules) -> frozenset[int]:
    everyone = list(rules.seats)
    named = {str(seat): [seat] for seat in everyone}
    named |= {"everyone": everyone, "all": everyone, "nobody": [], "none": [], "0": []}
    named |= {CHINESE_SIDES["everyone"]: everyone, CHINESE_SIDES["nobody"]: []}
    words = plain(text).lower().replace(",", " ").split()
    for word in words:
        if word not in named:
            raise Unreadable(
                "--human takes seats from 1 to {last}, everyone or nobody, not {word!r:.40}",
                last=rules.players,
                word=word,
            )
    return frozenset(seat for word in words for seat in named[word])
