"""Every public class keeps its word: its values are immutable and hashable, and never junk."""

import dataclasses
import inspect
import pickle
import shutil
from collections.abc import Mapping
from functools import partial
from pathlib import Path

import pytest

import dwevo
from tests.released import record

PROTOCOLS = (dwevo.Game, dwevo.State)
CLASSES = [
    kind
    for kind in map(partial(getattr, dwevo), dwevo.__all__)
    if inspect.isclass(kind) and kind.__module__ == "dwevo"
    if kind not in PROTOCOLS and not issubclass(kind, Exception)
]


def turn_total(state):
    return state.turn_total


def samples():
    shutil.copytree(Path(record.__file__).with_name("b27bb01"), ".", dirs_exist_ok=True)
    values = record.values()
    nested = [*values["strategies"], *values["rolled"].dice, *values["puzzles"].values()]
    played = dwevo.play(dwevo.Burst(target=3), [dwevo.hold_at(2)] * 2, rng=1)
    learned = dwevo.learn(dwevo.Burst.draft(target=1, bag=["Z"]), turn_total, rng=1)
    nested += [played, played.moves[0], learned, dwevo.Mean(1, 0, 2), dwevo.force_dice()]
    del values["empty bag"], values["other solid"]
    return {type(value): value for value in [*values.values(), *nested]}


def arguments_of(value):
    """What makes such a value, by the name of each parameter of its class."""
    if isinstance(value, dwevo.Distribution | dwevo.Duels | dwevo.Arrangement):
        (name,) = inspect.signature(type(value)).parameters
        return {name: dict(value)}
    elsewhere = {"value": value, "threads": 1}
    if isinstance(value, dwevo.DiceList):
        elsewhere["dice"] = list(value)
    names = inspect.signature(type(value)).parameters
    return {name: elsewhere[name] if name in elsewhere else getattr(value, name) for name in names}


def changes_to(value):
    public = [name for name in dir(value) if name[0] != "_"]
    names = [name for name in public if not callable(getattr(type(value), name, None))]
    for name in names:
        yield partial(setattr, value, name, None)
        yield partial(delattr, value, name)
    if isinstance(value, Mapping):
        key = next(iter(value))
        yield lambda: value.__setitem__(key, None)
        yield lambda: value.__delitem__(key)
        yield lambda: value.clear()


def test_every_public_class_is_immutable_and_hashable_and_refuses_junk():
    by_class = samples()
    assert set(CLASSES) <= by_class.keys()
    for kind in CLASSES:
        value = by_class[kind]
        arguments = arguments_of(value)
        assert kind(**arguments) == value
        for name in arguments.keys() - {"action"}:  # An action may be anything.
            for junk in (object(), [[]]):
                with pytest.raises(dwevo.BadInput):
                    kind(**arguments | {name: junk})

        if kind is dwevo.DiceList:  # It is a list, as the manual says.
            continue
        assert hash(value) == hash(pickle.loads(pickle.dumps(value))), kind
        for change in changes_to(value):
            with pytest.raises((AttributeError, TypeError, dataclasses.FrozenInstanceError)):
                change()


@pytest.mark.parametrize(
    "make",
    [
        lambda: dwevo.HoldAt("x"),
        lambda: dwevo.HoldAt(-3),
        lambda: dwevo.Bidder(chips=-1),
        lambda: dwevo.Bidder(factor="x"),
        lambda: dwevo.Chance(0.5, kind="sure"),
        lambda: dwevo.Chance(float("nan")),
        lambda: dwevo.BurstSolution(dwevo.Auction()),
    ],
)
def test_a_class_refuses_what_its_function_does(make):
    with pytest.raises(dwevo.BadInput):
        make()


def test_duels_from_an_old_pickle_are_immutable_too():
    stored = Path(record.__file__).with_name("b27bb01") / "values.pickle"
    duels = pickle.loads(stored.read_bytes())["duels"]
    assert hash(duels) == hash(dwevo.bag(record.SMALL).duels())
    with pytest.raises(TypeError, match="immutable"):
        duels["A", "Z"] = None
