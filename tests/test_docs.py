"""pycon blocks are doctests. console blocks are run, and print at least the lines shown."""

import doctest
import inspect
import re
import shlex
import shutil
import subprocess
from fractions import Fraction
from pathlib import Path

import duckdb
import pytest

import dwevo
from dwevo._cli import parser
from scripts import catalogue_tables, manual
from tests.released import record

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def run_doctest(text, names, title):
    example, report = doctest.DocTestParser().get_doctest(text, names, title, None, 0), []
    failed, _ = doctest.DocTestRunner().run(example, out=report.append, clear_globs=False)
    assert not failed, "".join(report)
    return example


def marked(case, name, text):
    """Examples that learn a game take up to a minute."""
    return pytest.param(case, id=name, marks=pytest.mark.slow if "dwevo.learn(" in text else ())


@pytest.mark.parametrize(
    "page", [marked(page, page.name, page.read_text("utf-8")) for page in PAGES]
)
def test_the_examples(page, cli):
    names, text = {}, page.read_text("utf-8")
    for kind, block in re.findall(r"^```(\w+)\n(.*?)^```", text, re.DOTALL | re.MULTILINE):
        if kind == "pycon":
            names = run_doctest(block, names, page.name).globs
        elif kind == "console":
            for command, *lines in map(str.splitlines, block.split("$ dwevo ")[1:]):
                ran = cli(*shlex.split(command, comments=True))
                assert (ran.code, bool(lines)) == (0, True), command
                assert set(map(str.strip, lines)) <= set(map(str.strip, ran.out.splitlines()))
        else:  # Slow or interactive, so it is only parsed.
            for command in re.findall(
                r"^(?:dwevo|python3 scripts/run\.py) (?!test|regenerate|@)(.*)", block, re.MULTILINE
            ):
                assert callable(parser().parse_args(shlex.split(command, comments=True)).run)


def anchors(page):
    """What GitHub makes of the page's headings."""
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@every_page
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


@pytest.mark.parametrize("command", record.flags(parser()))
def test_every_command_explains_itself(cli, command):
    ran = cli(*command.split()[1:], "--help")
    assert (ran.code, ran.out.startswith(f"usage: {command}")) == (0, True)


def public_members():
    """Each public function and class, and each method and property that we wrote."""
    for name in dwevo.__all__:
        value = getattr(dwevo, name)
        if inspect.isfunction(value) or getattr(value, "__module__", "") == "dwevo":
            yield name, value
        for member in dir(value) if getattr(value, "__module__", "") == "dwevo" else ():
            found = inspect.getattr_static(value, member)
            for wrapped in ("fget", "func", "__func__"):
                found = getattr(found, wrapped, found)
            if member[0] != "_" and inspect.isfunction(found) and "dwevo" in found.__module__:
                yield f"{name}.{member}", found


MEMBERS = dict(public_members())


def documented_parameters(docstring):
    sections = re.findall(
        r"^(?:Parameters|Attributes)\n-+\n(.*?)(?:\n\n|\Z)", docstring, re.S | re.M
    )
    entries = [line.partition(" : ")[0] for line in "\n".join(sections).splitlines()]
    return {name.strip("* ") for entry in entries if entry[0] != " " for name in entry.split(",")}


@pytest.mark.parametrize(
    "name", [marked(name, name, member.__doc__ or "") for name, member in MEMBERS.items()]
)
def test_a_public_member_explains_its_parameters(name):
    member = MEMBERS[name]
    docstring = inspect.cleandoc(member.__doc__ or "")
    assert docstring
    examples = run_doctest(docstring, {"dwevo": dwevo}, name).examples
    assert examples or "." in name

    if isinstance(member, type):
        if issubclass(member, Exception) or getattr(member, "_is_protocol", False):
            return
        documented = set().union(
            *(documented_parameters(inspect.getdoc(kind) or "") for kind in member.__mro__)
        )
    else:
        documented = documented_parameters(docstring)
    parameters = inspect.signature(member).parameters
    assert {p for p in parameters if p[0] != "_"} - {"self", "cls"} <= documented
    assert "typing.Union" not in str(inspect.signature(member))
    assert "PathLike" not in str(inspect.signature(member))


