"""Run where the heavy packages are missing: by .ci/installs, and by a test that hides them."""

import contextlib
import io
import pickle
import pydoc
import random
import re
import sys
from pathlib import Path

import dwevo
from dwevo._cli import main

ADVICE = re.compile(r"this needs (\w+); install it with: pip install \1")
bag = dwevo.bag()

assert str(bag.total(2)[0]) == "107/522"
assert bag.throws(3).map(max) == bag.highest(3)
assert "768055075/1667790144" in str(bag.next_face([1, 2, 0, 1, 0]))
assert (dwevo.count_dice(20), len(dwevo.die("P").poses)) == (1148745898, 24)
assert dwevo.Burst().start().roll("M", 2).turn_total == 2
Path("mine.csv").write_text("id\n60x00x00\n")
assert dwevo.read_dice("mine.csv") == [dwevo.die("Z")]
assert (bag.roll() in range(7), bag.total(1).sample() in range(7)) == (True, True)
assert dwevo.odds("4bag kh2") == bag.highest(4, 2) != bag.until(any, most=2)
assert dwevo.roll("3A + 1").total == 4
assert bag[0].toss().top == 1
for value in (bag, bag.total(2), dwevo.roll("4d6kh3"), dwevo.Auction().start().draw("Z")):
    assert dwevo.from_dict(value.to_dict()) == value
assert dwevo.check(dwevo.catalogue_path().with_suffix(".json")).passed
assert len(dwevo.check("mine.csv").faults) == 29
for suffix in (".csv", ".json"):
    assert dwevo.load(dwevo.catalogue_path().with_suffix(suffix)).bag() == bag
assert dwevo.load(dwevo.catalogue_path().parent).die("P").mean == 1
try:
    bag[0].roll(3, rng=random.Random(1))
except ImportError as error:
    advice = str(error)
assert "[die.roll(rng=rng) for _ in range(n)]" in advice
learned = pickle.loads((Path(__file__).parent / "released/0f34f9b/learned.pickle").read_bytes())
sys.stdin = io.StringIO("roll\nbank\n" * 99)
with contextlib.redirect_stdout(io.StringIO()):
    played = dwevo.play(dwevo.Burst.draft(target=4), [dwevo.human, learned], random.Random(1))
assert played.winner is not None
assert "Look a die up" in pydoc.render_doc(dwevo)

for heavy in (
    lambda: bag.roll(rng=1), lambda: bag.roll(9), bag.plot, bag.total(1).to_pandas, dwevo.to_pandas,
    dwevo.to_arrow, lambda: dwevo.find_dice(), lambda: dwevo.check(), lambda: dwevo.solve,
    lambda: dwevo.simulate, lambda: dwevo.read_dice(dwevo.catalogue_path()),
    lambda: dwevo.write_nets("nets.pdf"), dwevo.puzzles()["cube"].count,
):  # fmt: skip
    message = "it worked"
    try:
        heavy()
    except ImportError as error:
        message = str(error)
    assert ADVICE.match(message), (heavy, message)

for command, code in {
    "list": 0, "puzzle": 0, "puzzle cube --hint": 2,
    "odds 2d6 --csv": 0, "roll 2d6": 0,
    "show P": 0, "odds --draw 3 --throws": 0, "duel": 0, "enumerate --count": 0,
    "roll": 0, "roll P Z": 0, "roll --draw 3 --replace": 0, "roll --d30": 0, "check mine.csv": 1,
    "roll --seed 1": 2, "check": 2,
    "build": 2, "enumerate": 2, "play burst": 2, "solve burst": 2, "plot faces": 2,
    "play burst --players hold:3,random --target 9": 0, "play auction --players force,upto:2": 0,
    "play burst --players human,hold:5 --seed 1": 2,
}.items():  # fmt: skip
    with (
        contextlib.redirect_stdout(io.StringIO()),
        contextlib.redirect_stderr(io.StringIO()) as err,
    ):
        assert main(command.split()) == code, command
    assert bool(ADVICE.search(err.getvalue())) == (code == 2), command
    assert "rng=" not in err.getvalue(), command

for command, said in {
    "play auction --players human,force --save game.log": "hints, optimal and quick use the solver",
    "play --resume game.log": "later rolls will differ",
}.items():
    sys.stdin = io.StringIO("hint\n2\n")
    with contextlib.redirect_stdout(io.StringIO()) as out, contextlib.redirect_stderr(out):
        assert main(command.split()) == 0, command
    assert said in out.getvalue(), command
Path("game.log").unlink()
