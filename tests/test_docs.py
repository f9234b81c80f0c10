"""The Python in the docs runs, its tests pass, and each link leads somewhere."""

import re
import subprocess
import sys

import pytest

from support import ROOT, write

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize(
    "page", [p for p in PAGES if "```python" in p.read_text()], ids=lambda p: p.name
)
def test_python_blocks(page, project):
    for number, code in enumerate(re.findall(r"```python\n(.*?)```", page.read_text(), re.DOTALL)):
        named = re.match(r"# (\S+\.py)\n", code)
        path = write(named[1] if named else f"block_{number}.py", code)
        command = ["-m", "pytest", "-q", path] if path.startswith("test_") else [path]
        done = subprocess.run([sys.executable, *command], capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr


def leads_somewhere(page, link):
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    if not anchor or not target.exists():
        return target.exists()
    prose = re.sub(r"(?s)```.*?```", "", target.read_text())
    headings = re.findall(r"(?m)^#+ (.*)", prose.lower())
    return anchor in (re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings)


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda p: p.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text())
    assert [each for each in links if not leads_somewhere(page, each)] == []
