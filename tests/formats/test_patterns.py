"""Python before 3.11.5, such as Debian 12's, matches a possessive repeat of a group wrongly (gh-106052)."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
POSSESSIVE_GROUP = re.compile(r"(?<!\\)\)(?:[*+?]|\{+[0-9,]+\}+)\+")


def test_patterns_use_atomic_groups_in_place_of_possessive_ones():
    assert POSSESSIVE_GROUP.search("(?:a|b)*+") and not POSSESSIVE_GROUP.search("(?>(?:a|b)*)")
    sources = [path for folder in ("formats", "game", "cli", "web") for path in (ROOT / folder).rglob("*.py")]
    assert len(sources) > 50
    assert [path for path in sources if POSSESSIVE_GROUP.search(path.read_text(encoding="utf-8"))] == []
