"""Winning shapes, written as rows between slashes: X is a cell and . a gap, as in X../..X/.X."""

import re
from collections.abc import Iterator, Sequence

from .geometry import Geometry, cell_set

MOST_SHAPES, MOST_CELLS = 16, 8


def is_shape(text: str) -> bool:
    """Whether a text is written like a shape, whatever its size."""
    return bool(re.fullmatch(r"[X.]+(/[X.]+)*", text))


def looks_like_rows(shapes: Sequence[str]) -> bool:
    """Whether some shapes were likely meant as the rows of one: each is a row, and some end in a gap."""
    are_rows = len(shapes) > 1 and not any("/" in shape for shape in shapes)
    return are_rows and any(shape != shape.strip(".") for shape in shapes)


def size_of(shape: str) -> int:
    """How many cells a shape has."""
    return shape.count("X")


def copies(shape: str, geometry: Geometry) -> Iterator[int]:
    """The cells of each copy of a shape on the board: moved, turned or mirrored in any way."""
    for image in _images(shape):
        height, width = (max(side) + 1 for side in zip(*image, strict=True))
        corner = cell_set(row * geometry.columns + column for row, column in image)
        for top in range(geometry.rows - height + 1):
            for left in range(geometry.columns - width + 1):
                yield corner << top * geometry.columns + left


def _images(shape: str) -> list[tuple[tuple[int, int], ...]]:
    """The different ways in which a shape can lie, as rows and columns from the top left."""
    places = [(r, c) for r, row in enumerate(shape.split("/")) for c, sign in enumerate(row) if sign == "X"]
    images = []
    for _ in range(4):
        places = [(column, -row) for row, column in places]
        for image in (places, [(row, -column) for row, column in places]):
            top, left = (min(side) for side in zip(*image, strict=True))
            images.append(tuple(sorted((row - top, column - left) for row, column in image)))
    return sorted(set(images))
