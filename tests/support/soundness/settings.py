"""The settings under which each argument has most to say. A list is drawn from."""

TWO_SUITS, THREE_SUITS = ("rock", "paper"), ("rock", "paper", "scissors")
ONES = (1, 1, 1)
LINES = {"win": "line", "line": [2, 2, 3], "suits": [(), (), THREE_SUITS]}
DOOM = {"stuck": "eliminate"}
HANDS = {"win": "empty-hand"}
RETREAT = {"stuck": "retreat", "win": "empty-hand", "revival": "never"}
LAST_SEAT = {"last_seat": "wins"}
SUDOKU = DOOM | {"elimination": "own-turn", "number_limit": ONES, "sides": (3, 4, 4, 5)}
CRAMPED_SUITS = SUDOKU | {
    "suits": [TWO_SUITS, THREE_SUITS],
    "suit_limit": [ONES, ONES, (1, 2, 1), (2, 2, 2)],
    "suit_scope": "board",
    "players": [2, 2, 3],
    "sides": (4, 4, 5, 6),
}
ONE_OF_EACH = CRAMPED_SUITS | {"suits": THREE_SUITS, "pieces": 3, "suit_limit": ONES, "sides": (4, 4, 6)}
SHARED_SUITS = DOOM | {"suits": [TWO_SUITS, THREE_SUITS], "suit_scope": "board", "sides": (3, 4, 4)}
IDLE_SUITS = {"suits": [TWO_SUITS, THREE_SUITS], "suit_limit": [(9, 9, 9), (3, 3, 3)], "sides": (3, 4, 4)}
FREE = {"win": "line", "stuck": "end", "revival": "never", "suits": (), "number_limit": (9, 9, 9)}
MNK = FREE | {"players": [2, 2, 2, 3], "pieces": [3, 5, 8, 9], "line": [3, 3, 4], "sides": (3, 4, 4, 5)}
BLOCKING = DOOM | LINES | {"players": [2, 2, 3], "box": (1, 1), "pieces": [3, 3, 6], "sides": (3, 4, 4)}
BLOCKING |= {"directions": "diagonal", "line": 3, "last_seat": "plays-on"}
RACING = LINES | {"elimination": "own-turn", "players": [3, 4, 5], "line": [2, 2, 2, 3], "sides": (3, 4, 4)}
PLAIN_HUNT = SUDOKU | {"suits": (), "revival": "never", "players": [3, 4], "last_seat": "plays-on"}
