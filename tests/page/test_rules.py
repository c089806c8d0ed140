"""The page's rules and its computer, against the package's."""

import json
from pathlib import Path

import numpy as np
import pytest

import dwevo
from dwevo import Auction, Burst
from dwevo._cli.play.auction import AuctionScreen
from dwevo._cli.play.burst import BurstScreen
from dwevo._games.burst.rules import VARIANTS
from dwevo._games.log import GameLog, read_log

GAMES = [
    *((Burst(**rules), None) for rules in VARIANTS.values()),
    (Burst(6, 20), [0, 1, 2, 3, 4, 5]),
    (Burst(3, 15, bag=list("ZAAM"), handful=3, zeros=3, exceed=False), None),
    (Burst.draft(target=12, bag=list("ZMD"), handful=2, replace=True), None),
    (Auction(), None),
    (Auction(3, bag=list("AABB")), [2, 5]),
]
POSITIONS = """text => {
    const game = dwevo.gameIn(text), names = (places) => places.map((at) => game.dice[at].name);
    return game.states.map((state, at) => {
        const own = game.kind === "burst"
            ? [state.scores, state.points, dwevo.burstChance(game, state).toFixed(9)]
            : [state.chips, state.hands.map(names), state.price, state.sums];
        const actions = dwevo.actionsOf(dwevo.rewound(game, at));
        return [state.player, state.isOver, state.winner, names(state.bag), actions, ...own];
    });
}"""
PLAYED_ON = """async text => {
    let game = dwevo.gameIn(text);
    while (!game.states.at(-1).isOver) {
        const pick = dwevo.pickerFor(game);
        const action = dwevo.actionsOf(game).length ? await dwevo.computerAction(game, pick) : null;
        const move = action === null ? dwevo.chanceMove(game) : dwevo.moveFor(game, action, pick);
        game = dwevo.withMove(game, move);
    }
    return dwevo.logOf(game);
}"""
ADVICE = """text => {
    const game = dwevo.gameIn(text);
    return dwevo.adviceFor(game, game.states.at(-1));
}"""


def position(state):
    def names(dice):
        return [die.name for die in dice]

    if isinstance(state, dwevo.BurstState):
        own = [state.scores, state.turn_total, f"{float(state.burst_chance):.9f}"]
    else:
        own = [state.chips, list(map(names, state.hands)), state.price, state.sums]
    shared = [state.player, state.is_over, state.winner, names(state.bag), state.actions()]
    return json.loads(json.dumps(shared + own))


def text_of(log):
    log.save("game.log")
    return Path("game.log").read_text()


def played_in_page(page, log):
    Path("page.log").write_text(page.evaluate(PLAYED_ON, text_of(log)), "utf-8")
    return read_log("page.log")


def test_each_replays_the_others_games_position_by_position(visit):
    page = visit(is_frozen=False)
    for seed, (game, start) in enumerate(GAMES * 2):
        ours, rng = (
            GameLog(game, ["random"] * game.players, False, seed, start),
            np.random.default_rng(seed),
        )
        theirs = played_in_page(page, ours)
        screen = (BurstScreen if isinstance(game, Burst) else AuctionScreen)(game, [])
        while not (state := ours.states[-1]).is_over:
            actions = state.actions()[: 3 + 30 * (seed % 2)]
            move = screen.as_move(actions[rng.integers(len(actions))]) if actions else None
            ours.add(move or screen.dice_by_chance(state, rng))
        assert (theirs.game, theirs.start, theirs.states[-1].is_over) == (game, start, True)
        for log in (ours, theirs):
            assert page.evaluate(POSITIONS, text_of(log)) == list(map(position, log.states))


def turns(game, count):
    rng = np.random.default_rng(1)
    while count:
        start = rng.integers(game.goal, size=game.players).tolist()
        log = GameLog(game, ["human"] * game.players, False, 1, start)
        while "bank" not in (state := log.states[-1]).actions() or rng.random() < 0.5:
            log.add(BurstScreen(game, []).dice_by_chance(state, rng))
            if not log.states[-1].rolls:
                break
        else:
            count -= 1
            yield log


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.slow
def test_hints_for_two_are_within_a_quarter_of_a_point(visit, variant):
    page, game = visit(), Burst(**VARIANTS[variant])
    for log in turns(game, 6):
        exact = dwevo.solve(game).advise(log.states[-1]) | {"isRough": False, "isTrusted": True}
        assert page.evaluate(ADVICE, text_of(log)) == pytest.approx(exact, abs=0.0025)


@pytest.mark.parametrize(
    "game", [Burst(target=120), Burst(3), Burst.draft(4, 15, handful=2)], ids=str
)
@pytest.mark.slow
def test_other_hints_say_that_they_are_rough(visit, game):
    page, quick = visit(is_frozen=False), dwevo.solve(game, quick=True)
    for log in turns(game, 3):
        expected = quick.advise(log.states[-1]) | {"isRough": True, "isTrusted": True}
        assert page.evaluate(ADVICE, text_of(log)) == pytest.approx(expected, abs=0.02)


def test_the_bidder_never_gives_up_a_die_that_it_could_force(visit):
    page, hidden = visit(is_frozen=False), Auction(face_down=True)
    best, checked = dwevo.solve(hidden), 0
    for seed, rival in enumerate(["random", "share:1", "upto:3", "optimal"] * 2):
        players = ["optimal", rival][:: 1 if seed < 4 else -1]
        log, state = played_in_page(page, GameLog(Auction(), players, False, seed)), hidden.start()
        for verb, *chips in log.moves[:-1]:
            action = {"draw": None, "drop": "drop"}.get(verb, *chips[:1])
            if action is not None and players[state.player] == "optimal":
                assert action in best.best_actions(state)
                checked += 1
            state = state.play(action)
    assert checked > 100


def test_the_dice_are_fair(visit):
    counts = visit().evaluate(
        """text => {
            const game = dwevo.gameIn(text), counts = Array(7).fill(0);
            for (let roll = 0; roll < 174000; roll++) {
                const moves = {length: roll % 400}, seed = Math.floor(roll / 400);
                counts[dwevo.chanceMove({...game, seed, moves})[2]]++;
            }
            return counts;
        }""",
        text_of(GameLog(Burst(), ["human"] * 2, False, 1)),
    )
    expected = 1000 * np.array([79, 48, 27, 12, 5, 2, 1])
    assert (abs(counts - expected) < 4 * expected**0.5).all()


def test_a_hint_counts_on_seeing_the_dice_in_a_long_close_turn(visit):
    game = Burst.draft(handful=2)
    log = GameLog(game, ["human"] * 2, False, 1, [0, 19])
    for name, face in zip("ZYXWVU", (0, 1, 0, 2, 0, 1), strict=True):
        log.add(["roll", name, face])
    exact, quick = (
        dwevo.solve(game, quick=q).advise(log.states[-1])["roll"] for q in (False, True)
    )
    hint = visit().evaluate(ADVICE, text_of(log))["roll"]
    assert (hint, quick) == pytest.approx((exact, exact), abs=0.001)
