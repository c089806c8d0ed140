"""No file is lost, and every failure has its exit code."""

import errno
import os
import queue
import shutil
import signal
import sys
import threading
import tracemalloc
from concurrent.futures import CancelledError
from contextlib import suppress
from pathlib import Path
from unittest.mock import Mock

import matplotlib
import pytest

import dwevo
from dwevo._games.burst.exact import value_table
from dwevo._support import cache, files, work

MINE = "name,id,colour\n" + "".join(f"{die.name},{die.id},red\n" for die in dwevo.dice())
D8 = ["enumerate", "--sides", 8, "--out", "d8"]


def everything():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("solve burst --bag mine.csv --target 3 --out mine.csv", "also an input"),
        ("solve burst --bag mine.csv --out own/../mine.csv", "also an input"),
        ("page --catalogue catalogue --out catalogue/dwevo.parquet", "also an input"),
        ("build --names own/dwevo.csv --out own", "also an input"),
        ("build --out own", "columns of its own"),
        ("build --names mine.csv --out catalogue", "holds the shipped catalogue"),
        ("build --out mine.csv", "mine.csv is a file"),
        ("nets --out p.svg", "p-2.svg is not a file that dwevo wrote"),
        ("page --out kept.html", "read-only"),
        ("solve burst --zeros 3 --out kept.html", "read-only"),
        ("page --out newdir/", "give the name of a file"),
        ("plot faces --out mine.csv/faces.png", "mine.csv is a file"),
        ("solve --out values.parquet auction", "leave out --out"),
        ("solve burst --zeros 10 --target 80", "800 MB"),
    ],
)
def test_it_is_refused_before_any_work(cli, command, cause, monkeypatch):
    monkeypatch.setattr(value_table, "_solve_cycle", None)
    shutil.copytree(dwevo.catalogue_path().parent, "catalogue")
    for name in ("mine.csv", "own/dwevo.csv", "p-2.svg", "kept.html", "dwevo/__init__.pyi"):
        files.write_text(name, MINE)
    Path("kept.html").chmod(0o444)
    before, ran = everything(), cli(*command.split())
    assert (ran.code, cause in ran.err, everything()) == (2, True, before)


def test_the_users_matplotlib_settings_do_not_reach_the_print():
    dwevo.write_nets("plain.pdf", "A")
    with matplotlib.rc_context({"savefig.facecolor": "black", "pdf.fonttype": 42, "font.size": 3}):
        dwevo.write_nets("odd.pdf", "A")
    assert Path("odd.pdf").read_bytes() == Path("plain.pdf").read_bytes()


def test_a_second_player_of_one_log_is_refused_until_the_first_dies(cli, python):
    cli("play", "burst", "--table", "--save", "game.log", typed="M 3\n")
    first = python("-m", "dwevo", "play", "--resume", "game.log", PYTHONUNBUFFERED="1")
    first.stdout.readline()
    assert "in use by another dwevo" in cli("play", "--resume", "game.log").err
    first.kill()
    first.communicate()
    assert cli("play", "--resume", "game.log", typed="Z 0\n").code == 0
    assert list(Path().glob(".*lock")) == []


def test_a_second_listing_into_one_folder_is_refused(cli):
    Path("d8").mkdir()
    with cache.locked("d8"):
        assert "in use by another dwevo" in cli(*D8).err


def no_home(_):
    raise RuntimeError("could not determine the home directory")


def cannot_lock(*_, **__):
    raise NotImplementedError("FileSystem does not appear to support flock")


@pytest.mark.parametrize(
    ("target", "stand_in"),
    [
        ("platformdirs.user_cache_path", no_home),
        ("platformdirs.user_cache_path", lambda name: Path("~/.cache", name)),
        ("platformdirs.user_cache_path", lambda name: Path(os.devnull, name)),
        ("filelock.FileLock.acquire", cannot_lock),
    ],
)
def test_no_command_needs_the_cache(cli, monkeypatch, target, stand_in):
    if "platformdirs" in target:
        monkeypatch.delenv("DWEVO_CACHE")
    monkeypatch.setattr(target, stand_in)
    commands = [
        "build",
        "page --out p.html",
        "page --out p.html",
        "enumerate --sides 8 --out d8",
        "play burst --table --bag A,Z --target 3 --save game.log",
        "solve burst --bag A,Z --target 3",
    ]
    assert [cli(*command.split()).code for command in commands] == [0] * 6
    assert sorted(os.listdir()) == ["catalogue", "d8", "game.log", "p.html"]


@pytest.mark.parametrize("typed", ["Z 0", "undo"])
def test_a_log_that_another_player_has_added_to_is_left_alone(cli, monkeypatch, typed):
    cli("play", "burst", "--table", "--save", "game.log", typed="M 3\n")
    theirs = Path("game.log").read_bytes() + b'["roll", "A", 1]\n'

    def after_the_other_player():
        Path("game.log").write_bytes(theirs)
        return typed

    monkeypatch.setattr("builtins.input", after_the_other_player)
    ran = cli("play", "--resume", "game.log")
    assert (ran.code, "game.log: it has been changed meanwhile" in ran.err) == (2, True)
    assert Path("game.log").read_bytes() == theirs


