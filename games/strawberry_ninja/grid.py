"""The field's twelve cells, numbered by rows from the top left."""

from collections.abc import Mapping
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

WIDTH = 4
HEIGHT = 3
CELLS = range(WIDTH * HEIGHT)

Cell: TypeAlias = Annotated[
    int, Meta(ge=0, le=11, description="A cell of the 4 by 3 grid, numbered by rows from the top left.")
]
Direction: TypeAlias = Literal["down", "left", "right", "up"]
DIRECTIONS: tuple[Direction, ...] = ("down", "left", "right", "up")


def _walks(down: int, right: int) -> tuple[int, ...]:
    places = [(cell // WIDTH + down, cell % WIDTH + right) for cell in CELLS]
    return tuple(
        row * WIDTH + column if 0 <= row < HEIGHT and 0 <= column < WIDTH else cell
        for cell, (row, column) in enumerate(places)
    )


WALKS: Mapping[Direction, tuple[int, ...]] = {
    "down": _walks(1, 0),
    "left": _walks(0, -1),
    "right": _walks(0, 1),
    "up": _walks(-1, 0),
}
"""Where a step leads from each cell. At the edge it leads nowhere, so to the cell itself."""

ADJACENT = tuple(tuple(sorted({walk[cell] for walk in WALKS.values()} - {cell})) for cell in CELLS)
