"""Each seat's chance at the start of a turn, for every position on a grid of needs.

A grid that has every need gives the chain's own values. A wider one serves many players. A value
between its nodes is read off the parabola through three of them, which keeps both the mean and the
spread of a turn's points.
"""

from math import prod
from typing import NamedTuple

import numpy as np

from dwevo._games.burst.positions import Needs, ValueTable
from dwevo._games.burst.quick.chain import Chain, choose, follow
from dwevo._games.burst.rounds import link_in_kernel, wrapped
from dwevo._support.jit import inlined, kernel, lean_kernel
from dwevo._support.work import progress_bar

_MAX_ROUNDS = 8  # Three or more players can chase each other's tactics round and round.
_CROWDING = 1.5  # Nodes lie closer at low needs, where one point matters more.
_LINKS_AT_A_TIME = 3 * 10**7  # Between chances for Ctrl-C.
_BURST_AGAINST_ONE_POINT = 0.97  # A first guess: a burst is a little worse than banking one point.


class Table(NamedTuple):
    nodes: np.ndarray  # The needs on the grid, from 1.
    node_at: np.ndarray  # [need]: the first node that is not below it
    weights: np.ndarray  # [need]: of that node and of the two before it
    sizes: np.ndarray  # [seat]: how many of the nodes it has
    # A position's row is starts[mover] + the sum over the seats of node × strides[mover, seat].
    starts: np.ndarray
    strides: np.ndarray
    values: np.ndarray  # [row, seat counted from the mover]


def solve_from(chain: Chain, needs: Needs) -> Table:
    """Solve every position that can follow `needs`, with a row for each mover of each."""
    seats = len(needs)
    positions = prod(needs)
    nodes = np.arange(1, max(needs) + 1)
    node_at, weights = _interpolation(nodes)
    table = Table(
        nodes=nodes,
        node_at=node_at,
        weights=weights,
        sizes=np.array(needs),
        starts=positions * np.arange(seats),
        strides=np.tile(np.cumprod([1, *needs[:-1]]), (seats, 1)),
        values=np.full((seats * positions, seats), np.nan),
    )
    return _solved(chain, table)


def solve_grid(chain: Chain, seats: int, top: int, size: int, known: ValueTable) -> Table:
    """Solve all needs up to `top`, on `size` nodes. Rotations of one position share a row."""
    spread = 1 + (top - size) * np.linspace(0, 1, size) ** _CROWDING + np.arange(size)
    nodes = np.floor(spread + 1e-9).astype(np.int64)
    node_at, weights = _interpolation(nodes)
    strides = np.array([np.roll(size ** np.arange(seats), mover) for mover in range(seats)])

    values = np.full((size**seats, seats), np.nan)
    node_of = {need: node for node, need in enumerate(nodes.tolist())}
    for needs, chances in known.items():
        if all(need in node_of for need in needs):
            row = strides[0] @ [node_of[need] for need in needs]
            values[row] = chances[:seats]

    table = Table(
        nodes=nodes,
        node_at=node_at,
        weights=weights,
        sizes=np.full(seats, size),
        starts=np.zeros(seats, np.int64),
        strides=strides,
        values=values,
    )
    return _solved(chain, table)


def rotated(table: Table, seat: int) -> Table:
    """Return the same table, with its seats counted from `seat`."""
    return table._replace(
        sizes=np.roll(table.sizes, -seat),
        starts=np.roll(table.starts, -seat),
        strides=np.roll(table.strides, (-seat, -seat), (0, 1)),
    )


