"""Building the chain of a turn.

`explore` draws one die after another. After each, the turn can be in a *layer* of states, which
differ in their points, their phase, and what they remember of the dice that are out. If the first
die shows 0, 1 or 2, the second layer has three states. States are then kept apart, or merged.
"""

from typing import NamedTuple

import numpy as np

from dwevo._games.burst.automaton import BURST
from dwevo._games.burst.quick.chain import MAY_BANK, MUST_BANK, MUST_ROLL, Chain
from dwevo._games.burst.quick.memories import Memory
from dwevo._games.burst.rule_arrays import Rules, rule_arrays
from dwevo._games.burst.rules import Burst, game_automaton
from dwevo._games.burst.turn.with_replacement import Returned


class States(NamedTuple):
    """States before they are sorted and merged. Each array has an entry for each."""

    memory: np.ndarray
    phase: np.ndarray
    points: np.ndarray
    drawn: np.ndarray
    options: np.ndarray
    weight: np.ndarray  # How often a turn that never banks comes here.
    bursts: np.ndarray


class Links(NamedTuple):
    sources: np.ndarray
    targets: np.ndarray
    chances: np.ndarray


class Graph(NamedTuple):
    states: States
    links: Links
    kept: np.ndarray  # As in Chain.


def explore(
    game: Burst, memory: Memory, cap: int, dice: int, phase: int = 0, to_roll: int | None = None
) -> Graph:
    """Find every state of a turn with `dice` left in the bag, up to `cap` further points.

    The turn goes on from `phase`, with `to_roll` dice missing from the roll that is under way.
    """
    rules = rule_arrays(game)
    in_hand = game.handful - (to_roll or game.handful)
    layer = States(
        memory=np.array([0]),
        phase=np.array([phase]),
        points=np.array([0]),
        drawn=np.array([0]),
        options=np.array([MUST_ROLL]),
        weight=np.ones(1),
        bursts=np.zeros(1),
    )
    layers = [layer]
    links_by_layer = []
    first = 0  # The number of this layer's first state.
    for drawn in range(dice):
        if (layer.options == MUST_BANK).all():
            break
        is_last_die = drawn + 1 == dice
        ends_roll = is_last_die or (in_hand + drawn + 1) % game.handful == 0
        following, links = _draw_one(layer, drawn, memory, rules, cap, ends_roll)
        if is_last_die:
            following.options[:] = MUST_BANK

        next_first = first + len(layer.points)
        links_by_layer.append(
            Links(first + links.sources, next_first + links.targets, links.chances)
        )
        layers.append(following)
        layer = following
        first = next_first

    states = States(*map(np.concatenate, zip(*layers, strict=True)))
    all_links = Links(*map(np.concatenate, zip(*links_by_layer, strict=True)))
    return Graph(states, all_links, _chances_to_keep(states, links_by_layer))


def _draw_one(
    layer: States, drawn: int, memory: Memory, rules: Rules, cap: int, ends_roll: bool
) -> tuple[States, Links]:
    """Return the next layer and the links to it, and write this layer's chances to burst."""
    rolling = np.flatnonzero(layer.options != MUST_BANK)
    die = memory.next_die(drawn, layer.memory[rolling], layer.points[rolling])
    next_phases = rules.step[layer.phase[rolling], int(ends_roll)][:, np.sign(die.faces)]
    is_burst = next_phases == BURST  # [rolling state, way in which the die can fall]
    layer.bursts[rolling] = np.where(is_burst, die.chances, 0).sum(axis=1)

    row, way = np.nonzero((die.chances > 0) & ~is_burst)
    sources = rolling[row]
    chances = die.chances[row, way]
    reached_points = np.minimum(layer.points[sources] + die.faces[way], cap)

    # Links that reach the same memory, phase and points have the same target.
    shape = (die.memories.max() + 1, len(rules.step), cap + 1)
    reached = (die.memories[row, way], next_phases[row, way], reached_points)
    codes, targets = np.unique(np.ravel_multi_index(reached, shape), return_inverse=True)
    memories, phases, points = np.unravel_index(codes, shape)

    options = np.where(rules.can_bank[phases] & ends_roll, MAY_BANK, MUST_ROLL)
    if rules.enough_wins:
        options[points == cap] = MUST_BANK
    following = States(
        memory=memories,
        phase=phases,
        points=points,
        drawn=np.full(len(codes), drawn + 1),
        options=options,
        weight=np.bincount(targets, layer.weight[sources] * chances),
        bursts=np.zeros(len(codes)),
    )
    return following, Links(sources, targets, chances)


