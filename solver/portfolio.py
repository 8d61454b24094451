"""Which engines take a question: the compiled search first, then specialists beside it on another core."""

import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from ..game.errors import Refused
from ..game.message import Message
from ..game.position import Position
from ..game.properties import NOTHING, Property
from ..game.question import Question
from .answer import Answer
from .budget import Budget, Undecided
from .engine import Engine
from .facts.empty_hand import SOON, is_about_hands, needs_long_line
from .facts.hunt import is_hunt
from .facts.positional import is_positional
from .saving import MachineFault

if TYPE_CHECKING:
    from .engines.search.scheduler import Scheduler

#: Each named engine's class. It is imported when first used, since its libraries are heavy.
ENGINES = {
    "auto": "portfolio.Portfolio",
    "sat": "engines.sat.sat_engine.SatEngine",
    "cpsat": "engines.sat.cpsat_engine.CpSatEngine",
    "search": "engines.search.search_engine.SearchEngine",
    "graph": "engines.retrograde.GraphEngine",
    "rules": "engines.static_engine.StaticEngine",
    "hunt": "engines.hunt.hunt_engine.HuntEngine",
    "empty-hand": "engines.empty_hand.empty_hand_engine.EmptyHandEngine",
    "positional": "engines.positional.positional_engine.PositionalEngine",
}
#: The engines that say unknown to what they do not take, where the others refuse it.
SPECIALISTS = ("rules", "hunt", "empty-hand", "positional")

#: The search has this many nodes to itself. Most questions end there, and load nothing else.
FIRST_LOOK = 300_000
#: The same where a specialist is at its best.
FIRST_GLANCE = 30_000
#: The same where the others seldom decide, so that the search has every core for some seconds.
LONG_LOOK = 10_000_000
#: Engines that keep more than this share of the next one's memory give it up.
KEPT_SHARE = 0.5


class Route(NamedTuple):
    """An engine that `auto` asks beside the search, and the questions that it is asked."""

    engine: str
    takes: Callable[[Position, Question], bool]
    #: The nodes that the search gets first.
    head_start: int = FIRST_LOOK
    #: The form of the rules that it works on. One with a kernel cannot stand in while the search's is built.
    needs: Property = Property.ENCODED
    #: For a bare verdict, the seconds that it then gets alone, where the search would only slow it.
    alone: float = 0


def _is_helped_win(position: Position, question: Question) -> bool:
    return question.goal == "win" and question.is_cooperative(position)


def _may_end_soon(position: Position, question: Question) -> bool:
    """Whether a few rounds of many seats' play may settle it, as with a bound or an elimination."""
    is_near = question.within is not None or question.goal == "eliminated"
    return is_near and not question.is_duel(position)


def _is_large_and_positional(position: Position, question: Question) -> bool:
    return position.rules.geometry.size > 128 and is_positional(position, question)


def _is_far_on_a_large_board(position: Position, question: Question) -> bool:
    is_far = position.hand(question.player) > SOON
    return position.rules.geometry.size > 128 and needs_long_line(position, question) and is_far


