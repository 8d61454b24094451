"""What a person at the table is told: what can be typed and played, hints and reasons."""

from collections.abc import Iterable, Iterator

from ...api.review import Analysis
from ...api.seats import open_lines
from ...game.faults import closers, move_fault
from ...game.geometry import cells_of
from ...game.message import N_, Message, in_context
from ...game.moves import placement
from ...game.position import Position
from ...render.language import Voice
from ...render.phrases import wrapped
from ...render.ranking import reason, what_it_does
from ...render.sentences import bulleted
from ...render.table import table

#: How each command is typed, and what it does.
COMMANDS = (
    (in_context("typed", "hint"), N_("show the best move, and why")),
    (in_context("typed", "why CELL"), N_("say whether you may place there, and what closes it")),
    (in_context("typed", "moves"), N_("list your legal moves")),
    (in_context("typed", "board"), N_("show the board again")),
    (in_context("typed", "undo"), N_("go back to before your last move")),
    (in_context("typed", "review"), N_("go through the game so far: its turning points, and better moves")),
    (in_context("typed", "save [FILE]"), N_("write the game to a new file; save! FILE replaces one")),
    (in_context("typed", "help"), N_("show this")),
    (in_context("typed", "quit"), N_("leave")),
)
#: Commands in Chinese, which can be typed in either language.
CHINESE_COMMANDS = {
    "提示": "hint", "为什么": "why", "着法": "moves", "棋盘": "board", "悔棋": "undo", "复盘": "review",
    "保存!": "save!", "保存！": "save!", "保存": "save", "帮助": "help", "？": "help", "退出": "quit",
}  # fmt: skip

_STATUSES = {
    "doomed": N_("{seats:seats} {seats:is|are} doomed"),
    "revived": N_("{seats:seats} {seats:is|are} revived"),
    "gone": N_("{seats:seats} {seats:is|are} gone"),
}


def commands(voice: Voice) -> list[str]:
    """The list of commands."""
    return [f"  {line}" for line in table([list(map(voice.say, command)) for command in COMMANDS], "<<")]


def task(position: Position, voice: Voice) -> str:
    """What the seat to move has to type, with an example that is legal."""
    example = next(position.generate_moves())
    if example.kind == "raid":
        kind = N_("{seat:seat} must raid {count} of the others' pieces, as in {move}")
    elif example.kind == "back":
        kind = N_("{seat:seat} is stuck and must take a piece back, as in {move}")
    else:
        kind = N_("{seat:seat}, type a move such as {move}, or help")
    return voice.sentence(voice.say(kind, seat=position.turn, count=len(example.cells), move=example))


def legal_moves(position: Position, voice: Voice) -> list[str]:
    """The moves; of a raid, only the cells to choose from."""
    if next(position.generate_moves()).kind != "raid":
        return wrapped(voice.say("Moves:"), map(voice.word, position.generate_moves()))
    targets = map(position.rules.geometry.name, cells_of(position.raid_targets()))
    return [task(position, voice), *wrapped(voice.say("Targets:"), targets)]


def hint(analysis: Analysis, voice: Voice) -> list[str]:
    """The first move in rank, with what is proved and what is estimated of it, and what it does."""
    top = analysis.moves[0]
    why = voice.sentence(reason(analysis, top, voice))
    lines = [voice.say("Hint: {move}. {reason}", move=top.move, reason=why)]
    if analysis.is_hopeless:
        lines.append(voice.say("Its moves now rank by stopping the others, and by staying in."))
    return [*lines, *bulleted(what_it_does(analysis, top, voice))]


def why(position: Position, cell: int, suits: Iterable[int], voice: Voice) -> tuple[list[str], set[int]]:
    """Whether the seat to move may place each suit on a cell, and the cells of the pieces that close it."""
    rules, lines, marked = position.rules, [], set[int]()
    verdicts: dict[Message, list[str]] = {}
    for suit in suits:
        marked.update(piece for fact in closers(position, position.turn, cell, suit) for piece in fact.cells)
        verdicts.setdefault(_verdict(position, cell, suit), []).extend(rules.suits[suit : suit + 1])
    for verdict, names in verdicts.items():
        if 0 < len(names) < len(rules.suits):
            lines.append(voice.say("For {suits:suits}, {verdict}.", suits=names, verdict=verdict))
        else:
            lines.append(voice.say("{clause}.", clause=verdict))
    if not position.piece_at(cell):
        lines += map(voice.tell, _lines_through(position, cell))
    return lines, marked


def _verdict(position: Position, cell: int, suit: int) -> Message:
    geometry, seat, facts = position.rules.geometry, position.turn, list[Message]()
    for fact in closers(position, seat, cell, suit):
        pieces = [geometry.name(piece) for piece in fact.cells if piece != cell]
        facts.append(Message("{fact} ({cells:commas})", fact=fact, cells=pieces) if pieces else fact)
    if not facts and (fault := move_fault(position, placement(position.rules, cell, suit))):
        facts.append(fault)
    if facts:
        return Message(
            "{cell} is closed to {seat:seat}: {facts:and}", cell=geometry.name(cell), seat=seat, facts=facts
        )
    return Message("{cell} is open to {seat:seat}", cell=geometry.name(cell), seat=seat)


def _lines_through(position: Position, cell: int) -> Iterator[Message]:
    """The open lines of the seat to move, and those that another seat has started."""
    for seat in position.rules.seats:
        through = [line for line in open_lines(position, seat) if line >> cell & 1]
        if started := [line for line in through if seat == position.turn or line & position.occupied]:
            yield Message(
                "It lies on {count:# open line|# open lines} of {seat:seat}.", count=len(started), seat=seat
            )


def consequences(before: Position, after: Position, voice: Voice) -> Iterator[str]:
    """What a move did to the seats' standing, as sentences."""
    for status, kind in _STATUSES.items():
        if changed := getattr(after, status) - getattr(before, status):
            yield voice.sentence(voice.say(kind, seats=changed))
