"""`huandoku solve`: the value of a position."""

from functools import partial
from typing import Any

import click

from ...api.evidence import explain_value, write_value_proof
from ...api.limits import SPECIALISTS
from ...api.parameters import using
from ...api.questions import Solution, Value, outcomes, solve
from ...game.errors import Refused
from ...render import phrases, sentences
from .. import options
from ..help import Command
from ..job import Job
from ..reply import Reply
from ..runner import run


def answer(job: Job, *, all_moves: bool, selfish: bool) -> Reply:
    """The value under optimal play, the outcomes of self-interested play, or with both flags both."""
    if not selfish:
        return _optimal(job, all_moves)
    reply = _selfish(job)
    if not all_moves:
        return reply
    both = _optimal(job, all_moves)
    both.keys["outcomes"] = reply.keys["outcomes"]
    both.lines = [*both.lines, reply.sentence]
    return both


def _optimal(job: Job, all_moves: bool) -> Reply:
    position, budget, reasons = job.setup.position, job.budget, None
    with using(job.options.engine) as engine:
        if job.pool and all_moves:
            from ...api.split import solve_split

            solution = solve_split(position, job.options.engine, engine, budget, job.pool)
        else:
            solution = solve(position, all_moves=all_moves, engine=engine, budget=budget)
        job.extras.write(
            "proof", lambda path: write_value_proof(path, position, solution, engine=engine, budget=budget)
        )
        if job.options.why:
            with job.extras.attempt("why"):
                reasons = explain_value(position, solution, engine=engine, budget=budget)
    voice, lines = job.voice, []
    if solution.best:
        lines.append(voice.say("Best move: {move}", move=solution.best))
    if len(solution.variation) > 1:
        lines += phrases.variation_lines(position, solution.variation, voice)
    return Reply(
        _keys(solution),
        sentences.value(position, solution, voice),
        position,
        lines + sentences.move_values(position, solution.moves or {}, voice),
        reasons=reasons,
        variation=solution.variation,
        values=solution.moves,
    )


def _keys(solution: Solution) -> dict[str, Any]:
    """An unknown value has no `winner`, since null there means nobody."""
    whole = solution.value and all((solution.moves or {}).values())
    keys: dict[str, Any] = {"verdict": "solved" if whole else "unknown"}
    if solution.value:
        keys |= _value_keys(solution.value)
        keys["best"] = solution.best.text if solution.best else None
        keys["variation"] = [move.text for move in solution.variation]
        keys["kingmaker"] = solution.kingmaker
    else:
        keys |= {"ruled_out": solution.ruled_out, "proved": phrases.proved("forced win", solution.ruled_out)}
    if solution.moves is not None:
        keys["moves"] = {move.text: _value_keys(value) for move, value in solution.moves.items()}
    return keys | {"engine": solution.engine}


def _value_keys(value: Value | None) -> dict[str, Any]:
    return {"winner": value.winner, "turns": value.turns} if value else {"verdict": "unknown"}


def _selfish(job: Job) -> Reply:
    if job.options.engine not in ("auto", *SPECIALISTS):
        raise Refused(
            "the {engine} engine does not take --selfish; leave out --engine", engine=job.options.engine
        )
    if "proof" in job.options.wanted:
        raise Refused("there is no proof for --selfish")
    position = job.setup.position
    with using(job.options.engine) as engine:
        found = outcomes(position, engine=engine, budget=job.budget)
    winners = sorted(found, key=lambda seat: (seat is None, seat))
    keys = {"verdict": "solved", "outcomes": winners, "engine": engine.decided_by}
    return Reply(keys, sentences.outcomes(winners, job.voice), position)


@click.command("solve", cls=Command)
@options.position_options()
@click.option("--all-moves", is_flag=True, help="Give the value after each move too.")
@click.option("--selfish", is_flag=True, help="Give the outcomes of self-interested play.")
@options.engine_option
@options.why_option
@options.proof_option
@options.picture_options
@options.answer_options
def command(all_moves: bool, selfish: bool, **shared: Any) -> None:
    """Find the value under optimal play.

    That is the seat that can force a win and the fewest turns that it needs, or nobody.
    With --jobs or --scheduler, --all-moves spreads a single position by its first moves.

    \b
    Example:
      huandoku solve --players 2 --moves r4c4
    """
    given = options.Options.gather(**shared)
    # The value alone is found fastest in one process: this one with all its cores, or one of the cluster's.
    run(partial(answer, all_moves=all_moves, selfish=selfish), given, splits=all_moves or not given.scheduler)
