"""The public API: what `from huandoku import ...` gives, and docs/api.md promises."""

from .cli.display.picture import svg
from .game.position import Position

__all__ = [n for n in dir() if not n.startswith("_")]

# Jupyter draws whatever has this method. It is added from here since the rules know nothing of pictures.
Position._repr_svg_ = svg  # type: ignore[attr-defined]