def _interpolation(nodes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return a table's `node_at` and `weights`. The weights are Lagrange's, for a parabola."""
    node_at = nodes.searchsorted(np.arange(nodes[-1] + 1))
    weights = np.zeros((len(node_at), 3))
    for need, node in enumerate(node_at.tolist()):
        near = nodes[node::-1][:3].tolist()
        for at, x in enumerate(near):
            weights[need, at] = prod((need - other) / (x - other) for other in near if other != x)
    return node_at, weights


class _Movers(NamedTuple):
    """One set of needs while it is solved. Each array has an entry for each mover."""

    at: np.ndarray  # The node of the mover's need.
    rows: np.ndarray
    burst: np.ndarray  # What a burst is worth, as far as is known.
    banks: np.ndarray  # [mover, state of the chain]: the policy
    # Banking some points pays from_lower + from_same × burst, by interpolation between nodes.
    from_lower: np.ndarray
    from_same: np.ndarray
    gain: np.ndarray  # [mover, seat]
    passes: np.ndarray


class _Scratch(NamedTuple):
    by_points: np.ndarray
    by_node: np.ndarray
    by_state: np.ndarray


def _no_movers(seats: int, totals: int, states: int) -> _Movers:
    return _Movers(
        at=np.zeros(seats, np.int64),
        rows=np.zeros(seats, np.int64),
        burst=np.zeros(seats),
        banks=np.zeros((seats, states), np.bool_),
        from_lower=np.zeros((seats, totals)),
        from_same=np.zeros((seats, totals)),
        gain=np.zeros((seats, seats)),
        passes=np.zeros(seats),
    )


def _solved(chain: Chain, table: Table) -> Table:
    totals = table.nodes[-1] + 2
    states = len(chain.points)
    movers = _no_movers(len(table.sizes), totals, states)
    scratch = _Scratch(np.zeros(totals), np.zeros(len(table.nodes)), np.zeros(states))

    positions = int(table.sizes.prod())
    links_per_position = len(chain.targets) + 100  # Even the smallest chain has some overhead.
    step = max(_LINKS_AT_A_TIME // links_per_position, 1)
    with progress_bar(positions, "positions") as bar:
        for first in range(0, positions, step):
            last = min(first + step, positions)
            _fill(chain, table, movers, scratch, first, last)
            bar.update(last - first)
    return table


@lean_kernel
def _fill(
    chain: Chain, table: Table, movers: _Movers, scratch: _Scratch, first: int, last: int
) -> None:
    """Solve these sets of needs in turn, each for all its movers together, by policy iteration.

        value[mover] = gain[mover] + passes[mover] × value[the next mover]

    A turn *passes* when it leaves the mover on the same node, and `gain` is what the rest brings.
    """
    seats = len(table.sizes)
    for position in range(first, last):
        _locate(table, position, movers)
        if not np.isnan(table.values[movers.rows[0], 0]):
            continue  # It was given, or a rotation of it is solved.
        for mover in range(seats):
            _look_up_banking(chain, table, movers, mover)

        for iteration in range(_MAX_ROUNDS):
            changed = False
            for mover in range(seats):
                is_new = _choose_policy(chain, table, movers, mover, scratch)
                if is_new or iteration == 0:
                    _follow_policy(chain, table, movers, mover, scratch)
                    changed = True
            if not changed:
                break
            link_in_kernel(movers.gain, movers.passes, movers.rows, table.values)
            for mover in range(seats):
                movers.burst[mover] = table.values[movers.rows[wrapped(mover + 1, seats)], -1]


@inlined
def _locate(table: Table, position: int, movers: _Movers) -> None:
    """Write each mover's node and row."""
    seats = len(table.sizes)
    rest = position
    for seat in range(seats):
        rest, movers.at[seat] = divmod(rest, table.sizes[seat])
    for mover in range(seats):
        movers.rows[mover] = table.starts[mover]
        for seat in range(seats):
            movers.rows[mover] += movers.at[seat] * table.strides[mover, seat]


@inlined
def _after_banking(table: Table, movers: _Movers, mover: int) -> tuple[int, int]:
    """Return the next mover's row, and how far back it lies for each node that this one drops.

    That row lists this mover in its last seat.
    """
    following = wrapped(mover + 1, len(table.sizes))
    return movers.rows[following], table.strides[following, mover]


@inlined
def _look_up_banking(chain: Chain, table: Table, movers: _Movers, mover: int) -> None:
    """Write what banking pays, as far as that is known, and a first guess at a burst.

    The guess comes from banking one point, so no value depends on the table's extent.
    """
    node = movers.at[mover]
    need = table.nodes[node]
    row, stride = _after_banking(table, movers, mover)
    for points in range(min(need, len(chain.first_state) - 1)):
        from_lower = 0.0
        from_same = 0.0
        for back in range(3):
            drop = node - table.node_at[need - points] + back
            weight = table.weights[need - points, back]
            if drop == 0:
                from_same = weight
            elif weight:
                from_lower += weight * table.values[row - drop * stride, -1]
        movers.from_lower[mover, points] = from_lower
        movers.from_same[mover, points] = from_same
    if node > 0:
        movers.burst[mover] = _BURST_AGAINST_ONE_POINT * table.values[row - stride, -1]
    else:
        movers.burst[mover] = 0.5


@inlined
def _choose_policy(
    chain: Chain, table: Table, movers: _Movers, mover: int, scratch: _Scratch
) -> bool:
    """Find the best policy for the present value of a burst. Return whether it is a new one."""
    need = table.nodes[movers.at[mover]]
    burst = movers.burst[mover]
    payoff = scratch.by_points
    for points in range(min(need, len(chain.first_state) - 1)):
        payoff[points] = movers.from_lower[mover, points] + movers.from_same[mover, points] * burst
    return choose(chain, payoff, burst, need, scratch.by_state, movers.banks[mover])


@inlined
def _follow_policy(
    chain: Chain, table: Table, movers: _Movers, mover: int, scratch: _Scratch
) -> None:
    """Write how often the mover's policy passes, and what it gains otherwise."""
    own_node = movers.at[mover]
    need = table.nodes[own_node]
    outcomes, onto, by_state = scratch
    bursts = follow(chain, movers.banks[mover], need, by_state, outcomes)

    onto[:] = 0  # The outcomes, shared out among the nodes.
    for points in range(min(need, len(chain.first_state) - 1)):
        node = table.node_at[need - points]
        for back in range(min(3, node + 1)):
            onto[node - back] += outcomes[points] * table.weights[need - points, back]
    movers.passes[mover] = bursts + onto[own_node]

    gain = movers.gain
    gain[mover] = 0
    gain[mover, 0] = outcomes[need]
    same_row, stride = _after_banking(table, movers, mover)
    for node in range(own_node):
        if onto[node]:
            row = same_row - (own_node - node) * stride
            for seat in range(len(table.sizes)):
                gain[mover, seat] += onto[node] * table.values[row, seat - 1]


@kernel
def endings(table: Table, needs: np.ndarray, pays: np.ndarray) -> None:
    """Write pays[points, seat]: the chances once seat 0 has banked too few points to win.

    `pays` may have a column for seat 0 alone. A table for fewer seats must be for two.
    """
    if len(table.sizes) < len(needs):
        _endings_from_pairs(table, needs, pays)
        return
    node_at = table.node_at
    weights = table.weights
    strides = table.strides[1]  # Seat 1 moves next.
    seats = len(needs)
    columns = pays.shape[1]

    # Interpolate the other seats' needs, three nodes each, for every node of seat 0.
    on_nodes = np.zeros((node_at[needs[0]] + 1, columns))
    for corner in range(3 ** (seats - 1)):
        rest = corner
        row = table.starts[1]
        weight = 1.0
        for seat in range(1, seats):
            rest, back = divmod(rest, 3)
            weight *= weights[needs[seat], back]
            row += (node_at[needs[seat]] - back) * strides[seat]
        if weight == 0:
            continue
        for node in range(len(on_nodes)):
            for seat in range(columns):
                on_nodes[node, seat] += weight * table.values[row + node * strides[0], seat - 1]

    # Then interpolate seat 0's own need.
    for points in range(needs[0]):
        need = needs[0] - points
        for seat in range(columns):
            pays[points, seat] = 0
            for back in range(min(3, node_at[need] + 1)):
                pays[points, seat] += weights[need, back] * on_nodes[node_at[need] - back, seat]


@inlined
def _endings_from_pairs(table: Table, needs: np.ndarray, pays: np.ndarray) -> None:
    """Do the same for a crowd, where the odds against a seat add up over its rivals one by one."""
    seats = len(needs)
    size = table.sizes[0]
    chances = np.zeros(seats)
    nodes = np.zeros(seats, np.int64)  # In the order of play, so seat 0 comes last.
    for seat in range(1, seats):
        nodes[seat - 1] = table.node_at[needs[seat]]

    for points in range(needs[0]):
        nodes[seats - 1] = table.node_at[needs[0] - points]
        total = 0.0
        for ours in range(seats):
            odds_against = 0.0
            for theirs in range(seats):
                if ours < theirs:
                    chance = table.values[nodes[ours] + size * nodes[theirs], 0]
                elif ours > theirs:
                    chance = table.values[nodes[theirs] + size * nodes[ours], 1]
                else:
                    continue
                odds_against += max(1 / max(chance, 1e-12) - 1, 0)
            seat = wrapped(ours + 1, seats)
            chances[seat] = 1 / (1 + odds_against)
            total += chances[seat]
        for seat in range(pays.shape[1]):
            pays[points, seat] = chances[seat] / total