def test_the_reference_lists_every_public_name_once():
    lists = manual.NAMES.findall((ROOT / "docs/api.md").read_text("utf-8"))
    assert sorted(re.findall(r"`(\w+)`", " ".join(lists))) == sorted(dwevo.__all__)


def test_the_pages_links_lead_to_files_beside_it():
    page = (ROOT / "docs/index.html").read_text("utf-8")
    links = set(re.findall(r'"([\w/-]+\.(?:pdf|md))"', page))
    assert links == {"make/nets.pdf", "make/nets-ja.pdf"}
    assert all((ROOT / "docs" / link).is_file() for link in links)


def test_the_overview_lists_every_command_once(cli):
    listed = re.findall(r"^  (\w+)  ", cli("--help").out, re.MULTILINE)
    commands = {command.split()[1] for command in record.flags(parser()) if " " in command}
    assert sorted(listed) == sorted(commands)


def test_the_tour_in_the_packages_own_help():
    assert run_doctest(dwevo.__doc__, {}, "dwevo").examples
    _, places = dwevo.__doc__.split("Where to go on:")
    lists = re.findall(r"^    \w.*?  +(.*)", places, re.MULTILINE)
    assert set(re.findall(r"\w+", " ".join(lists))) - {"then", "and"} <= set(dwevo.__all__)


@pytest.mark.parametrize("name", catalogue_tables.TABLES)
def test_the_catalogues_tables_follow_the_data(name):
    text = (ROOT / "docs/catalogue.md").read_text("utf-8")
    header, _, *rows = text.split(f"<!-- {name} -->\n")[1].split("\n<!-- end")[0].splitlines()
    cells = [[cell.strip() for cell in row.split("|")[1:-1]] for row in (header, *rows)]
    assert cells == catalogue_tables.TABLES[name]()


def example_in(language, monkeypatch):
    monkeypatch.chdir(ROOT)
    return (
        (ROOT / "docs/depending.md").read_text("utf-8").split(f"```{language}\n")[1].split("```")[0]
    )


def test_the_sql_example(monkeypatch):
    assert duckdb.sql(example_in("sql", monkeypatch)).fetchall() == [(79,)]


@pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not on the PATH")
def test_the_javascript_example(monkeypatch):
    command = ["node", "--input-type=module", "--eval", example_in("js", monkeypatch)]
    assert subprocess.check_output(command).split() == [b"79"]


def chances_printed(answer):
    """Each exact fraction in a command's JSON, apart from the moments."""
    parts = answer["outcomes"] if "outcomes" in answer else answer.values()
    tails = [part["at_least"] for part in parts if "at_least" in part]
    return [Fraction(part["fraction"]) for part in tails or parts]


def test_an_everyday_question_has_one_answer_in_the_shell_and_in_python(cli):
    manual = "\n".join(page.read_text("utf-8") for page in PAGES)
    pairs = re.findall(r"\| `dwevo ((?:odds|duel) [^`]+)` \| `(dwevo\.[^`]+)` \|", manual)
    assert pairs
    for command, call in pairs:
        printed = chances_printed(cli(*shlex.split(command), "--json").json)
        answer = eval(call)
        if isinstance(answer, Fraction):
            assert answer in printed, command
        else:
            chances = answer.values() if isinstance(answer, dwevo.Distribution) else answer
            assert list(chances) == printed, command
    for call in re.findall(r"\| \| `(dwevo\.[^`]+)` \|", manual):
        assert sum(eval(call).values()) == 1, call


def test_the_sites_menu_has_every_page():
    menu = set(re.findall(r"docs/[\w.-]+\.md", (ROOT / "mkdocs.yml").read_text("utf-8")))
    assert menu == {f"docs/{page.name}" for page in ROOT.glob("docs/*.md")}


@pytest.mark.slow
@pytest.mark.parametrize(("options", "code"), [([], 0), (["--no-skips"], 1)])
def test_the_check_before_a_release_fails_without_a_browser(python, options, code):
    test = f"{ROOT}/tests/page/test_released.py"
    run = python("-m", "pytest", test, "-n0", "-pno:cacheprovider", *options, PATH="")
    printed, _ = run.communicate()
    assert (run.returncode, b"Chromium is not on the PATH" in printed) == (code, True)
