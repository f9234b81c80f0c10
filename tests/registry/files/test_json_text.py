import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hook_bridge_registry.files.json_text import Document

scalars = (
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.text(max_size=5)
)
values = st.recursive(
    scalars,
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3)
    ),
    max_leaves=8,
)
gaps = st.sampled_from(
    ["", " ", "\n", "\r\n\t", "\n    ", " // a, b\n", "/* ] */", " /*\n*/ ", "\n// x\r\n  "]
)


@st.composite
def spelled(draw, value):
    """`value` as JSON, with blank space and comments wherever they may stand."""
    if isinstance(value, dict):
        items = [f"{json.dumps(k)}{draw(gaps)}:{draw(spelled(v))}" for k, v in value.items()]
        text = "{" + ",".join(draw(gaps) + each for each in items) + draw(gaps) + "}"
    elif isinstance(value, list):
        text = "[" + ",".join(draw(spelled(each)) for each in value) + draw(gaps) + "]"
    else:
        text = json.dumps(value, ensure_ascii=draw(st.booleans()))
    return draw(gaps) + text + draw(gaps)


@given(st.data(), values)
def test_any_text_reads_right_and_is_written_back_exactly(data, value):
    text = data.draw(st.sampled_from(["", "\ufeff"])) + data.draw(spelled(value))
    document = Document(text)
    assert (document.root.value, str(document)) == (value, text)


@given(
    st.data(), st.lists(values, min_size=1, max_size=3), st.lists(values, min_size=1, max_size=3)
)
def test_removing_what_was_added_gives_back_every_byte(data, old, new):
    text = data.draw(spelled(old))
    document = Document(text)
    for each in new:
        document.add(document.root, each)
    document = Document(str(document))
    assert document.root.value == old + new
    for item in data.draw(st.permutations(document.root.items[len(old) :])):
        document.root.remove(item)
        assert Document(str(document)).root.value[: len(old)] == old
    assert str(document) == text


@given(st.data(), st.lists(st.integers(), min_size=1, max_size=4))
def test_removing_any_item_keeps_the_others_and_all_comments(data, items):
    text = data.draw(spelled(items))
    document, index = Document(text), data.draw(st.integers(0, len(items) - 1))
    document.root.remove(document.root.items[index])
    assert Document(str(document)).root.value == items[:index] + items[index + 1 :]
    assert str(document).count("/") == text.count("/")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('{\r\n\t"a": 1\r\n}', '{\r\n\t"a": 1,\r\n\t"b": [\r\n\t\t"é"\r\n\t]\r\n}'),
        ('{\n    "a": 1 // one\n}\n', '{\n    "a": 1, // one\n    "b": [\n        "é"\n    ]\n}\n'),
        ('{"a":1}', '{"a":1, "b": ["é"]}'),
    ],
)
def test_an_addition_is_laid_out_like_its_neighbours(before, after):
    document = Document(before)
    document.add(document.root, ["é"], "b")
    assert str(document) == after


@given(st.data(), values)
def test_without_comments_it_takes_just_what_json_takes(data, value):
    text = json.dumps(value)
    at = data.draw(st.integers(0, len(text)))
    text = (
        text[:at]
        + data.draw(st.sampled_from([*'{}[],:"/\\ 1-', ""]))
        + text[at + data.draw(st.integers(0, 2)) :]
    )

    def outcome(read):
        try:
            return read(text)
        except json.JSONDecodeError:
            return "refused"

    assert outcome(lambda text: Document(text, comments=False).root.value) == outcome(json.loads)
