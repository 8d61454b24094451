"""Any rule set in full: its name, its rules with their drawings, and which of them are readings."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest

from ..formats.writer import rules_keys
from ..game.message import N_
from ..game.presets import preset
from ..game.rules import Rules
from . import brief
from .language import ENGLISH, Voice
from .readings import READINGS
from .setting_words import assignment, setting_name
from .table import table

_GAMES = {
    "simple": N_("simple, the designer's 简单数独三子棋"),
    "suits": N_("suits, the designer's 复杂数独三子棋"),
    "pasture": N_("pasture, the designer's 牧羊圈地博弈"),
    "mnk": N_("mnk, the family of tic-tac-toe"),
}
SHAPES_ABREAST = 4


def rule_lines(rules: Rules, voice: Voice = ENGLISH) -> list[str]:
    """The whole text. A number in brackets marks a rule that rests on a reading, and the readings follow."""
    readings: list[str] = []

    def marked(section: Iterable[brief.Rule]) -> Iterator[str]:
        for words, reading in section:
            if reading:
                readings.append(reading)
            yield f"  {voice.tell(words)} [{len(readings)}]" if reading else f"  {voice.tell(words)}"

    lines = [_title(rules, voice)]
    lines += ["", voice.say("Placing"), *marked(brief.placing(rules)), *_board(rules, voice)]
    lines += ["", voice.say("Winning"), *marked([brief.winning(rules)]), *_shapes(rules)]
    lines += [f"  {words}" for words in _no_winner(rules, voice)]
    lines += ["", voice.say("Being stuck"), *marked(brief.being_stuck(rules))]
    if rules.stuck == "retreat":
        lines.append(
            "  "
            + voice.say("The designer calls the rule of take-backs 被弱势规则, and that of raids 起杀心规则.")
        )
    if readings:
        lines += ["", voice.say("Our readings, where the designer's text is open")]
    for number, name in enumerate(readings, 1):
        lines += [f"  [{number}] {voice.tell(READINGS[name].words)}", f"      {_change(rules, name, voice)}"]
    return lines


def _title(rules: Rules, voice: Voice) -> str:
    keys = rules_keys(rules)
    game, size = keys.pop("game"), keys.pop("size")
    if rules.players == preset(game, size).players:
        del keys["players"]
    is_resized = (rules.rows, rules.columns) != (size, size)
    changes = [assignment(key, value, voice) for key, value in keys.items() if key not in ("rows", "columns")]
    name, board = voice.say(_GAMES[game]), f"{rules.rows}×{rules.columns}"
    if is_resized and not changes:
        return voice.say("The rules of {name}, on a {board} board.", name=name, board=board)
    if is_resized:
        return voice.say(
            "The rules of {name}, on a {board} board, with {changes:and 30}.",
            name=name,
            board=board,
            changes=changes,
        )
    if not changes:
        return voice.say("The rules of {name}, at size {size}.", name=name, size=size)
    return voice.say(
        "The rules of {name}, at size {size}, with {changes:and 30}.", name=name, size=size, changes=changes
    )


def _board(rules: Rules, voice: Voice) -> Iterator[str]:
    """The boxes, and a map if they are irregular or some cell is blocked."""
    if rules.regions:
        yield "  " + voice.say("Cells with the same sign form a box.")
    elif rules.box != (1, 1):
        yield "  " + voice.say(
            "A box has {rows:# row|# rows} and {columns:# column|# columns}.",
            rows=rules.box[0],
            columns=rules.box[1],
        )
    if rules.blocked:
        yield "  " + voice.say("A blocked cell is drawn as #.")
    if rules.regions or rules.blocked:
        signs = list("".join(rules.regions) or "." * rules.geometry.size)
        for name in rules.blocked:
            signs[rules.geometry.cells[name]] = "#"
        rows = [signs[start : start + rules.columns] for start in range(0, len(signs), rules.columns)]
        yield from (f"    {line}" for line in table(rows, "<" * rules.columns))


def _shapes(rules: Rules) -> Iterator[str]:
    if rules.win != "line" or not rules.shapes:
        return
    drawings = [[" ".join(row) for row in shape.split("/")] for shape in rules.shapes]
    for start in range(0, len(drawings), SHAPES_ABREAST):
        abreast = drawings[start : start + SHAPES_ABREAST]
        rows = [[f"    {part}" for part in row] for row in zip_longest(*abreast, fillvalue="")]
        yield from ("", *table(rows, "<" * len(abreast)))
    yield ""


def _no_winner(rules: Rules, voice: Voice) -> Iterator[str]:
    if rules.stuck != "end":
        yield voice.say(
            "Without a winner, the game ends once no seat in play holds a piece, and nobody wins."
        )
    if rules.can_repeat:
        yield voice.say("Endless play means that nobody wins.")


def _change(rules: Rules, name: str, voice: Voice) -> str:
    """The setting that changes a reading, and whether these rules have changed it."""
    _, key, value = READINGS[name]
    if key is None:
        return voice.say("No setting changes this.")
    setting, here = setting_name(key, voice), assignment(key, getattr(rules, key), voice)
    if getattr(rules, key) == value:
        return voice.say("The setting {setting} changes this. Here {here}.", setting=setting, here=here)
    return voice.say(
        "The setting {setting} changes this, and has done so here: {here}.", setting=setting, here=here
    )
