import subprocess

from git_state import git_state

from hook_bridge import session_start


def test_tells_the_branch_the_changes_and_the_commits(tmp_path):
    git = ["git", "-C", tmp_path, "-c", "user.name=A", "-c", "user.email=a@example.com"]
    subprocess.run([*git, "init", "-qb", "topic"], check=True)
    subprocess.run([*git, "commit", "--allow-empty", "--no-gpg-sign", "-qm", "Begin"], check=True)
    for number in range(40):
        (tmp_path / f"{number:02}.txt").touch()
    text = git_state.dispatch(session_start(cwd=str(tmp_path))).text
    assert all(each in text for each in ("## topic", "?? 00.txt", "and 11 more", " Begin"))


def test_is_silent_outside_a_repository(tmp_path):
    assert git_state.dispatch(session_start(cwd=str(tmp_path))).is_defer
