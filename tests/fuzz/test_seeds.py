"""The fuzzer's seeds and finds, and seeded mutations of them, break no reader."""

import random
from pathlib import Path

import pytest

from support.fuzzing import TARGETS

SEEDS = sorted((Path(__file__).parent / "seeds").glob("*/*"))


@pytest.mark.slow
@pytest.mark.parametrize("path", SEEDS, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_seed_and_its_mutations(path):
    target, data, rng = TARGETS[path.parent.name], path.read_bytes(), random.Random(path.name)
    target(data)
    for _ in range(40):
        start, source = rng.randrange(len(data) + 1), rng.randrange(len(data) + 1)
        piece = rng.choice([b"", rng.randbytes(1), data[source : source + rng.randint(1, 12)]])
        target(data[:start] + piece + data[start + rng.randint(0, 3) :])
