"""What tells one question about one position from any other, however the position was written.

Results files hold these digests, so what goes into one must never change. Something new may join it only
where it is used: a setting away from its default, an option that is given.
"""

import json
from hashlib import blake2s

from ..formats.entry import Entry
from ..formats.record import LONG_RECORD
from ..formats.setup import Setup
from ..game.position import Position
from .options import Options

_POSITION_FACTS = ("seat_cells", "suit_cells", "turn", "streak", "doomed", "revived", "gone", "spent")


def digest(
    facts: list[object], entry: Entry, setup: Setup | None, options: Options, whole_record: bool
) -> str:
    """The digest of some facts and of the setup, or of its entry if that could not be read."""
    # A long record goes by its text, since one run may have the time to play it and another not.
    if setup is None or len(setup.record) > LONG_RECORD:
        facts += [str(entry.error or "").removeprefix(str(entry.place)), entry.keys]
        facts += [options.defaults, options.overrides, options.moves]
        if options.ply is not None:
            facts.append(options.ply)
    else:
        side = None if setup.side is None else setup.question("win", "everyone").side
        facts += [setup.position.rules.settings(), setup.player, side, setup.within, setup.depth]
        facts += [setup.goal, setup.key, *_of(setup.position)]
        if setup.conditions:
            facts.append(setup.conditions)
        if whole_record:
            facts += [_of(setup.start), list(map(str, setup.record)), setup.names, bool(setup.fault)]
    text = json.dumps(facts, default=lambda odd: sorted(odd) if isinstance(odd, frozenset) else str(odd))
    return blake2s(text.encode(), digest_size=6).hexdigest()


def _of(position: Position) -> list[object]:
    return [getattr(position, name) for name in _POSITION_FACTS]
