from format_on_edit import format_on_edit

from hook_bridge import file_write, tool_after


def after_writing(path, text, project):
    path.write_text(text)
    return format_on_edit.dispatch(tool_after(file_write(str(path), text), cwd=str(project)))


def test_formats_the_file_and_says_so(tmp_path):
    assert "reformatted" in after_writing(tmp_path / "a.py", "x=1", tmp_path).text
    assert (tmp_path / "a.py").read_text() == "x = 1\n"


def test_reports_a_file_that_cannot_be_formatted(tmp_path):
    assert "could not format" in after_writing(tmp_path / "a.py", "x = (", tmp_path).text


def test_is_silent_when_there_is_nothing_to_do(tmp_path):
    assert after_writing(tmp_path / "a.py", "x = 1\n", tmp_path).is_defer
    assert after_writing(tmp_path / "a.txt", "x=1", tmp_path).is_defer


def test_leaves_files_outside_the_project_alone(tmp_path):
    assert after_writing(tmp_path / "a.py", "x=1", tmp_path / "project").is_defer
    assert (tmp_path / "a.py").read_text() == "x=1"