def _chances_to_keep(states: States, links_by_layer: list[Links]) -> np.ndarray:
    """Return each state's chance to get to bank, from the last layer back."""
    must_roll = states.options == MUST_ROLL
    kept = np.where(must_roll, 0.0, 1.0)
    for sources, targets, chances in reversed(links_by_layer):
        np.add.at(kept, sources, np.where(must_roll[sources], chances * kept[targets], 0))
    return kept


def in_full(graph: Graph, sub_bags: int = 1) -> Chain:
    """Make a chain in which every state stays apart. Give `sub_bags` if those are the memories."""
    place_by_points = np.argsort(graph.states.points, kind="stable").argsort()
    return _merged(graph, place_by_points, sub_bags)


def by_points(game: Burst, graph: Graph) -> Chain:
    """Make a chain that merges the states with the same points, phase and part of a handful.

    A zero adds no points, so the ranks follow the order in which zeros lead through the phases.
    """
    states = graph.states
    phase_ranks = [
        phase.zeros if phase.scored else game.zeros + phase.zeros
        for phase in game_automaton(game).phases
    ]
    keys = (
        states.points,
        states.options == MUST_BANK,
        np.array(phase_ranks)[states.phase],
        states.drawn % game.handful,
        states.phase,
    )
    codes = np.ravel_multi_index(keys, [int(key.max()) + 1 for key in keys])
    _, merged_into = np.unique(codes, return_inverse=True)
    return _merged(graph, merged_into, sub_bags=1)


def with_dice_returned(game: Burst, cap: int) -> Chain:
    """Make a chain of whole rolls, each from the full bag. It is exact if the dice go back."""
    turn = Returned(game)
    rolls = turn.rolls
    phases = rolls.order[::-1]  # Fewest zeros first.
    place_of_phase = np.zeros(len(rolls.step), np.int64)
    place_of_phase[phases] = np.arange(len(phases))

    # There is a state for each number of points in each phase.
    count = (cap + 1) * len(phases)
    points, place = np.divmod(np.arange(count), len(phases))
    phase = phases[place]

    totals = np.append(0, rolls.totals)
    chances = np.append(rolls.zero_chance, rolls.chances)
    next_phases = rolls.step[phase][:, np.sign(totals)]  # [state, total]
    sources, way = np.nonzero((next_phases != BURST) & (points < cap)[:, None])
    reached_points = np.minimum(points[sources] + totals[way], cap)
    targets = reached_points * len(phases) + place_of_phase[next_phases[sources, way]]

    has_rolled = (points > 0) | (phase > 0)
    states = States(
        memory=np.zeros(count, np.int64),
        phase=phase,
        points=points,
        drawn=np.zeros(count, np.int64),
        options=np.where(rolls.can_bank[phase] & has_rolled, MAY_BANK, MUST_ROLL),
        weight=np.ones(count),
        bursts=np.where(next_phases[:, 0] == BURST, rolls.zero_chance, 0),
    )
    return in_full(Graph(states, Links(sources, targets, chances[way]), turn.kept[1.0][phase]))


def _merged(graph: Graph, merged_into: np.ndarray, sub_bags: int) -> Chain:
    """Make a chain whose states are each the mean, by weight, of those merged into them."""
    states, links, kept = graph
    size = merged_into.max() + 1
    weight = np.maximum(states.weight, np.finfo(float).tiny)
    share = weight / np.bincount(merged_into, weight)[merged_into]

    points = np.zeros(size, np.int64)
    points[merged_into] = states.points
    options = np.zeros(size, np.int64)
    options[merged_into] = states.options

    pair_codes = merged_into[links.sources] * size + merged_into[links.targets]
    pairs, link_merged_into = np.unique(pair_codes, return_inverse=True)
    sources, targets = np.divmod(pairs, size)

    state_of = np.zeros((sub_bags, states.phase.max() + 1, points[-1] + 1), np.int32)
    choices = np.flatnonzero(states.options == MAY_BANK)
    rows = states.memory[choices] if sub_bags > 1 else 0
    state_of[rows, states.phase[choices], states.points[choices]] = merged_into[choices]

    link_chances = np.bincount(link_merged_into, share[links.sources] * links.chances)
    return Chain(
        points=points,
        options=options,
        bursts=np.bincount(merged_into, share * states.bursts),
        kept=np.bincount(merged_into, share * kept),
        first_link=np.searchsorted(sources, np.arange(size + 1)).astype(np.uint32),
        targets=targets.astype(np.uint32),
        chances=link_chances.astype(np.float64),  # With no links, NumPy would give integers.
        first_state=np.searchsorted(points, np.arange(points[-1] + 2)),
        longest_step=int((points[targets] - points[sources]).max(initial=0)),
        state_of=state_of,
    )
