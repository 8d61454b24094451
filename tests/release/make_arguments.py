"""How `arguments/` was made, with the `huandoku` of commit 07933ea. Never remake it with a later one.

The proof that names `late-clears` is from the commit that added that argument.
"""

from pathlib import Path

import huandoku

HERE = Path(__file__).parent
DUEL = "r9c2:paper r9c1:paper r1c6:scissors r2c2:scissors r2c8:paper r6c8:scissors r4c9:rock r5c3:rock"
ROUND = "r9c1:rock r4c6:scissors r8c3:scissors r9c7:scissors r5c1:scissors"
ROUND += " r1c4:paper r3c6:rock r6c3:paper r6c1:paper"
BLOCKED = "r6c1 r8c2 r1c3 r8c6 r7c5 r4c5 r9c7 r3c4 r6c9"
#: For each argument that a proof can name: a position, and a question whose proof names it.
ASKED = {
    "idle-suits": ({"game": "suits", "players": 2, "moves": DUEL}, "win", 1, "self", None),
    "one-round": ({"game": "suits", "moves": ROUND}, "eliminated", 9, "others", 1),
    "last-piece": ({"game": "pasture", "players": 2}, "eliminated", 1, "everyone", None),
    "race": ({"game": "suits"}, "win", 9, "self", None),
    "late-clears": ({"game": "simple", "players": 3, "moves": BLOCKED}, "win", 1, [1, 2], 5),
    "survival": ({"game": "simple"}, "eliminated", 1, "others", 4),
    "survival-helped": ({"game": "suits"}, "eliminated", 7, "everyone", 2),
    "hunt": ({"game": "simple", "size": 6}, "eliminated", 1, "others", 4),
    "zone-defence": ({"game": "mnk", "size": 5, "line": 4}, "win", 1, "self", None),
    "threat-tree": ({"game": "mnk", "rows": 5, "columns": 6, "line": 4}, "win", 1, "self", None),
}

for name, (keys, goal, player, side, within) in ASKED.items():
    position = huandoku.parse(**keys)
    question = huandoku.question(position, goal, player, side=side, within=within)
    path = HERE / "arguments" / f"{name}.proof"
    huandoku.write_proof(path, position, question, huandoku.ask(position, question))

# A true no, for which `survival` was wrongly let stand.
BOARD = [". . 1r .", "1p . . .", ". . . .", ". . . 1s"]
SUITS = {"suits": ["rock", "paper", "scissors"], "pieces": 3, "suit_limit": [1, 1, 1], "revival": "always"}
position = huandoku.parse(
    size=4, players=2, box=[2, 1], line=2, directions="straight", turn=2, board=BOARD, **SUITS
)
question = huandoku.question(position, "eliminated", side="everyone", within=3)
huandoku.write_proof(HERE / "outdated-survival.proof", position, question, huandoku.ask(position, question))
