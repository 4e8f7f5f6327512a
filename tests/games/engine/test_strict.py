import json
from typing import Annotated, Literal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import Meta, Struct

from games.engine.errors import Invalid
from games.engine.strict import TooDeep, convert, parse_json


class Walk(Struct, tag="walk", forbid_unknown_fields=True):
    steps: Annotated[int, Meta(ge=0, le=9)]
    way: Literal["left", "right"] = "left"


class Rest(Struct, tag="rest", forbid_unknown_fields=True):
    pass


class Plan(Struct, forbid_unknown_fields=True):
    first: Walk | Rest | None = None
    later: tuple[Walk, ...] = ()
    named: dict[Annotated[str, Meta(max_length=3)], Walk] = {}
    nested: dict[str, dict[Literal["a", "b"], int]] = {}


def refusal(call, *arguments):
    with pytest.raises(Invalid) as caught:
        call(*arguments)
    str(caught.value).encode()
    return caught.value


@pytest.mark.parametrize(
    ("raw", "pointer", "cause"),
    [
        (rb'{"a": ["x\u0000"]}', "/a/0", "NUL"),
        (rb'{"a": "\ud800"}', "/a", "surrogate"),
        (rb'{"a": {"\udc00": 1}}', "/a", "surrogate"),
        (b'{"a": "\xed\xa0\x80"}', "", "UTF-8"),
        (b'{"a": 1e999}', "/a", "finite"),
        (b'{"a": NaN}', "/a", "NaN"),
        (b'{"a": -Infinity}', "/a", "Infinity"),
        (b'{"a/b": ' + b"9" * 5000 + b"}", "/a~1b", "2^53"),
        (b"[-" + b"9" * 5000 + b"]", "/0", "2^53"),
        (b"9007199254740993", "", "2^53"),
        (b'{"a": 1, "a": 2}', "/a", "appears twice"),
        (rb'{"\ud800": 1, "\ud800": 2}', "", "surrogate"),
        (b"", "", "Not valid JSON"),
        (b"{} {}", "", "Not valid JSON"),
        (b'{"a": "\n"}', "", "Not valid JSON"),
        (b"\xff\xfe{", "", "UTF-8"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_json_that_another_program_would_misread_is_refused_with_the_cause(raw, pointer, cause):
    fault = refusal(parse_json, raw)
    assert fault.pointer == pointer
    assert cause in fault.detail


@pytest.mark.parametrize("raw", ["[" * 33 + "]" * 33, "[" * 100_000, '{"a":' * 100_000], ids=len)
def test_deep_nesting_is_refused(raw):
    assert isinstance(refusal(parse_json, raw), TooDeep)


def test_values_at_the_limits_are_read():
    text = "[" * 32 + r'9007199254740992, -9007199254740992, "\ud83c\udf53"' + "]" * 32
    assert parse_json(text) == json.loads(text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_encodings_that_editors_save_are_read(encoding):
    assert parse_json('{"a": "é"}'.encode(encoding)) == {"a": "é"}


def test_a_syntax_error_names_its_line():
    assert refusal(parse_json, b'{\n"a": 1,\n}').line == 3


WALK = {"type": "walk", "steps": 1}


@pytest.mark.parametrize(
    ("value", "pointer", "detail"),
    [
        ([], "", "Expected `object`, got `array`."),
        ({"first": {**WALK, "steps": True}}, "/first/steps", "Expected `int`, got `bool`."),
        ({"first": {**WALK, "steps": "3"}}, "/first/steps", "Expected `int`, got `str`."),
        ({"first": {**WALK, "steps": 3.0}}, "/first/steps", "Expected `int`, got `float`."),
        ({"later": [WALK, {**WALK, "steps": 10}]}, "/later/1/steps", "Expected `int` <= 9."),
        ({"first": {"type": "walk"}}, "/first/steps", "`steps` is required."),
        ({"first": {}}, "/first/type", "`type` is required."),
        ({"first": {"type": "run"}}, "/first/type", "'run' is not one of: walk, rest."),
        ({"first": {**WALK, "fast": 1}}, "/first/fast", "Unknown field `fast`."),
        (
            {"named": {"a": WALK, "b": {**WALK, "way": "up"}}},
            "/named/b/way",
            "'up' is not one of: left, right.",
        ),
        ({"named": {"a": WALK, "long": WALK}}, "/named/long", "Expected `str` of length <= 3."),
        ({"nested": {"x": {"a": 1}, "y": {"a": 1, "b": None}}}, "/nested/y/b", "Expected `int`, got `null`."),
        ({"nested": {"x": {"c": 1}}}, "/nested/x/c", "'c' is not one of: a, b."),
    ],
)
def test_a_wrong_value_is_named_by_its_path(value, pointer, detail):
    fault = refusal(convert, value, Plan)
    assert (fault.pointer, fault.detail) == (pointer, detail)


@pytest.mark.parametrize(
    "key", ["x - at `$.a[...]", "x` - at `$.first", "x - at `key` in `$.b", "`", "a\nb", ""]
)
def test_a_key_that_looks_like_a_path_is_still_only_a_key(key):
    assert refusal(convert, {key: 1}, Plan).path == (key,)
    assert refusal(convert, {"first": {**WALK, key: 1}}, Plan).path == ("first", key)


def test_a_long_value_is_not_repeated_in_full():
    assert len(refusal(convert, {"first": {"type": "x" * 50_000}}, Plan).detail) < 200


WORDS = st.sampled_from(
    ["first", "later", "named", "nested", "type", "walk", "steps", "way", "a", "`", "$.a"]
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 10) | WORDS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(WORDS, inner, max_size=2),
    max_leaves=6,
)


@settings(derandomize=True, deadline=None, max_examples=200, database=None)
@given(st.sampled_from(Plan.__struct_fields__), VALUES)
def test_any_document_is_converted_or_refused_under_the_field_at_fault(field, value):
    try:
        outcome = type(convert({field: value}, Plan))
    except Invalid as fault:
        outcome = fault.path[0]
    assert outcome in (Plan, field)
