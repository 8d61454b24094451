"""A program written against a8d2c44 keeps working: what it could rely on may grow, and never shrink."""

import inspect
import json
from pathlib import Path

import pytest
from release import interface

import huandoku

STORED = json.loads((Path(__file__).parent / "interface.json").read_text())
#: Those that the release's manual promised, and that are properties or methods rather than fields.
COMPUTED = {"parse": ["is_over", "hand"], "verify": ["cooks"], "simulate": ["games", "nobody"]}
#: Defaults that are now None, since other arguments may settle them. Leaving them out does what it did.
OPEN = {"compose": ("goal", "within")}


def stored(part):
    rows = {key.partition(" ")[2]: row for key, row in STORED.items() if key.startswith(f"{part} ")}
    assert rows
    return rows


@pytest.mark.parametrize(("name", "old"), stored("signatures").items(), ids=stored("signatures"))
def test_every_call_still_fits(name, old):
    new = interface.parameters(getattr(huandoku, name))
    was = {name: default for name, _, default in old}
    excepted = OPEN.get(name, ())
    new = [[key, kind, was[key] if key in excepted else default] for key, kind, default in new]
    by_place = [parameter for parameter in old if "POSITIONAL" in parameter[1]]
    assert new[: len(by_place)] == by_place
    defaults = {name: default for name, kind, default in new if "KEYWORD" in kind}
    assert all(defaults[name] == default for name, kind, default in old if "KEYWORD" in kind)
    added = [parameter for parameter in new if parameter[0] not in {name for name, *_ in old}]
    assert all(default is not None or kind.startswith("VAR") for _, kind, default in added)


def test_compose_keeps_its_defaults():
    question = next(huandoku.compose(huandoku.preset("simple", 6, players=2), seed=1)).question
    assert (question.goal, question.within) == ("win", 2)


def test_exceptions_are_caught_as_they_were():
    new = interface.exceptions()
    assert all(set(bases) <= set(new[name]) for name, bases in stored("exceptions").items())


def test_results_keep_their_attributes():
    results = interface.results()
    missing = [
        f"{name}.{attribute}"
        for name, attributes in stored("attributes").items()
        for attribute in attributes + COMPUTED.get(name, [])
        # A named tuple has a method `count`, which is no such attribute.
        if not hasattr(results[name], attribute) or inspect.isbuiltin(getattr(results[name], attribute))
    ]
    assert not missing


def test_every_command_keeps_its_flags():
    new = interface.flags()
    for command, flags in stored("flags").items():
        for flag, (is_flag, choices) in flags.items():
            assert flag in new[command], (command, flag)
            now_flag, now_choices = new[command][flag]
            assert now_flag == is_flag and (not now_choices or set(choices) <= set(now_choices)), flag


def test_answers_keep_their_exit_codes_verdicts_and_keys():
    new = interface.answers()
    for line, old in stored("answers").items():
        assert (new[line]["exit"], new[line]["verdict"]) == (old["exit"], old["verdict"]), line
        types = new[line]["keys"]
        assert old["keys"].keys() <= types.keys(), line
        # How much was proved when the time ran out is no promise.
        assert all(types[key] == kind for key, kind in old["keys"].items() if key != "ruled_out"), line
