"""Reading a file that is given as text or bytes."""

import io

from huandoku.formats.reader import read_entries
from huandoku.formats.setup import build_setup
from huandoku.formats.writer import keys_text, setup_keys
from huandoku.game.errors import HuandokuError


def outcomes(content, *, givens_only=False, **overrides):
    """For each entry its Setup, or its error's message."""
    stream = io.BytesIO(content.encode() if isinstance(content, str) else content)
    results = []
    for entry in read_entries(stream, "f", overrides=overrides):
        try:
            results.append(build_setup(entry, overrides=overrides, givens_only=givens_only))
        except HuandokuError as error:
            results.append(entry.located(error).text)
    return results


def setup_of(content, **options):
    (setup,) = outcomes(content, **options)
    assert not isinstance(setup, str), setup
    return setup


def position_of(content, **options):
    return setup_of(content, **options).position


def setup_text(setup):
    """What `show` writes."""
    return keys_text(setup_keys(setup))


def error_of(content, **options):
    (message,) = outcomes(content, **options)
    assert isinstance(message, str), "it was read"
    return message
