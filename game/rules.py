"""The one rule set of which every game is an instance."""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from functools import cached_property, lru_cache
from itertools import chain
from typing import Any, Literal, NamedTuple

from .chinese import Choice, Key
from .errors import BadRules
from .geometry import STEPS, Geometry, cell_set, cells_of, geometry_of
from .message import N_, Message
from .properties import CHECKED, KEEPS, NOTHING, TABLED, Property
from .shapes import MOST_CELLS, MOST_SHAPES, copies, is_shape, size_of

MAX_SIDE = 25
MAX_SEATS = 16
MAX_RAID = 3
MAX_COUNT = 1_000_000

#: Every suit, with the letter that stands for it in a grid.
SUIT_LETTERS = {
    "rock": "r", "paper": "p", "scissors": "s",
    "metal": "m", "wood": "w", "water": "a", "fire": "f", "earth": "e",
}  # fmt: skip

#: The settings whose value is one of a few words.
CHOICES = {key: tuple(words) for key, words in KEEPS.items()}

#: The settings that are numbers: how many numbers each has, and the greatest. The least is 1.
NUMBERS = {
    "rows": (1, MAX_SIDE),
    "columns": (1, MAX_SIDE),
    "box": (2, MAX_SIDE),
    "players": (1, MAX_SEATS),
    "pieces": (1, MAX_COUNT),
    "number_limit": (3, MAX_COUNT),
    "suit_limit": (3, MAX_COUNT),
    "line": (1, MAX_SIDE),
    "raid_after": (1, MAX_RAID),
    "raid_size": (1, MAX_RAID),
}

#: The settings that are lists of text, and that None leaves empty.
_LISTS = ("regions", "blocked", "shapes")

#: The settings at fault, and the message. Only the first is taken, so a test may rest on those before.
_Fault = tuple[str, Message]


class Quota(NamedTuple):
    """The most pieces of a seat and a suit in a row, a column and a box. None is any seat, or any suit."""

    seat: int | None
    suit: int | None
    most: tuple[int, int, int]


