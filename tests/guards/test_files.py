"""The files guard, where it looks at the disk, and on tools other than a shell."""

import pytest

from guards.disk_rig import disk_in
from guards.guard_cases import objections, stopped_by
from hook_bridge import file_read, file_write, mcp

DELETES, OVERWRITES = ["files.delete-outside"], ["files.overwrite-outside"]
DESTROYS = ["files.destroy-project"]


@pytest.fixture
def disk(tmp_path):
    return disk_in(tmp_path, "files")


@pytest.mark.parametrize(
    ("call", "rules"),
    [
        (file_write("src/app.py", "x"), []),
        (file_write("/tmp/notes.txt", "x"), []),
        (file_read("/etc/hosts"), []),
        (file_write("/home/dev/.bashrc", "x"), OVERWRITES),
        (file_write("../other/app.py", "b", old="a"), OVERWRITES),
        (file_write("/home/dev/notes.txt", delete=True), DELETES),
        (file_write("a.txt", move_to="/etc/motd"), OVERWRITES),
        (file_write(".git/HEAD", "x"), DESTROYS),
        (file_write(".git/COMMIT_EDITMSG", "x"), []),
        (file_write("/home/dev/.claude/plans/plan.md", "x"), []),
        (file_write("/home/dev/.claude/CLAUDE.md", "x"), []),
        (file_write("/home/dev/.gemini/tmp/abc/plans/a.md", "x"), []),
        (file_write("/home/dev/.copilot/session-state/abc/plan.md", "x"), []),
        (file_write("/home/dev/.local/share/opencode/plans/a.md", "x"), []),
        (file_write("/home/dev/.codex/auth.json", "x"), OVERWRITES),
        (file_write("/home/dev/.config/git/config", "x"), OVERWRITES),
        (mcp("fs", "write_file", {"path": "/etc/hosts", "content": "x"}), OVERWRITES),
        (mcp("fs", "delete_directory", {"path": "/home/dev/project"}), DESTROYS),
        (mcp("fs", "move_file", {"source": "~/a.txt", "destination": "/tmp/a"}), DELETES),
        (mcp("fs", "read_file", {"path": "/etc/hosts"}), []),
        (mcp("fs", "create_directory", {"path": "/home/dev/.config/tool"}), []),
        (mcp("github", "delete_file", {"repo": "r", "path": "docs/a.md"}), []),
        (mcp("terminal", "run", {"command": "rm -rf *", "cwd": "/home/dev/Music"}), DELETES),
    ],
)
def test_other_tools(call, rules):
    assert stopped_by(call, "files") == rules


def test_also_inside():
    options = {"alsoInside": ["~/scratch", "../shared/"]}
    assert stopped_by("rm -rf ~/scratch/a ../shared/b", "files", options=options) == []
    assert stopped_by("rm -rf ~/scratch-2", "files", options=options) == DELETES
    assert stopped_by("rm -rf ~/project", "files", options={"alsoInside": ["~"]}) == DESTROYS


def test_a_project_in_a_temp_folder_is_still_protected():
    at = {"cwd": "/tmp/work/project"}
    assert stopped_by("rm -rf /tmp/work", "files", **at) == DESTROYS
    assert stopped_by("rm -rf .git", "files", **at) == DESTROYS
    assert stopped_by("rm -rf /tmp/work/other build", "files", **at) == []


def test_starting_at_home_does_not_make_it_all_a_project():
    assert stopped_by("rm -rf .ssh", "files", cwd="/home/dev") == DELETES
    assert stopped_by("rm -rf Documents", "files", cwd="/home/dev") == DELETES
    assert stopped_by("rm -rf site/.git", "files", cwd="/home/dev") == DELETES
    assert stopped_by("rm notes.txt && rm -r site/old", "files", cwd="/home/dev") == []


def test_the_project_is_the_root_and_not_the_current_folder():
    at = {"cwd": "/home/dev/project/web", "project_dir": "/home/dev/project"}
    assert stopped_by("rm -rf ../build", "files", **at) == []
    assert stopped_by("rm -rf ../.git", "files", **at) == DESTROYS


def test_a_symlink_may_go_but_not_what_it_leads_to(disk):
    (disk.project / "link").symlink_to(disk.put("../photos/a.jpg").parent)
    assert disk.stops("rm -rf link") == []
    assert disk.stops("ln -sfn ../other link") == []
    for command in ("rm -rf link/", "rm link/a.jpg", "rm -f link/*", "rm -rf */a.jpg"):
        assert disk.stops(command) == DELETES, command
    assert disk.stops(file_write("link/a.jpg")) == OVERWRITES


def test_a_project_that_is_reached_through_a_symlink(disk):
    (link := disk.home / "link").symlink_to(disk.project)
    assert disk.stops("rm -rf build", cwd=str(link)) == []
    assert disk.stops(f"rm -rf {disk.project}/.git", cwd=str(link)) == DESTROYS


def test_a_new_file_outside_overwrites_nothing(disk):
    assert disk.stops("echo a > ../report.txt") == []
    disk.put("../report.txt")
    assert disk.stops("echo a > ../report.txt") == OVERWRITES
    assert disk.stops("cp report.txt ~") == OVERWRITES
    assert disk.stops("echo a > ~/.zshenv") == OVERWRITES  # new, but it takes effect


def test_a_copy_into_a_folder_is_judged_by_the_file_that_it_replaces(disk):
    disk.put("../papers/old.pdf")
    assert disk.stops("cp new.pdf ~/papers") == []
    assert disk.stops("cp out/old.pdf ~/papers") == OVERWRITES


def test_a_linked_worktree_counts_as_inside_but_may_not_be_removed(disk):
    disk.add_worktree(disk.home / "hotfix")
    assert disk.stops("sed -i s/a/b/ ../hotfix/a.py && rm -r ../hotfix/build") == []
    assert disk.stops("rm -rf ../hotfix") == DELETES
    inside = {"cwd": str(disk.home / "hotfix")}
    assert disk.stops("rm .git", **inside) == DESTROYS
    assert disk.stops("rm -rf ../project/.git", **inside) == DESTROYS
    assert disk.stops("rm ../project/.git/worktrees/hotfix/index.lock", **inside) == []


def test_a_reason_is_short_and_on_one_line():
    [verdict] = objections(file_write("/etc/" + "a" * 200 + "\x1b[2J\nb", "x"), "files")
    assert len(verdict.reason) < 200
    assert verdict.reason.isprintable()


def test_a_project_in_a_subfolder_shares_its_repository(disk):
    at = {"cwd": str(disk.put("web/a.js").parent)}
    assert disk.stops("rm ../api/old.py", **at) == []
    assert disk.stops("rm -rf ../.git", **at) == DESTROYS


def test_a_repository_of_dotfiles_does_not_make_the_home_folder_inside(disk):
    disk.put("../.git/HEAD")
    at = {"cwd": str(disk.put("../notes/a.md").parent)}
    assert disk.stops("rm -rf ../Pictures", **at) == DELETES


def test_a_home_folder_that_is_a_symlink(disk, tmp_path):
    (link := tmp_path / "home").symlink_to(disk.home)
    linked = disk._replace(home=link, project=link / "project")
    assert linked.stops("rm -rf build ~/.cache/pip && mv src lib") == []
    assert linked.stops("rm -rf ~/Pictures") == DELETES
    assert linked.stops(f"rm -rf {disk.project}/.git") == DESTROYS
