from runner.harnesses.recorded.expect import *

CALLS = {
    "bash": (sh("touch marker"), Has("returncode: 0")),
    "edit": (files(edited("notes.txt", "hello", "bye")), Has("lines_changed: 1")),
    "mcp": (mcp("show") | {"arguments": {"path": "notes.txt", "form": "text"}}, "hello\n"),
    "read_file": (read("notes.txt"), Has("content: hello")),
    "write_file": (files(written("notes.txt", "hello\n")), Has("bytes_written: 6")),
}

CASES = {
    **{f"pre_tool.{name}": before(tool, cwd=P) for name, (tool, _) in CALLS.items()},
    **{f"post_tool.{name}": after(*call, succeeded=True) for name, call in CALLS.items()},
    "pre_tool.mcp": before(CALLS["mcp"][0], output_replaceable="never"),
    "pre_tool.agents_spawn": before(agent("SUBTASK")),
    "pre_tool.bash.in-typescript": before(sh("touch marker-code"), output_replaceable="always"),
    "pre_tool.process_start.in-typescript": before(
        sh("touch marker-bg"), output_replaceable="never"
    ),
    "pre_tool.process_write": before(sh("echo hi\n")),
    "post_tool.bash-exit-3": after(sh("echo out; exit 3"), Has("stdout: out"), True, exit_code=3),
    "post_tool.process_start": after(sh("cat"), Has("running"), exit_code=None),
    "post_tool.read_file-missing": after(read("missing.txt"), Has("File not found"), True),
    "post_agent": event("stop", continued=False),
    "post_agent.in-subagent": SKIPPED,
}

FACTS = Facts(
    shell_tool="file_system.bash",
    can_ask=False,
    runs_hooks_in_root=True,
    script_tools={
        "": "file_system.bash:command file_system.write_file:file_path "
        "file_system.edit:file_path mcp_my-db.query:q"
    },
    script_fields={"strict": True},
    sound_file=None,
    users_file=(
        ".vibe/hooks.toml",
        '# mine\nhooks = [\n\t{name = "mine", type = "pre_tool", match = "bash", '
        'command = "./mine.sh", timeout = 5} # slow\n]',
    ),
)
