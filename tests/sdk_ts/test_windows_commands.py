"""The TypeScript SDK answers questions about a PowerShell line as the Python SDK does."""

import pytest

import hook_bridge as hb
from hook_bridge import wire
from sdk_ts.probe import evaluate

pytestmark = pytest.mark.usefixtures("node_project")


def test_names_and_parameters_match_in_any_letter_case():
    tool = hb.shell("RI a -rec; Git.exe push -f; taskkill /F", dialect="powershell")
    body = """
        const [remove, git, kill] = wire.readContext(given).tool.commands;
        return [
          [remove.runs("Remove-Item"), remove.runs("ri"), remove.hasFlag("-recurse")],
          [git.runs("GIT.exe", "push"), kill.hasFlag("/F"), remove.flagValues("-PATH")],
          [remove.runs("rm"), git.hasFlag("-F")],
        ];
    """
    found = evaluate(body, wire.encode_context(hb.tool_before(tool, cwd="C:/p")))
    assert found == [[True, True, True], [True, True, ["a"]], [False, False]]


def test_a_changed_command_is_read_in_all_of_its_dialects():
    tool = hb.ShellTool(command="ls", dialect="powershell", other_dialects=["cmd"])
    body = """
        const { tool } = wire.readContext(given);
        return toolBefore({ ...tool, command: "echo 'a & del b'" }).tool.runs("del");
    """
    assert evaluate(body, wire.encode_context(hb.tool_before(tool, cwd="C:/p"))) is True
