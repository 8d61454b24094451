"""Each fact, argument and shortcut by itself against brute force. `long_run.py` does the same at length."""

import pytest

from huandoku.solver.engines.search import task_layout
from huandoku.solver.proofs.check.arguments import ARGUMENTS
from support.soundness import NAMED_ARGUMENTS, SHORTCUTS, SUBJECTS
from support.soundness.conclusions import compare

#: Fewer for those whose conclusions are rare or dear.
DEAR = [*SHORTCUTS, "no packing", "guided strategies", "blockers hold out", "hunt, cornered", "survival"]
DEAR += ["late-clears"]
WANTED = dict.fromkeys(SUBJECTS, 300) | dict.fromkeys(DEAR, 60)


@pytest.mark.slow
@pytest.mark.parametrize("name", SUBJECTS)
def test_all_that_it_concludes_is_true(name):
    assert compare(SUBJECTS[name], "0", WANTED[name], 10 * WANTED[name]) >= WANTED[name]


def test_every_argument_and_shortcut_is_a_subject():
    assert set(ARGUMENTS) <= set(NAMED_ARGUMENTS)
    assert sum(getattr(task_layout, name) for name in SHORTCUTS) == task_layout.ALL_SHORTCUTS