@dataclass(frozen=True)
class Rules:
    """A game's settings. The defaults are those of `simple`; limits are for a row, a column and a box."""

    rows: int = 9
    columns: int = 9
    box: tuple[int, int] = (3, 3)
    players: int = 9
    pieces: int = 9
    suits: tuple[str, ...] = ()
    number_limit: tuple[int, int, int] = (1, 1, 1)
    suit_limit: tuple[int, int, int] = (3, 3, 3)
    suit_scope: Literal["board", "player"] = "board"
    win: Literal["line", "empty-hand"] = "line"
    line: int = 3
    directions: Literal["diagonal", "straight", "all"] = "diagonal"
    stuck: Literal["eliminate", "retreat", "end"] = "eliminate"
    elimination: Literal["own-turn", "when-blocked"] = "own-turn"
    revival: Literal["never", "once", "always"] = "never"
    last_seat: Literal["plays-on", "wins"] = "plays-on"
    #: Boxes of any shape: a string a row, a sign a cell. With them, `box` has no effect.
    regions: tuple[str, ...] = ()
    #: The take-backs in a row before a raid, and the pieces that it takes.
    raid_after: int = 2
    raid_size: int = 3
    #: The cells on which no piece may ever stand, such as r5c5.
    blocked: tuple[str, ...] = ()
    #: Winning shapes, in place of `line` and `directions`.
    shapes: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for key in SETTINGS:
            if isinstance(value := getattr(self, key), list):
                object.__setattr__(self, key, tuple(value))
            elif value is None and key in _LISTS:
                object.__setattr__(self, key, ())
        checks = self._value_faults, self._list_faults, self._region_faults, self._shape_faults
        for keys, message in chain.from_iterable(
            check() for check in (*checks, self._combination_faults, self._blocked_faults)
        ):
            raise BadRules(message).about(*keys.split())
        # The same game has the same settings, however its cells were listed.
        object.__setattr__(
            self, "blocked", tuple(sorted(set(self.blocked), key=self.geometry.cells.__getitem__))
        )

    def __reduce__(self) -> tuple[type["Rules"], tuple[Any, ...]]:
        return Rules, tuple(getattr(self, key) for key in SETTINGS)

    def settings(self) -> dict[str, Any]:
        """The settings by their keys, as files and digests hold them.

        Those after `revival` are left out at their defaults, so that adding one changes no stored digest.
        """
        values = {key: getattr(self, key) for key in SETTINGS}
        return {key: value for key, value in values.items() if key in _ALWAYS or value != getattr(Rules, key)}

    @cached_property
    def properties(self) -> Property:
        """All that these rules guarantee. A setting that has no effect here takes nothing away."""
        is_idle = {"suit_scope": not self.suits, "elimination": self.stuck != "eliminate"}
        kept = CHECKED
        for setting in fields(self):
            key, value = setting.name, getattr(self, setting.name)
            if key in KEEPS and not is_idle.get(key):
                kept &= KEEPS[key][value]
            elif key not in (*KEEPS, *TABLED) and value != setting.default:
                return NOTHING
        return kept

    def has(self, properties: Property) -> bool:
        """Whether these rules guarantee all of some properties."""
        return properties in self.properties

    @cached_property
    def seats(self) -> range:
        """The seats' numbers."""
        return range(1, self.players + 1)

    @cached_property
    def kinds(self) -> range:
        """The suits' indexes. A game without suits has the one kind of piece, 0."""
        return range(len(self.suits) or 1)

    @cached_property
    def pieces_per_suit(self) -> int:
        """How many pieces of each kind a seat owns."""
        return self.pieces // len(self.kinds)

    @cached_property
    def quotas(self) -> tuple[Quota, ...]:
        """Each seat's number limit, and then the suit limits."""
        owners = self.seats if self.suit_scope == "player" else [None]
        by_suit = (Quota(seat, suit, self.suit_limit) for seat in owners for suit in range(len(self.suits)))
        return (*(Quota(seat, None, self.number_limit) for seat in self.seats), *by_suit)

    @cached_property
    def dooms_when_blocked(self) -> bool:
        """Whether a placement dooms the seats that it leaves stuck."""
        return self.stuck == "eliminate" and self.elimination == "when-blocked"

    @cached_property
    def can_repeat(self) -> bool:
        """Whether a position may recur, so that play can be endless."""
        return not self.has(Property.FINITE)

    @cached_property
    def geometry(self) -> Geometry:
        """The board's cells, rows, columns and boxes."""
        return geometry_of(self.rows, self.columns, self.box, self.regions)

    @cached_property
    def playable(self) -> int:
        """The cells on which a piece may stand."""
        return self.geometry.all_cells & ~cell_set(self.geometry.cells[name] for name in self.blocked)

    @cached_property
    def lines(self) -> tuple[int, ...]:
        """The winning lines, as sets of cells: those that one seat can hold within its number limit."""
        if self.win != "line":
            return ()
        found = _lines_within(self.geometry, self.number_limit, self.shapes, self.line, self.directions)
        blocked = ~self.playable
        return tuple(line for line in found if not line & blocked)

    @cached_property
    def longest_line(self) -> int:
        """The most cells that a winning line has; 0 if there is none."""
        return max((line.bit_count() for line in self.lines), default=0)

    @cached_property
    def lines_at(self) -> tuple[tuple[int, ...], ...]:
        """The winning lines through each cell."""
        through: list[list[int]] = [[] for _ in range(self.geometry.size)]
        for line in self.lines:
            for cell in cells_of(line):
                through[cell].append(line)
        return tuple(map(tuple, through))

    def _value_faults(self) -> Iterator[_Fault]:
        for key, (count, most) in NUMBERS.items():
            value = getattr(self, key)
            numbers = value if count > 1 and isinstance(value, tuple) else (value,)
            if len(numbers) != count or not all(type(n) is int and 1 <= n <= most for n in numbers):
                kind = N_(
                    "{key} must be {count:a whole number|# whole numbers} from 1 to {most:,}, not {value:.40}"
                )
                shown = list(value) if isinstance(value, tuple) else value
                yield key, Message(kind, key=Key(key), count=count, most=most, value=str(shown))
        for key, words in CHOICES.items():
            if (value := getattr(self, key)) not in words:
                yield (
                    key,
                    Message(
                        "{key} must be {words:or}, not {value!r:.40}",
                        key=Key(key),
                        words=map(Choice, words),
                        value=value,
                    ),
                )
        if not isinstance(self.suits, tuple):
            yield "suits", Message("suits must be a list of suits, not {suits!r:.40}", suits=self.suits)
        for suit in self.suits:
            if not isinstance(suit, str) or suit not in SUIT_LETTERS:
                yield (
                    "suits",
                    Message(
                        "{suit!r:.40} is not a suit; the suits are {suits:commas}",
                        suit=suit,
                        suits=map(Choice, SUIT_LETTERS),
                    ),
                )
            if self.suits.count(suit) > 1:
                yield "suits", Message("suits names {suit:suit} twice", suit=suit)

    def _list_faults(self) -> Iterator[_Fault]:
        for key in _LISTS:
            value = getattr(self, key)
            if not isinstance(value, tuple) or not all(isinstance(item, str) for item in value):
                yield (
                    key,
                    Message("{key} must be a list of strings, not {value!r:.40}", key=Key(key), value=value),
                )

    def _shape_faults(self) -> Iterator[_Fault]:
        if len(self.shapes) > MOST_SHAPES:
            yield (
                "shapes",
                Message(
                    "there may be {most} shapes at most, not {count:,}",
                    most=MOST_SHAPES,
                    count=len(self.shapes),
                ),
            )
        for shape in self.shapes:
            if not is_shape(shape):
                yield (
                    "shapes",
                    Message(
                        "{shape!r:.40} is not a shape: write rows of X and . between slashes, as in XX/.X",
                        shape=shape,
                    ),
                )
            if not 1 <= size_of(shape) <= MOST_CELLS:
                yield (
                    "shapes",
                    Message(
                        "a shape has 1 to {most} cells, and {shape!r:.40} has {count:,}",
                        most=MOST_CELLS,
                        shape=shape,
                        count=size_of(shape),
                    ),
                )
            if self.win == "line" and 0 < len(self.suits) < size_of(shape):
                kind = N_(
                    "the {count} pieces of {shape:.40} must differ in suit, and there are only {suits} suits"
                )
                yield "shapes suits", Message(kind, count=size_of(shape), shape=shape, suits=len(self.suits))

    def _blocked_faults(self) -> Iterator[_Fault]:
        for name in self.blocked:
            if name not in self.geometry.cells:
                yield (
                    "blocked",
                    Message(
                        "blocked names {name!r:.40}, which is no cell of the {rows}×{columns} board",
                        name=name,
                        rows=self.rows,
                        columns=self.columns,
                    ),
                )
        if not self.playable:
            yield "blocked", Message("every cell is blocked")

    def _region_faults(self) -> Iterator[_Fault]:
        if self.regions and len(self.regions) != self.rows:
            yield (
                "regions",
                Message(
                    "regions has {count:# row|# rows}, and the board has {rows}",
                    count=len(self.regions),
                    rows=self.rows,
                ),
            )
        for number, row in enumerate(self.regions, 1):
            if row and not row.isalnum():
                yield (
                    "regions",
                    Message(
                        "row {number} of regions must be letters and digits only, not {row!r:.40}",
                        number=number,
                        row=row,
                    ),
                )
            if len(row) != self.columns:
                yield (
                    "regions",
                    Message(
                        "row {number} of regions has {cells:# cell|# cells}, and the board has {columns} "
                        "columns",
                        number=number,
                        cells=len(row),
                        columns=self.columns,
                    ),
                )

    def _combination_faults(self) -> Iterator[_Fault]:
        suits, (height, width) = len(self.suits), self.box
        if not self.regions and (self.rows % height or self.columns % width):
            yield (
                "box",
                Message(
                    "a box of {height}×{width} does not tile a board of {rows}×{columns}",
                    height=height,
                    width=width,
                    rows=self.rows,
                    columns=self.columns,
                ),
            )
        if suits and self.pieces % suits:
            yield (
                "pieces suits",
                Message(
                    "{pieces} pieces do not split evenly over {suits} suits", pieces=self.pieces, suits=suits
                ),
            )
        if suits and self.win == "line" and not self.shapes and self.line > suits:
            yield (
                "line suits",
                Message(
                    "a line of {line} must differ in suit, and there are only {suits} suits",
                    line=self.line,
                    suits=suits,
                ),
            )
        if self.stuck == "retreat" and self.win == "line":
            yield "stuck win", Message('stuck = "retreat" needs win = "empty-hand", not "line"')
        revival = Choice(self.revival)
        if self.revival != "never" and self.stuck != "eliminate":
            kind = N_('revival = "{revival}" needs stuck = "eliminate", not "{stuck}"')
            yield "revival stuck", Message(kind, revival=revival, stuck=Choice(self.stuck))
        if self.revival != "never" and self.elimination == "when-blocked":
            kind = N_('revival = "{revival}" needs elimination = "own-turn", not "when-blocked"')
            yield "revival elimination", Message(kind, revival=revival)
        if self.last_seat == "wins" and self.players == 1:
            yield "last_seat", Message('last_seat = "wins" needs two players or more')
        if self.last_seat == "wins" and self.stuck == "end":
            kind = N_('last_seat = "wins" needs seats that can go out, and with stuck = "end" none can')
            yield "last_seat", Message(kind)


@lru_cache(maxsize=256)
def _lines_within(
    geometry: Geometry, limit: tuple[int, int, int], shapes: tuple[str, ...], length: int, directions: str
) -> tuple[int, ...]:
    """The lines of a board without blocked cells. A search of the rules asks for the same ones many times."""
    if shapes:
        found = chain.from_iterable(copies(shape, geometry) for shape in shapes)
    else:
        found = chain(geometry.runs(length, STEPS[directions]))
    return tuple(line for line in dict.fromkeys(found) if not geometry.overfull(line, limit))


SETTINGS = tuple(field.name for field in fields(Rules))
_ALWAYS = SETTINGS[: SETTINGS.index("revival") + 1]
