"""`change.new_text()`. tests/live/test_new_text.py checks it against the real harnesses."""

import os
import re

import pytest

from hook_bridge import BoundaryError, FileChange, file_write, tool_before
from sdk.shared_cases import NEW_TEXT, change_of


@pytest.mark.parametrize("case", NEW_TEXT, ids=lambda case: case["name"])
def test_the_shared_cases(case, tmp_path):
    change = FileChange(**change_of(case, tmp_path))
    if "text" in case:
        assert change.new_text() == case["text"]
        return
    with pytest.raises(BoundaryError, match=re.escape(case["refused"])) as caught:
        change.new_text()
    assert change.path in str(caught.value)


def test_the_file_is_found_from_the_calls_folder_and_is_not_changed(tmp_path):
    (tmp_path / "a").write_text("one two")
    ctx = tool_before(file_write("a", "2", old="two"), cwd=str(tmp_path))
    assert ctx.tool.changes[0].new_text() == "one 2"
    assert (tmp_path / "a").read_text() == "one two"


@pytest.mark.parametrize("name", ["pipe", "pipe/below", "nul\0"])
def test_what_cannot_be_read_is_refused_without_waiting(name, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(BoundaryError, match="is not known"):
        file_write(f"{tmp_path}/{name}", "b", old="a").changes[0].new_text()
