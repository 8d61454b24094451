"""Hold each fact, argument and shortcut to brute force, for far longer than the tests do.

usage: python tests/solver/long_run.py CONCLUSIONS SEED [NAME ...]
"""

import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.soundness import SUBJECTS
from support.soundness.conclusions import compare

if __name__ == "__main__":
    wanted, seed, *names = sys.argv[1:]
    for name in names or SUBJECTS:
        began = time.process_time()
        count = compare(SUBJECTS[name], seed, int(wanted), 10 * int(wanted))
        print(f"{name}: {count:,} conclusions, all right, in {time.process_time() - began:.1f} s", flush=True)
