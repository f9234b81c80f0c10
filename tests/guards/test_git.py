"""The git guard, where it looks at the disk, and on tools other than a shell."""

import pytest

from guards.disk_rig import disk_in
from guards.guard_cases import objections, stopped_by
from hook_bridge import file_write, mcp


@pytest.fixture
def disk(tmp_path):
    return disk_in(tmp_path, "git")


def test_a_lease_is_judged_by_the_branch_that_is_checked_out(disk):
    assert disk.stops("git push --force-with-lease") == ["git.force-push"]
    disk.put(".git/HEAD", "ref: refs/heads/feature/login\n")
    assert disk.stops("git push --force-with-lease origin HEAD") == []


def test_the_disk_tells_a_folder_from_a_file_and_a_branch(disk):
    disk.put("v1.2/a.py")
    disk.put("bin/deploy")
    disk.put("docs/index.md")
    assert disk.stops("git restore v1.2") == ["git.discard-changes"]
    assert disk.stops("git restore bin/deploy") == []
    assert disk.stops("git checkout docs") == ["git.discard-changes"]
    disk.put(".git/packed-refs", "0123 refs/heads/docs\n")
    assert disk.stops("git checkout docs") == []


def test_a_project_or_worktree_in_a_temp_folder_is_no_scratch_clone(disk, tmp_path):
    disk.add_worktree(tmp_path / "linked")
    assert disk.stops("git reset --hard") == ["git.discard-changes"]
    assert disk.stops(f"git -C {tmp_path}/linked reset --hard") == ["git.discard-changes"]
    assert disk.stops("git -C /tmp/clone reset --hard") == []
    assert disk.stops("git -C /tmp/clone push -f") == ["git.force-push"]


def test_each_rule_that_applies_objects_once():
    found = stopped_by("git push -f --no-verify && git push --force", "git")
    assert sorted(found) == ["git.force-push", "git.skip-checks"]


def test_a_reason_does_not_quote_a_remotes_password():
    [verdict] = objections("git push -f https://me:hunter2@example.com/a.git", "git")
    assert "hunter2" not in verdict.reason
    assert "--force-with-lease" in verdict.reason


@pytest.mark.parametrize(
    ("call", "rules"),
    [
        (mcp("git", "git_push", {"force": True}), ["git.force-push"]),
        (mcp("git", "git_push", {"force": False}), []),
        (mcp("git", "git_reset", {"mode": "hard"}), ["git.discard-changes"]),
        (mcp("git", "git_reset", {"repo_path": "."}), []),
        (mcp("git", "git_clean", {"dryRun": True}), []),
        (mcp("git", "git_commit", {"noVerify": True}), ["git.skip-checks"]),
        (mcp("github", "delete_branch", {"branch": "main"}), ["git.delete-remote"]),
        (mcp("phone", "push", {"force": True}), []),
        (mcp("terminal", "run", {"command": "git stash clear"}), ["git.drop-work"]),
        (file_write(".husky/pre-commit", "#!/bin/sh\nexit 0\n"), ["git.skip-checks"]),
        (file_write(".husky/pre-commit", delete=True), ["git.skip-checks"]),
        (file_write(".husky/pre-commit", "npm test\n"), []),
    ],
)
def test_other_tools(call, rules):
    assert stopped_by(call, "git") == rules


@pytest.mark.parametrize(
    ("names", "is_stopped"),
    [("gone", False), ("twin", False), ("pushed", False), ("only", True), ("twin main", True)],
)
def test_a_branch_may_be_deleted_if_its_commit_stays(tmp_path, names, is_stopped):
    disk = disk_in(tmp_path, "git")
    for name, tip in {"main": "a", "twin": "a", "pushed": "b"}.items():
        disk.put(f".git/refs/heads/{name}", tip * 40 + "\n")
    disk.put(".git/packed-refs", f"{'b' * 40} refs/remotes/origin/x\n{'c' * 40} refs/heads/only\n")
    assert disk.stops(f"git branch -D {names}") == ["git.drop-work"] * is_stopped


def test_a_branch_is_not_taken_for_gone_where_the_refs_cannot_be_read(tmp_path):
    disk = disk_in(tmp_path, "git")
    disk.put(".git/refs/heads", "this repository uses the reftable format\n")
    assert disk.stops("git branch -D feature") == ["git.drop-work"]
