"""What `winnable` and `eliminate` share: one question and its answer and, with `reach`, its files."""

from functools import partial
from typing import TYPE_CHECKING, Any, NoReturn

import click

from ..api.evidence import explain, export, write_drat, write_proof, write_strategy
from ..api.limits import Undecided
from ..api.parameters import using
from ..api.questions import Answer, ask
from ..game.errors import Refused
from ..game.message import Message
from ..game.position import Position
from ..game.question import Goal, Question
from ..render import phrases
from . import options
from .job import Job
from .reply import Reply
from .runner import run

if TYPE_CHECKING:
    from ..api.questions import Engine
    from ..game.reach import Reach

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
        raise Refused(
            "--{one} and --{other} each name the side: give one of them", one=named[0], other=named[1]
        )
    if flags:
        shared["side"] = sides[flags[0]]
    run(partial(answer, goal=goal, fewest=fewest), options.Options.gather(**shared))


def answer(job: Job, *, goal: Goal, fewest: bool) -> Reply:
    """Decide the question, and write the files that were asked for."""
    position, question, budget = job.setup.position, job.setup.question(goal, "everyone"), job.budget
    write_export(job, question)
    with using(job.options.engine) as engine:
        found = ask(position, question, fewest=fewest, engine=engine, budget=budget)
        asked, reasons = (position, question, found), found.reasons
        write_evidence(job, question, found, engine, fewest=fewest)
        write = partial(
            write_strategy, engine=engine, budget=budget, names=job.voice.names, lang=job.voice.lang
        )
        job.extras.write("strategy", lambda path: write(path, *asked))
        if job.options.why and found.verdict == "no":
            with job.extras.attempt("why"):
                reasons = explain(*asked, engine=engine, budget=budget)
    return Reply(
        _keys(position, question, found),
        phrases.answer(position, question, found, job.voice),
        position,
        phrases.variation_lines(position, found.variation, job.voice),
        reasons=reasons if job.options.why else None,
        variation=found.variation,
    )


def write_export(job: Job, question: "Question | Reach") -> None:
    """The file of --export, if it was given. A question that the format cannot state is refused."""
    position = job.setup.position
    job.extras.write(
        "export", lambda path: export(path, position, question, budget=job.budget), may_refuse=True
    )


def write_evidence(
    job: Job, question: "Question | Reach", found: Answer, engine: "str | Engine", *, fewest: bool
) -> None:
    """The files of --proof and --drat, if they were given, and a note if --fewest is not settled."""
    asked, budget = (job.setup.position, question, found), job.budget
    with job.extras.attempt("fewest"):
        if fewest and found.verdict == "yes" and found.fewest is None:
            raise Undecided
    job.extras.write("proof", lambda path: write_proof(path, *asked, engine=engine, budget=budget))
    if found.verdict == "yes" and question.is_cooperative(job.setup.position):
        job.extras.omit("drat", Message("a yes has no refutation"))
    else:
        job.extras.write("drat", lambda path: write_drat(path, *asked, budget=budget))


def _keys(position: Position, question: Question, found: Answer) -> dict[str, Any]:
    keys: dict[str, Any] = {"verdict": found.verdict, "variation": None}
    if found.verdict == "yes":
        keys["variation"] = [move.text for move in found.variation]
        keys["turns"] = question.turns_taken(position, found.variation)
    if found.fewest is not None:
        keys["fewest"] = found.fewest
    if found.verdict == "unknown":
        proved = phrases.proved("win" if question.goal == "win" else "elimination", found.ruled_out)
        keys |= {"ruled_out": found.ruled_out, "proved": proved}
    asked = {"player": question.player, "side": sorted(question.side), "within": question.within}
    return keys | asked | {"engine": found.engine}
