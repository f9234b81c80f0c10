import protect_hooks as example
import pytest

from hook_bridge import file_read, file_write, mcp, shell, tool_before

CASES = {
    "deny": [
        file_write("agnos.json", "{}"),
        file_write("hooks/new.py"),
        file_write(".claude/settings.local.json", "{}"),
        file_write("mine.json", move_to=".cursor/hooks.json"),
        file_write("link", "{}"),
        shell("> agnos.json"),
        shell("cd .codex && echo {} | tee hooks.json"),
        shell("mv .claude old"),
        shell("rm agn*"),
        shell("echo {} > ~/.claude/settings.json"),
        shell("chmod -x hooks/guard.py"),
        shell("sed -i s/deny/allow/ .opencode/plugins/a.js"),
    ],
    "ask": [
        shell("git checkout HEAD~9 -- .github/hooks"),
        shell("python -c \"open('agnos.json', 'w')\""),
        shell("find . -name agnos.json | xargs rm"),
        shell("hook-bridge uninstall"),
        mcp("files", "write", {"path": ".gemini/settings.json"}),
    ],
    "defer": [
        file_read("agnos.json"),
        file_write(".claude/commands/review.md"),
        file_write("src/hooks/useThing.ts"),
        file_write(".github/workflows/ci.yml"),
        shell("cat agnos.json && make"),
        shell("git add . && git commit -m 'Explain agnos.json'"),
        shell("cp /tmp/a ."),
        shell("hook-bridge doctor"),
    ],
}


@pytest.mark.parametrize(("outcome", "tool"), [(o, t) for o, each in CASES.items() for t in each])
def test_tools(outcome, tool, tmp_path, monkeypatch):
    monkeypatch.setattr(example, "HERE", tmp_path / "hooks/protect_hooks.py")
    (tmp_path / "agnos.json").write_text("{}")
    (tmp_path / "link").symlink_to("agnos.json")
    assert example.protect_hooks.dispatch(tool_before(tool, cwd=str(tmp_path))).outcome == outcome


SETTINGS = """.agnos/launch .claude/settings.json .claude/settings.old.json .codex/hooks.json
    .codex/config.toml .gemini/settings.json .qwen/settings.json .github/hooks/a/b.sh
    .github/copilot/settings.json .github/copilot/settings.local.json .copilot/hooks/mine.json
    .copilot/settings.json .opencode/plugins/a.js .cursor/hooks.json .config/opencode/plugins/a.js
    .config/hook-bridge/agnos.json .local/state/hook-bridge/launch"""


@pytest.mark.parametrize("name", SETTINGS.split())
def test_settings_in_the_project_and_in_the_home_folder(name, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    for root in ("project", "home"):
        ctx = tool_before(file_write(str(tmp_path / root / name)), cwd=str(tmp_path / "project"))
        assert example.protect_hooks.dispatch(ctx).is_deny
