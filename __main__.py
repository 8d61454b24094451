"""`huandoku` and `python -m huandoku`."""

import os
import signal


def main() -> None:
    """Run the command line. Ctrl-C ends it quietly even while it is still loading."""
    signal.signal(signal.SIGINT, lambda *_: os._exit(128 + signal.SIGINT))
    from huandoku.cli.main import main as command_line

    command_line()


if __name__ == "__main__":
    main()