def test_a_small_file_is_read_in_little_memory():
    Path("small").write_text("text")
    tracemalloc.start()
    contents = files.read_small("small", limit=10**9)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (contents, peak < 10**6) == (b"text", True)


@pytest.mark.parametrize("start", [0, 300, -600])
def test_a_damaged_part_is_written_again(cli, start):
    cli(*D8)
    part = Path("d8/part-00000000.parquet")
    whole = part.read_bytes()
    part.write_bytes(whole[:start] + bytes(500) + whole[start + 500 :])
    Path("d8/._part-00000000.parquet").write_text("macOS")
    assert ("was damaged" in cli(*D8).err, part.read_bytes()) == (True, whole)


@pytest.mark.parametrize(
    "command", ["page --out f.html", "nets A --out f.pdf", "nets A --out f.png"]
)
def test_a_full_disk_names_the_users_file(cli, monkeypatch, command):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device", "a hidden draft")

    monkeypatch.setattr(os, "fsync", full)
    ran = cli(*command.split())
    assert (ran.code, everything()) == (2, {})
    assert ran.err == f"dwevo: error: {command.split()[-1]}: No space left on device\n"


def test_the_longest_name_can_be_written_and_locked():
    longest = "x" * (100 if os.name == "nt" else 255)  # Windows limits the whole path.
    with cache.locked(longest):
        files.write_text(longest, "kept")
    assert everything() == {Path(longest): b"kept"}


@pytest.mark.parametrize("code", [errno.EPIPE, errno.EINVAL])
def test_a_closed_pipe_keeps_the_exit_code(cli, monkeypatch, code):
    def closed(*_, **__):
        raise OSError(code, "closed")

    Path("one.csv").write_text("id\n60x00x00\n")
    monkeypatch.setattr("builtins.print", closed)
    assert (cli("check", "one.csv").code, cli("list").code) == (1, 0)


def test_a_closed_standard_output(cli, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", None)
        assert cli("list")[::2] == (2, "dwevo: error: standard output is closed; "
            "send it to a file, or to the null device\n")  # fmt: skip


def test_ctrl_c_stops_the_jobs_under_way():
    started, released, ends = threading.Event(), threading.Event(), queue.Queue()

    def job(number):
        if number == 0:
            started.wait()
            raise KeyboardInterrupt
        started.set()
        released.wait()
        try:
            ends.put(work.stop_if_abandoned())
        except CancelledError:
            ends.put("stopped")

    with pytest.raises(KeyboardInterrupt):
        list(work.in_order(job, range(2), threads=2))
    released.set()
    assert ends.get() == "stopped"


@pytest.mark.skipif(os.name == "nt", reason="Windows sends Ctrl-C to a whole console")
def test_a_real_ctrl_c_ends_a_listing(python):
    process = python("-m", "dwevo", "enumerate", "--sides", 12, "--threads", 2)
    process.stdout.readline()  # The rest is more than a pipe holds, so it cannot finish first.
    process.send_signal(signal.SIGINT)
    _, said = process.communicate()
    assert (process.returncode, b"dwevo: interrupted" in said) == (130, True)


def test_a_kill_while_writing_leaves_the_old_file_whole(python):
    Path("p.html").write_text("old")
    kill = "import os, dwevo; os.replace = lambda *_: os._exit(9)"
    process = python("-c", f"{kill}; dwevo.write_page('p.html', force=True)")
    process.communicate()
    assert (process.returncode, Path("p.html").read_text()) == (9, "old")


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_a_new_file_has_the_usual_mode_and_an_old_one_keeps_its_own():
    Path("plain").touch()
    Path("old").touch(0o600)
    files.write_text("new", "text")
    files.write_text("old", "text")
    assert Path("new").stat().st_mode == Path("plain").stat().st_mode
    assert Path("old").stat().st_mode & 0o777 == 0o600


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such owners")
def test_a_replaced_file_keeps_its_owner_where_the_system_allows(monkeypatch):
    Path("old").touch()
    with suppress(PermissionError):
        os.chown("old", 1234, 4321)
    before = Path("old").stat()
    files.write_text("old", "text")
    after = Path("old").stat()
    assert (after.st_uid, after.st_gid) == (before.st_uid, before.st_gid)

    monkeypatch.setattr(os, "chown", Mock(side_effect=PermissionError))
    files.write_text("old", "more")
    assert Path("old").read_text() == "more"


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_a_folder_whose_name_is_not_utf_8(cli):
    os.mkdir(b"caf\xe9")
    os.chdir(b"caf\xe9")
    commands = [["build"], ["check", "catalogue"], D8, ["page", "--out", "p.html"]]
    assert [cli(*command).code for command in commands] == [0] * 4


def test_a_game_that_scores_too_rarely_is_refused():
    game = dwevo.Burst(2, 3, bag=[(1, 0, 0, 0, 0, 0)] * 450, zeros=1)
    with pytest.raises(ValueError, match="too rare to solve"):
        dwevo.solve(game).value(game.start())
