"""The guards compile a regular expression only when they need it."""

import subprocess
import sys

import hook_bridge_guards
from hook_bridge_guards import regex


def test_each_one_compiles():
    for each in hook_bridge_guards.IDS:
        hook_bridge_guards.load(each)
    regex.compile_all()


def test_importing_the_guards_compiles_none():
    code = """if True:
        import re, sys
        compile = re.compile
        def noting(*arguments, **options):
            print(sys._getframe(1).f_globals["__name__"])
            return compile(*arguments, **options)
        re.compile = noting
        import hook_bridge_guards as guards
        for each in guards.IDS:
            guards.load(each)"""
    callers = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert callers
    assert [each for each in callers if each.startswith("hook_bridge_guards")] == []
