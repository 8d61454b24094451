"""The named games. This is the only place that knows a game by its name."""

from math import isqrt
from typing import Any

from .chinese import Choice
from .errors import BadRules
from .message import Message
from .rules import MAX_SEATS, MAX_SIDE, Rules


def _board(side: int, box: tuple[int, int], players: int, pieces: int) -> dict[str, Any]:
    return {"rows": side, "columns": side, "box": box, "players": players, "pieces": pieces}


def _box(side: int) -> tuple[int, int] | None:
    """The most nearly square box with no more rows than columns; none for a prime."""
    return next(((rows, side // rows) for rows in range(isqrt(side), 1, -1) if side % rows == 0), None)


_ELEMENTS = ("metal", "wood", "water", "fire", "earth")
_SUITS = {"suits": ("rock", "paper", "scissors"), "revival": "once"}
_PASTURE = {"number_limit": (2, 2, 1), "suit_limit": (1, 1, 1), "win": "empty-hand", "stuck": "retreat"}
_MNK = {"number_limit": (MAX_SIDE, MAX_SIDE, MAX_SIDE**2), "directions": "all", "stuck": "end"}

#: Each game's settings by size, where they differ from the defaults of Rules. The usual size is first.
PRESETS: dict[str, dict[int, dict[str, Any]]] = {
    "simple": {
        side: _board(side, box, side, side) for side in (9, *range(4, MAX_SEATS + 1)) if (box := _box(side))
    },
    "suits": {
        9: _SUITS | _board(9, (3, 3), 9, 9),
        6: _SUITS | _board(6, (2, 3), 6, 6) | {"suit_limit": (2, 2, 2)},
    },
    "pasture": {
        15: _PASTURE | _board(15, (3, 3), 9, 25) | {"suits": _ELEMENTS},
        4: _PASTURE | _board(4, (2, 2), 4, 4) | {"suits": _ELEMENTS[:2]},
        6: _PASTURE | _board(6, (3, 3), 4, 4) | {"suits": _ELEMENTS[:2]},
        9: _PASTURE | _board(9, (3, 3), 9, 9) | {"suits": _ELEMENTS[:3]},
    },
    "mnk": {side: _MNK | _board(side, (1, 1), 2, MAX_SIDE**2) for side in range(3, MAX_SIDE + 1)},
}

#: Changes to each game at its usual size with which nine strong seats mostly have a winner: see the findings.
DECISIVE: dict[str, dict[str, Any]] = {
    "simple": {"shapes": (".X../...X/..../X...",), "blocked": ("r5c5",)},
    "suits": {"shapes": (".X../...X/..../X...",), "suit_limit": (4, 4, 4)},
    "pasture": {
        "pieces": 15,
        "suit_limit": (2, 2, 1),
        "raid_after": 1,
        "raid_size": 1,
        "blocked": tuple(f"r{row}c{column}" for row in (7, 8, 9) for column in (7, 8, 9)),
    },
}


def preset(game: str = "simple", size: int | None = None, **settings: Any) -> Rules:
    """The rules of a named game at a size, with any settings changed."""
    if game not in PRESETS:
        raise BadRules(
            "there is no game {game!r:.40}; the games are {games:commas}",
            game=game,
            games=map(Choice, PRESETS),
        ).about("game")
    sizes = PRESETS[game]
    if size is not None and size not in sizes:
        known: list[int] | list[Message] = sorted(sizes)
        if len(sizes) >= 12:
            known = [Message("{first} to {last}", first=min(sizes), last=max(sizes))]
        raise BadRules(
            "{game} comes in sizes {sizes:commas}, not {size!s:.40}; "
            "for another board set rows, columns and box",
            game=Choice(game),
            sizes=known,
            size=size,
        ).about("size")
    return Rules(**sizes[size or next(iter(sizes))] | settings)
