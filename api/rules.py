"""A rule set in words, and what is odd about it."""

from ..game.message import Message
from ..game.rules import Rules
from ..render.language import Lang
from .parameters import voice_for


def rules_text(rules: Rules, *, lang: Lang = "en") -> str:
    """The rules in words, with those marked that are a reading of the designer's text."""
    from ..render.rule_words import rule_lines

    return "\n".join(rule_lines(rules, voice_for(lang)))


def notice(rules: Rules) -> str | None:
    """What whoever chose these rules should be told: that they ask for a line which no seat can make."""
    message = notice_message(rules)
    return message.text if message else None


def notice_message(rules: Rules) -> Message | None:
    """The same, as a message."""
    if rules.win != "line" or any(line.bit_count() <= rules.pieces for line in rules.lines):
        return None
    line = Message("any of the shapes") if rules.shapes else Message("a line of {length}", length=rules.line)
    if rules.lines:
        return Message(
            "No seat can ever make {line} with {pieces:# piece|# pieces}.", line=line, pieces=rules.pieces
        )
    if not rules.shapes and rules.line > max(rules.rows, rules.columns):
        return Message(
            "No seat can ever make {line} on a board of {board}.",
            line=line,
            board=f"{rules.rows}×{rules.columns}",
        )
    return Message("No seat can ever make {line} on this board under these limits.", line=line)
