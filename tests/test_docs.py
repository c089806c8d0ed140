"""pycon blocks are doctests. console blocks are run, and print at least the lines shown."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

import dwevo
from dwevo._cli import parser

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@every_page
def test_the_examples(page, cli):
    names, text = {}, page.read_text("utf-8")
    for kind, block in re.findall(r"^```(\w+)\n(.*?)^```", text, re.DOTALL | re.MULTILINE):
        if kind == "pycon":
            example, report = (
                doctest.DocTestParser().get_doctest(block, names, page.name, None, 0),
                [],
            )
            failed, _ = doctest.DocTestRunner().run(example, out=report.append, clear_globs=False)
            assert not failed, "".join(report)
            names = example.globs
        elif kind == "console":
            for command, *lines in map(str.splitlines, block.split("$ dwevo ")[1:]):
                ran = cli(*shlex.split(command, comments=True))
                assert ran.code == 0, command
                assert set(map(str.strip, lines)) <= set(map(str.strip, ran.out.splitlines()))
        else:  # Slow or interactive, so it is only parsed.
            for command in re.findall(
                r"^(?:dwevo|python3 scripts/run\.py) (?!test)(.*)", block, re.MULTILINE
            ):
                assert callable(parser().parse_args(shlex.split(command, comments=True)).run)


@every_page
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https:)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_reference_has_every_name_and_command():
    words = set(re.findall(r"`(\w+)", (ROOT / "docs/reference.md").read_text("utf-8")))
    commands = re.findall(r"^    (\w+)", parser().format_help(), re.MULTILINE)
    assert len(commands) > 10
    assert {*dwevo.__all__, *commands} <= words
    assert all(callable(getattr(dwevo, name)) for name in dwevo.__all__)