#: Those that take a question are asked in this order, until one decides it.
ROUTES = (
    Route("rules", lambda *_: True, 2 * FIRST_LOOK, NOTHING),
    Route("empty-hand", is_about_hands, FIRST_GLANCE),
    Route("hunt", is_hunt, FIRST_GLANCE, Property.COMPILED),
    Route("positional", is_positional, FIRST_GLANCE, Property.COMPILED),
    # On a large board, the search needs seconds even for a glance.
    Route("positional", _is_large_and_positional, FIRST_GLANCE // 100, Property.COMPILED),
    Route("empty-hand", _is_far_on_a_large_board, FIRST_GLANCE // 100, alone=0.6),
    # SAT is strong where many seats pull one way. In a duel, the search makes better use of the core.
    Route("sat", _is_helped_win, 2 * FIRST_GLANCE),
    Route("sat", lambda at, asked: asked.is_cooperative(at) or asked.is_unaided(at)),
    Route("sat", _may_end_soon, 2 * FIRST_LOOK),
    Route("sat", lambda position, question: not question.is_duel(position), LONG_LOOK),
)

#: The faults of the machine that this process has reported.
_reported: set[str] = set()


def check_engine(name: str) -> None:
    """Raise Refused if there is no such engine."""
    if name not in ENGINES:
        raise Refused(
            "there is no engine {name!r:.40}; the engines are {known:commas}", name=name, known=list(ENGINES)
        )


def open_engine(name: str) -> Engine:
    """The engine of this name, to be used in a `with` statement."""
    check_engine(name)
    module, _, title = ENGINES[name].rpartition(".")
    engine: Engine = getattr(import_module(f".{module}", __package__), title)()
    return engine


def is_impaired() -> bool:
    """Whether `auto` has had to do without a kernel in this process, so that a later run may do better."""
    return bool(_reported)


class Portfolio(Engine):
    """Answers with whichever method decides first. Each stays open, with what it has learnt.

    The others stand in for the search while it is being compiled, off the clock, or if it cannot be.
    """

    name = "auto"

    def __init__(self) -> None:
        from .engines.search.search_engine import SearchEngine

        self._search = SearchEngine()
        self._engines: dict[str, Engine] = {}
        self._decided_by = "rules"

    @property
    def decided_by(self) -> str:
        return self._decided_by

    @property
    def held_bytes(self) -> int:
        return self._search.held_bytes + self._held_by_others()

    def decide(self, position: Position, question: Question, budget: Budget) -> Answer:
        scheduler, answer = self._work(position, question, budget, wants_moves=True)
        if answer.verdict != "unknown" or not scheduler:
            return answer
        return _better(self._search.answer(scheduler, budget.beside(self._held_by_others)), answer)

    def holds(self, position: Position, question: Question, budget: Budget) -> bool:
        scheduler, answer = self._work(position, question, budget, wants_moves=False)
        if answer.verdict != "unknown":
            self._decided_by = answer.engine
            return answer.verdict == "yes"
        if not scheduler:
            raise Undecided
        self._decided_by = self._search.name
        return scheduler.holds()

    def count_sequences(self, position: Position, depth: int, budget: Budget) -> int:
        self._decided_by = "rules"
        if not position.rules.has(Property.COMPILED):
            return super().count_sequences(position, depth, budget)
        try:
            if not (kernel := self._search.kernel(position)).is_ready(budget):
                with suppress(Undecided), kernel.meanwhile(budget) as wait:
                    return super().count_sequences(position, depth, wait)
            count = self._search.count_sequences(position, depth, budget)
            self._decided_by = self._search.name
            return count
        except MachineFault as fault:
            _report(fault, budget)
        return super().count_sequences(position, depth, budget)

    def close(self) -> None:
        for engine in (self._search, *self._engines.values()):
            engine.close()

    def _held_by_others(self, but: str | None = None) -> int:
        """The memory that the engines beside the search keep."""
        return sum(engine.held_bytes for name, engine in list(self._engines.items()) if name != but)

    def _work(
        self, position: Position, question: Question, budget: Budget, *, wants_moves: bool
    ) -> tuple["Scheduler | None", Answer]:
        """The search's work if there was any, and what the others came to."""
        takers = [
            route for route in ROUTES if position.rules.has(route.needs) and route.takes(position, question)
        ]
        stand_ins = [route.engine for route in takers if Property.COMPILED not in route.needs]
        if position.rules.has(Property.ENCODED):
            stand_ins.append("sat")
        consult = partial(self._consult, position, question, wants_moves)
        if not position.rules.has(Property.COMPILED):
            return None, self._without_the_search(consult, stand_ins, position, budget)
        try:
            if not (kernel := self._search.kernel(position)).is_ready(budget):
                with kernel.meanwhile(budget) as wait:
                    if (answer := consult(stand_ins, wait)).verdict != "unknown":
                        return None, answer
                kernel.load(budget)
        except Undecided:
            return None, UNKNOWN
        except MachineFault as fault:
            _report(fault, budget)
            return None, self._without_the_search(consult, stand_ins, position, budget)

        own = budget.beside(self._held_by_others)
        scheduler = self._search.begin(position, question, own, wants_moves=wants_moves)
        scheduler.run(budget, min(route.head_start for route in takers))
        if scheduler.is_decided or budget.remaining <= 0:
            return scheduler, UNKNOWN
        if not wants_moves and (first := next((route for route in takers if route.alone), None)):
            answer = consult([first.engine], budget.part(first.alone))
            if answer.verdict != "unknown":
                return scheduler, answer
        early = [route.engine for route in takers if route.head_start < LONG_LOOK]
        late = [route.engine for route in takers if route.engine not in early]
        answer = self._race(scheduler, partial(consult, early), position, budget)
        if answer.verdict == "unknown" and late:
            scheduler.run(budget.part(max(1, budget.remaining / 4)), LONG_LOOK)  # nodes can be slow
            answer = _better(self._race(scheduler, partial(consult, late), position, budget), answer)
        if answer.verdict == "unknown":
            scheduler.run(budget)
        return scheduler, answer

    def _race(
        self, scheduler: "Scheduler", consult: Callable[[Budget], Answer], position: Position, budget: Budget
    ) -> Answer:
        """What other engines come to on one core, while the search goes on with the rest."""
        if scheduler.is_decided or budget.remaining <= 0:
            return UNKNOWN
        race = budget.part()

        def search_on() -> None:
            scheduler.run(race, threads=max(1, budget.cores - 1))
            if scheduler.is_decided:
                race.cancel()

        searcher = threading.Thread(target=search_on, daemon=True)
        with self._search.leaving_room(position.rules, budget.beside(self._held_by_others)) as reserved:
            searcher.start()
            try:
                return consult(race.beside(reserved))
            finally:
                race.cancel()
                searcher.join()

    def _without_the_search(
        self,
        consult: Callable[[list[str], Budget], Answer],
        stand_ins: list[str],
        position: Position,
        budget: Budget,
    ) -> Answer:
        """Where play can be endless SAT cannot show "never", so it leaves the graph half the time."""
        if not position.rules.can_repeat:
            return consult(stand_ins, budget)
        answer = consult(stand_ins, budget.part(budget.remaining / 2))
        return _better(consult(["graph"], budget), answer) if answer.verdict == "unknown" else answer

    def _consult(
        self, position: Position, question: Question, wants_moves: bool, engines: list[str], budget: Budget
    ) -> Answer:
        """Ask each of these engines in turn, until one decides."""
        answer = UNKNOWN
        for name in dict.fromkeys(engines):
            if answer.verdict != "unknown" or budget.remaining <= 0:
                break
            if name not in self._engines:
                self._engines[name] = open_engine(name)
            engine = self._engines[name]
            if self._held_by_others(name) > budget.memory_bytes * KEPT_SHARE:
                for other in self._engines.keys() - {name}:
                    self._engines[other].close()
            own = budget.beside(partial(self._held_by_others, name))
            try:
                if wants_moves:
                    answer = _better(engine.decide(position, question, own), answer)
                else:
                    answer = Answer("yes" if engine.holds(position, question, own) else "no", engine.name)
            except Undecided:
                continue
            except MachineFault as fault:
                _report(fault, budget)
        return answer


UNKNOWN = Answer("unknown", Portfolio.name)


def _better(answer: Answer, unknown: Answer) -> Answer:
    """The answer; if it is unknown too, with the most that either has ruled out."""
    if answer.verdict == "unknown" and (unknown.ruled_out or 0) > (answer.ruled_out or 0):
        return replace(answer, ruled_out=unknown.ruled_out)
    return answer


def _report(fault: MachineFault, budget: Budget) -> None:
    if budget.on_notice and str(fault) not in _reported and getattr(fault, "is_news", True):
        budget.on_notice(
            Message("The other engines will answer, more slowly, as {fault}", fault=fault.message)
        )
    _reported.add(str(fault))
