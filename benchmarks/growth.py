"""How time and memory grow with the board, the seats and the bound. Each run is a whole process.

usage: python benchmarks/growth.py
"""

from measure import ask, row, table, warm_up

SERIES = {
    "board": [
        *(f"solve --players 2 --size {size}" for size in (4, 6, 9)),
        *(f"solve --game mnk --size {size} --set line=4" for size in (4, 5, 6, 7)),
        *(f"winnable --game pasture --size {size}" for size in (4, 6, 9, 15)),
    ],
    "seats": [f"solve --players {seats}" for seats in (2, 3, 5, 7, 9)],
    "bound": [f"winnable --game suits --players 2 --forced --within {turns}" for turns in (3, 4, 5, 6)],
}


def main() -> None:
    warm_up()
    table("what grows", "command", "verdict", "seconds", "peak MB")
    for name, commands in SERIES.items():
        for words in commands:
            done = ask(words)
            row(
                name, f"`{words}`", done.answers[0]["verdict"], f"{done.seconds:.2f}", f"{done.megabytes:.0f}"
            )


if __name__ == "__main__":
    main()
