"""An edit to TOML changes only what it must, and undoing it gives back every byte."""

import tomllib
from itertools import permutations
from pathlib import Path

import pytest

from hook_bridge_registry.errors import RegistryError
from hook_bridge_registry.harnesses.formats.toml_text import Document

ODD = '''# "a comment" [x]
"a.b" . 'c=]' = "[[hooks]] \\" # not a comment"
when = 1979-05-27 07:32:00Z # a space
text = """
[[hooks]]
a "" \\""" b"""""
raw = \'\'\'
[[hooks]]\\\'\'\'\'
numbers = [ nan, [1_0,+inf] , # ]
  {a.b = 'x,}'}, ]
'''
LAYOUTS = [
    "",
    "\n",
    "# only a comment",
    "a = 1",
    "a = 1\n\n\n",
    "a = 1\n  ",
    ODD,
    "[[hooks]]\nn = 1\n\n# about x\n[x]\nb = 1\n  [[ 'hooks' ]] # apart\n  n = 2\n[hooks.env]\nA = 1",
    "hooks = []",
    "hooks = [ ] # none\n[x]\n",
    "hooks = [\n  # none\n]\n",
    "hooks = [{n = 1}]\n",
    "hooks = [ {n = 1} , {n = 2}, ]\n",
    "hooks = [\n  {n = 1}, # mine\n]\n",
    "hooks = [\n\t{n = 1} # mine\n]\n",
    "hooks = [\n  {n = 1}\n  , {n = 2}\n  ,\n]\n",
    "hooks = [\n  {n = 1}\n  ,\n]\n",
    "hooks = [{n = 1},\n  {n = 2}]",
]
OURS = [
    {"event": name, "command": "a 'b' \"c\" \\ \n\x7f é 😀 #", "strict": True} for name in "xyz"
]


def opened(text):
    return Document(Path("config.toml"), text)


def hooks_in(text):
    return tomllib.loads(text.removeprefix("\ufeff")).get("hooks", [])


@pytest.mark.parametrize("bom", ["", "\ufeff"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_what_is_added_can_be_removed_in_any_order(layout, line_end, bom):
    document = opened(before := bom + layout.replace("\n", line_end))
    for each in OURS:
        document.append(("hooks",), each)
    added = document.text
    assert hooks_in(added) == hooks_in(before) + OURS
    assert "\r" not in before or added.count("\r\n") == added.count("\n")
    for order in permutations(OURS):
        document = opened(added)
        for each in order:
            document.remove(("hooks", document.value["hooks"].index(each)))
        assert document.text == before


@pytest.mark.parametrize("layout", [each for each in LAYOUTS if hooks_in(each)])
def test_the_users_own_hook_is_changed_or_removed_and_their_comments_stay(layout):
    for index, old in enumerate(hooks := hooks_in(layout)):
        changed, removed = opened(layout), opened(layout)
        changed.assign(("hooks", index), old, {"m": "new"})
        removed.remove(("hooks", index))
        assert hooks_in(changed.text) == [*hooks[:index], {"m": "new"}, *hooks[index + 1 :]]
        assert hooks_in(removed.text) == hooks[:index] + hooks[index + 1 :]
        assert changed.text.count("#") == removed.text.count("#") == layout.count("#")


def test_an_item_follows_the_layout_of_its_array():
    document = opened("hooks = [\n  {n = 1} # mine\n]\n")
    document.append(("hooks",), {"n": 2})
    assert document.text == "hooks = [\n  {n = 1}, # mine\n  {n = 2}\n]\n"


def test_a_fault_is_named_by_its_line():
    assert opened(ODD + "[[hooks]]\n[[hooks]]").place(("hooks", 1, "x")) == "line 12 (hooks[1].x)"


def test_an_edit_that_toml_cannot_take_changes_nothing():
    document = opened(before := "hooks = {a = 1}\n")
    with pytest.raises(RegistryError, match=r"config\.toml: `hooks\.Stop` cannot be edited"):
        document.append(("hooks", "Stop"), {})
    assert document.text == before
