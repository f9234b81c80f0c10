from runner.harnesses.recorded.expect import *

SUBAGENT = {"agent_id": "01a2d74e-603d-7aa3-85a9-9c9d13380c0d", "agent_type": "default"}
# The calls that were recorded both before and after they ran, each with its output.
CALLS = {
    "apply_patch-add": (files(written("new.txt", "hello\nworld\n")), Has("A new.txt")),
    "apply_patch-delete": (files(deleted("gone.txt")), Has("D gone.txt")),
    "apply_patch-move": (
        files(edited("from.txt", "one\ntwo\n", "one\n2\n", "sub/to.txt")),
        Has("M sub/to.txt"),
    ),
    "apply_patch-multi": (
        files(
            written("a.txt", "a\n"),
            edited("old2.txt", "two\n", "2\n", anchor="one", at_end=True),
            deleted("gone2.txt"),
        ),
        Has("D gone2.txt"),
    ),
    "apply_patch-update": (files(edited("old.txt", "two\n", "three\n")), Has("M old.txt")),
    "code-mode-apply_patch": (files(written("cm.txt", "hi\n")), Has("A cm.txt")),
    "code-mode-mcp": (mcp(), '{"text": "hi"}'),
    "code-mode-shell": (sh("echo first"), "first\n"),
    "heredoc-cd-inner": (files(written("sub/h2.txt", "hi\n")), Has("A h2.txt")),
    "heredoc-inner": (files(written("h1.txt", "hi\n")), Has("A h1.txt")),
    "list_mcp_resources": (other("list_mcp_resources"), '{"resources":[]}'),
    "mcp": (mcp(), '{"text": "hi"}'),
    "parallel-1": (sh("echo first"), "first\n"),
    "parallel-2": (sh("echo second"), "second\n"),
    "shell-ended-by-write_stdin": (
        sh(Has("read line; touch $line")),
        "again\r\ngot typed again\r\n",
    ),
    "shell-exit-3": (sh("echo out; echo err >&2; exit 3"), "out\nerr\n"),
    "shell-in-subagent": (sh("echo from subagent"), "from subagent\n"),
    "shell-read": (sh("cat -- old.txt"), "one\nthree\n"),
    "shell-workdir": (sh("pwd", f"{P}/sub"), f"{P}/sub\n"),
    "shell": (sh("echo hello"), "hello\n"),
    "spawn_agent-v2": (agent("Say hi"), Has("task_name")),
    "spawn_agent": (agent("Say hi"), Has("nickname")),
    "update_plan": (
        other("update_plan", plan=[{"step": "Write it", "status": "in_progress"}]),
        "Plan updated",
    ),
    "view_image": (read("dot.png"), Has("input_image")),
}

CASES = {
    **{f"PreToolUse.{name}": before(tool) for name, (tool, _) in CALLS.items()},
    **{f"PostToolUse.{name}": after(tool, output) for name, (tool, output) in CALLS.items()},
    "PreToolUse.apply_patch-absolute-path": before(
        files(written("deep/a b.txt", "x\n")),
        session_id="01a2d755-b6e1-7f31-9f7a-aab87aed2caa",
        call_id="call_4",
    ),
    "PreToolUse.apply_patch-crlf": before(files(written("crlf", "x\n"))),
    "PreToolUse.apply_patch-indented-header": before(files(written("indented", "x\n"))),
    "PreToolUse.apply_patch-missing-file": before(files(edited("missing.txt", "a\n", "b\n"))),
    "PreToolUse.apply_patch-wrapped": before(files(written("wrapped", "x\n"))),
    "PreToolUse.heredoc-cd-outer": before(sh(Has("cd sub && apply_patch <<'EOF'"))),
    "PreToolUse.heredoc-not-intercepted": before(sh(Has("true; apply_patch"))),
    "PreToolUse.heredoc-outer": before(sh(Has("*** Add File: h1.txt"))),
    "PreToolUse.mcp-error": before(mcp("fail")),
    "PermissionRequest.apply_patch": permission(files(written("m_ran", "x\n"))),
    "PermissionRequest.mcp": permission(mcp()),
    "PermissionRequest.shell": permission(sh("touch ../m_ran")),
    "UserPromptSubmit": event("prompt.submit", prompt="go"),
    "UserPromptSubmit.subagent": SKIPPED,
    "Stop": event("stop", continued=False, last_message="done"),
    "Stop.continued": event("stop", continued=True),
    "SubagentStart": event("subagent.start", **SUBAGENT),
    "SubagentStop": event("subagent.stop", last_message="done", **SUBAGENT),
    "SessionStart": event(
        "session.start", source="startup", model="gpt-5.5", permission_mode="bypassPermissions"
    ),
    "SessionStart.compact": event("session.start", source="compact"),
    "SessionStart.ephemeral": event("session.start", transcript_path=None),
    "SessionStart.resume": event("session.start", source="resume"),
    "SessionEnd": event("session.end", reason="other"),
    "PreCompact": event("compact.before", trigger="manual"),
    "PostCompact": event("compact.after", trigger="manual", summary=None),
}

FACTS = Facts(
    shell_tool="Bash",
    can_ask=False,
    runs_hooks_in_root=False,
    script_tools={"": "Bash:command apply_patch:command apply_patch:command mcp__my-db__query:q"},
    script_fields={
        "onFailure": "block",
        "async": True,
        "statusMessage": "wait",
        "additionalContextLimit": 0,
        "commandWindows": "dir",
    },
    sound_file=(".codex/hooks.json", one_hook("PreToolUse", "Bash")),
    ends_turn_on=("prompt.submit", "stop"),
    admin_folders=("etc/codex", "etc/codex", "C:/ProgramData/OpenAI/Codex"),
    admin_switches=(
        ("requirements.toml", "allow_managed_hooks_only = true"),
        ("requirements.toml", "[features]\nhooks = false"),
    ),
    patch=("PreToolUse", "PreToolUse.apply_patch-add", "tool_input.command"),
)
