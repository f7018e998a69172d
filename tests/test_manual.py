"""The manual's commands print what it says, and its links lead somewhere."""

import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from webui.cli import COMMANDS, main

ROOT = Path(__file__).parents[1]
PAGES = {path: path.read_text("utf-8") for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))}
EXAMPLES = [
    one for text in PAGES.values() for one in re.findall(r"```console\n\$ kibitzer (.*?)\n(.*?)\n```", text, re.DOTALL)
]


@pytest.mark.parametrize(("command", "shown"), EXAMPLES, ids=[command for command, _ in EXAMPLES])
def test_examples(command, shown, monkeypatch):
    monkeypatch.chdir(ROOT)
    printed = CliRunner().invoke(main, shlex.split(command)).stdout.strip()
    assert re.fullmatch(".*".join(map(re.escape, shown.split("..."))), printed, re.DOTALL), printed


def test_links():
    links = [(path, link) for path, text in PAGES.items() for link in re.findall(r"\]\((?!http)([^)#]+)", text)]
    assert links
    assert [(path.name, link) for path, link in links if not (path.parent / link).exists()] == []


def test_the_readme_lists_every_page():
    assert [path.name for path in ROOT.glob("docs/*.md") if f"docs/{path.name}" not in PAGES[ROOT / "README.md"]] == []


@pytest.mark.parametrize("name", COMMANDS)
def test_every_option_is_documented(name):
    manual = "".join(PAGES.values())
    options = set(re.findall(r"^  (--[a-z-]+)", CliRunner().invoke(main, [name, "--help"]).stdout, re.MULTILINE))
    assert f"`kibitzer {name}" in PAGES[ROOT / "docs/commands.md"]
    assert options and {option for option in options if option not in manual} == set()
