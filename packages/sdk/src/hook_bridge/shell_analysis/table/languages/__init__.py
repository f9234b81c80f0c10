"""The compilers, test runners, linters and package managers of each language."""

from hook_bridge.shell_analysis.table.languages import javascript, others, python, rust_and_go

FORMS = python.FORMS | javascript.FORMS | rust_and_go.FORMS | others.FORMS
