"""What is signed is exactly RFC 8785, by whichever way it is made."""

import rfc8785
from hypothesis import example, given, settings
from hypothesis import strategies as st

from games.record.signatures import _canonical

PLAIN = st.none() | st.booleans() | st.integers(-(2**53) + 1, 2**53 - 1) | st.text()
VALUES = st.recursive(
    PLAIN | st.floats(allow_nan=False, allow_infinity=False),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(VALUES)
@example({"\U0001f600": 1, "\ufb33": 2, "b": 3, "ab": 4, "a": 5, "é": 6})
@example(["".join(map(chr, range(0x100))) + "\u2028", 5.0, -0.0, 1e21, 1e-7, 1e16, 0.1])
def test_the_canonical_form_is_the_librarys(value):
    assert _canonical({"value": value, "cursor": "x"}) == rfc8785.dumps({"value": value})
