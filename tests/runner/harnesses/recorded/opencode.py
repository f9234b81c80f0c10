from runner.harnesses.recorded.expect import *

MAIN, CHILD = "ses_d28acc733ffe3qGkwsMbU5f1xL", "ses_d28ac9404ffe3C5e0pXexrjdrr"
TODOS = [{"content": "Try it", "status": "pending", "priority": "low"}]
CALLS = {
    "apply_patch": (files(written("added.txt", "hello\n")), Has("added.txt")),
    "bash": (sh("echo hello"), "hello\n"),
    "bash-in-subagent": (sh("echo from-subagent"), "from-subagent\n"),
    "edit": (files(edited("notes.txt", "one", "two")), Has("Edit")),
    "glob": (glob("*.txt"), Has("notes.txt")),
    "grep": (grep("two"), Has("two")),
    "mcp": (mcp(), "echo: hi"),
    "read": (read("notes.txt"), Has("1: one")),
    "task": (agent("List the files here", "general"), Has("done")),
    "todowrite": (other("todowrite", todos=TODOS), Has("Try it")),
    "webfetch": (fetch("http://127.0.0.1:36099/page"), Has("")),
    "write": (files(written("notes.txt", "one\n")), Has("Wrote")),
}

CASES = {
    **{
        f"tool.execute.before.{name}": before(tool, call_id=Has("call_"))
        for name, (tool, _) in CALLS.items()
    },
    **{f"tool.execute.after.{name}": after(tool, output) for name, (tool, output) in CALLS.items()},
    "tool.execute.before.bash-invalid-args": UNREADABLE,
    "tool.execute.after.bash-exit-3": after(
        sh("touch made; exit 3"), "(no output)", True, session_id=MAIN
    ),
    "event.message.part.updated.tool-error": after(
        read("missing.txt"), Has("File not found"), True, call_id="call_18"
    ),
    "event.message.part.updated.step-finish-stop": SKIPPED,
    "event.message.part.updated.step-finish-tool-calls": SKIPPED,
    "chat.message": event("prompt.submit", prompt="go", session_id=MAIN, model="mock"),
    # These two are told from the main agent's only by what our plugin adds.
    "chat.message.in-subagent": event(
        "prompt.submit", prompt="List the files here", session_id=CHILD
    ),
    "event.session.idle.in-subagent": event("stop", session_id=CHILD),
    "event.session.idle": event("stop", session_id=MAIN, continued=False),
    "event.session.created": event("session.start", session_id=MAIN, source="startup"),
    "event.session.created.in-subagent": SKIPPED,
    "experimental.session.compacting": event("compact.before"),
    "event.session.compacted": event("compact.after"),
    "event.permission.asked": event(
        "notification", topic="permission_prompt", message="touch asked"
    ),
}

FACTS = Facts(
    shell_tool="bash",
    can_ask=False,
    runs_hooks_in_root=False,  # the runner starts them, and it starts none
    script_tools={},
    script_fields=None,
    sound_file=None,
    patch=("tool.execute.before", "tool.execute.before.apply_patch", "output.args.patchText"),
    added_by_plugin={"directory": P},
)
