from runner.harnesses.recorded import opencode
from runner.harnesses.recorded.expect import *

MAIN = "ses_d1f9f525cffeGn9Z4qQTwfJELx"
CALLS = {
    "bash": (sh("touch marker"), "(no output)"),
    "background_process": (sh("echo hello"), Has("status: running")),
    "edit": (files(edited("notes.txt", "hello", "bye")), Has("Edit")),
    "read": (read("notes.txt"), Has("1: hello")),
    "write": (files(written("notes.txt", "hello\n")), Has("Wrote")),
}

CASES = {
    **{f"tool.execute.before.{name}": before(tool) for name, (tool, _) in CALLS.items()},
    **{f"tool.execute.after.{name}": after(tool, output) for name, (tool, output) in CALLS.items()},
    "tool.execute.before.background_process-list": before(
        other("background_process", action="list")
    ),
    "tool.execute.before.apply_patch": before(files(written("added.txt", "hello\n"))),
    "tool.execute.after.bash-exit-3": after(sh("echo out; exit 3"), "out\n", True, exit_code=3),
    "chat.message": event("prompt.submit", prompt="go", session_id=MAIN, model="mock"),
    "event.session.idle": event("stop", session_id=MAIN, continued=False),
    "event.session.created": event("session.start", session_id=MAIN, source="startup"),
    "event.permission.asked": event("notification", topic="permission_prompt", message="echo out"),
}

FACTS = opencode.FACTS
