from typing import Annotated

import pytest
from msgspec import Meta, Struct, defstruct

from games.engine.shapes import shape_of


def state(*fields, name="State", doc="A position.", **options):
    hand = defstruct(f"{name}Hand", fields, namespace={"__doc__": doc}, **options)
    return defstruct(name, [("hands", tuple[hand, ...])], namespace={"__doc__": doc})


BASE = shape_of(state(("cards", int), ("open", bool)))


def test_words_and_names_of_types_are_no_part_of_a_shape():
    described = Annotated[int, Meta(description="How many.")]
    assert shape_of(state(("cards", described), ("open", bool), name="Table", doc="Reworded.")) == BASE


@pytest.mark.parametrize(
    "changed",
    [
        state(("cards", str), ("open", bool)),
        state(("open", bool), ("cards", int)),
        state(("coins", int), ("open", bool)),
        state(("cards", int), ("open", bool), ("more", int, 0)),
        state(("cards", int), ("open", bool), array_like=True),
    ],
)
def test_whatever_changes_the_bytes_is(changed):
    assert shape_of(changed) != BASE


class Tree(Struct):
    branches: list["Tree"]


def test_a_type_may_hold_itself():
    assert shape_of(Tree) != shape_of(list[Tree])
