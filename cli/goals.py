"""What `winnable` and `eliminate` share: one question, its files, and its answer in words."""

from dataclasses import replace
from functools import partial
from typing import Any, NoReturn

import click

from .. import api
from ..game.position import Position
from ..game.question import Goal, Question
from ..solver.answer import Answer
from ..solver.engine import open_engine
from . import options, words
from .job import Job, Reply
from .runner import run

goal_options = options.together(
    click.option("--fewest", is_flag=True, help="Find a way that takes the fewest turns."),
    options.engine_option,
    options.why_option,
    options.evidence_options,
    options.picture_options,
    options.answer_options,
)


def run_goal(goal: Goal, sides: dict[str, str], fewest: bool, shared: dict[str, Any]) -> NoReturn:
    """Ask about a goal. `sides` has the side that each flag in `shared` stands for."""
    flags = [flag for flag in sides if shared.pop(flag)]
    named = [*flags, "side"] if shared["side"] is not None else flags
    if len(named) > 1:
        raise click.UsageError(f"--{named[0]} and --{named[1]} each name the side: give one of them")
    if flags:
        shared["side"] = sides[flags[0]]
    run(partial(answer, goal=goal, fewest=fewest), options.Options.gather(**shared))


def answer(job: Job, *, goal: Goal, fewest: bool) -> Reply:
    """Decide the question, and write the files that were asked for."""
    position, question = job.setup.position, job.setup.question(goal, "everyone")
    job.write("export", lambda path: api.export(path, position, question, budget=job.budget))
    with open_engine(job.options.engine, job.budget) as engine:
        found = api.ask(position, question, fewest=fewest, engine=engine)
        if found.verdict != "unknown":
            job.write("proof", lambda path: api.write_proof(path, position, question, found, engine=engine))
            job.write(
                "strategy", lambda path: api.write_strategy(path, position, question, found, engine=engine)
            )
        if job.options.why and found.verdict == "no":
            with job.extra("why"):
                found = replace(found, reasons=api.explain(position, question, found, engine=engine))
    turns = question.turns_taken(position, found.variation) if found.verdict == "yes" else None
    keys = _keys(question, found, turns)
    if fewest and turns and found.ruled_out != turns - 1:
        job.ran_out("fewest")
    return Reply(
        keys,
        _sentence(position, question, found, turns),
        position,
        words.variation_lines(position, found.variation),
        reasons=found.reasons if job.options.why else None,
        variation=found.variation,
        last_move=job.last_move,
    )


def _keys(question: Question, found: Answer, turns: int | None) -> dict[str, Any]:
    keys: dict[str, Any] = {
        "verdict": found.verdict,
        "variation": [move.text for move in found.variation] if found.verdict == "yes" else None,
    }
    if found.verdict == "yes":
        keys["turns"] = turns
    if found.verdict == "unknown":
        keys |= {"ruled_out": found.ruled_out, "proved": _proved(question, found)}
    asked = {"player": question.player, "side": sorted(question.side), "within": question.within}
    return keys | asked | {"engine": found.engine}


def _proved(question: Question, found: Answer) -> str:
    return words.proved("win" if question.goal == "win" else "elimination", found.ruled_out)


def _sentence(position: Position, question: Question, found: Answer, turns: int | None) -> str:
    statement, seat = words.statement(position, question, found.verdict), f"Seat {question.player}"
    winning = question.goal == "win"
    if found.verdict == "unknown":
        return f"It is unknown whether {statement}; proved: {_proved(question, found)}."
    if found.verdict == "no":
        if not position.is_over and question.player not in position.gone:
            return f"{statement.capitalize()}."
        cause = "the game is over" if position.is_over else "it is gone"
        return f"{seat} cannot {'win' if winning else 'be put out'}: {cause}."
    if not found.variation:
        return f"{seat} {'has won' if winning else 'is out'} already."
    when = f"in {words.counted(turns, 'turn')}" if turns else "before its next turn"
    if question.is_cooperative(position):
        who = words.help_given(position, question, "yes")
        return f"{seat} can {'still win' if winning else 'be put out'}, {when}, {who}."
    # Against opponents a variation is one line of play. Another defence may last longer, up to the bound.
    return f"{statement.capitalize()}; in the moves below, {when}."
