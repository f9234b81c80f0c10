"""What a worker does with a head start. `warm/test_standbys.py` has the way from an event."""

import json
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import pytest

from hook_bridge_runner.errors import HookFailure
from hook_bridge_runner.execution import early_imports, early_node
from hook_bridge_runner.execution.head_start import HeadStart
from hook_bridge_runner.execution.hook_file import HookFile
from hook_bridge_runner.execution.python_host import Host
from hook_bridge_runner.execution.workers import Workers
from support import BIN, write

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no standbys")

HOOK = "from hook_bridge import *\n@hook\ndef check(ctx: ToolBeforeContext): return defer()"
HELPER = "import library\nopen('ran', 'w').close()"


@pytest.fixture
def start(project, monkeypatch):
    """Give a worker a head start on a hook. Returns a function that then loads the hook."""
    monkeypatch.setenv("PYTHONPATH", str(site := project.parent / "site-packages"))

    def call(task):
        return workers.call("worker", task, time.monotonic() + 30)

    def start(top, library=""):
        write(site / "library.py", library)
        write("hooks/guard.py", f"{top}\n{HOOK}")
        file = HookFile.read(str(project / "hooks/guard.py"))
        sources = call(HeadStart([(file, {"library", "lib", "lib.helper"})], []).take)
        assert str(site / "library.py") in sources.modules
        return partial(call, partial(Host.load, file=file))

    with Workers() as workers:
        yield start


@pytest.mark.parametrize("top", ["from lib import helper", "import lib.helper"])
def test_a_module_in_a_folder_that_is_no_package_waits_for_the_event(start, top):
    write("hooks/lib/helper.py", HELPER)
    load = start(top)
    assert not Path("ran").exists()
    load()
    assert Path("ran").exists()


@pytest.mark.parametrize(
    "library",
    [
        "import helper",
        "try: import helper\nexcept ImportError: pass",
        "import threading; threading.Thread(target=threading.Event().wait, daemon=True).start()",
        "import sqlite3; sqlite3.connect('words.db')",
    ],
)
def test_a_library_that_must_wait_for_the_event(start, library):
    write("hooks/helper.py", HELPER)
    with pytest.raises(HookFailure):
        start("import library", library)
    assert not Path("ran").exists()


def test_reading_a_file_early_repeats_no_warning(recwarn):
    early_imports.run(rb"PATTERN = '\d'", set())
    assert not recwarn


def test_a_library_sees_the_hook_as_the_main_module(start):
    top = "import library\nassert (library.FILE, vars(library.main)) == (__file__, globals())"
    start(top, "import __main__ as main; FILE = main.__file__")()


@pytest.mark.parametrize(
    ("name", "kind"), [("guard.js", "commonjs"), ("guard.hook", "commonjs"), ("guard.ts", "module")]
)
def test_node_loads_a_hook_as_if_it_had_not_waited(node_project, monkeypatch, name, kind):
    monkeypatch.setenv("PATH", str(BIN), prepend=":")
    write("hooks/package.json", json.dumps({"type": kind}))
    write(
        f"hooks/{name}", "Promise.resolve(1).then(console.log); process.nextTick(console.log, 2);"
    )
    waiting, _ = early_node.waiting_form(command := f"node hooks/{name}", "")
    plain, held = (
        subprocess.check_output(each, shell=True, input=early_node.GO, text=True)
        for each in (command, waiting)
    )
    assert held == plain
    assert ("hook-bridge-sdk" in waiting) == (kind == "module")
