"""Everything that gives a verdict without trying every move, each as a source of conclusions."""

from support.soundness.arguments import NAMED_ARGUMENTS
from support.soundness.diagrams import DIAGRAMS
from support.soundness.facts import FACTS
from support.soundness.searches import SEARCHES, SHORTCUTS

SUBJECTS = FACTS | NAMED_ARGUMENTS | DIAGRAMS | SEARCHES | SHORTCUTS
