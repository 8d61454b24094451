"""Any rule set as a PettingZoo environment or an OpenSpiel game. Each library loads when it is first used."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from ..game.errors import Refused
from ..game.rules import Rules
from ..solver.players.game import DEFAULT_MAX_PLIES
from .actions import Actions

# No submodule may be called pettingzoo or openspiel: importing it would replace the function.
if TYPE_CHECKING:
    from .aec import Environment
    from .spiel import SpielGame

__all__ = ["Actions", "openspiel", "pettingzoo"]


def pettingzoo(
    rules: Rules, *, max_plies: int = DEFAULT_MAX_PLIES, render_mode: str | None = None
) -> "Environment":
    """A PettingZoo AEC environment with action masks. `render_mode` is "ansi" or "human"."""
    with _needing("pettingzoo", "pettingzoo", "gymnasium"):
        from .aec import Environment
    return Environment(rules, max_plies, render_mode)


def openspiel(rules: Rules, *, max_plies: int = DEFAULT_MAX_PLIES) -> "SpielGame":
    """A pyspiel.Game. From the first call on, `pyspiel.load_game` reads the `str` of any such game."""
    with _needing("openspiel", "open_spiel", "pyspiel"):
        from .spiel import SpielGame, parameters
    return SpielGame(parameters(rules, max_plies))


@contextmanager
def _needing(extra: str, *modules: str) -> Iterator[None]:
    """Word the absence of a module that comes with an extra. Other failures are not hidden."""
    try:
        yield
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] not in modules:
            raise
        raise Refused('envs.{extra} needs an extra: pip install "huandoku[{extra}]"', extra=extra) from None
