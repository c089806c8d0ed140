"""The auction and its positions."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from dwevo._games.common.legality import (
    IllegalMove,
    checked_face,
    game_bag,
    game_repr,
    per_seat,
    taken_from,
)
from dwevo._pieces.bag import MAX_DICE, Bag, as_list, dice_showing, less
from dwevo._pieces.contests import verdict
from dwevo._pieces.die import Dice, Die, DieLike
from dwevo._support.arguments import flag, listed, whole
from dwevo._support.errors import BadInput
from dwevo._support.public import public, public_record
from dwevo._support.randomness import Seed, pick, source_of

MAX_CHIPS = 10_000
Stage = Literal["draw", "bid", "showdown", "over"]
Holding = tuple[Die | None, ...]  # What a player owns. A die that lies face down is None.

_WAITING_FOR = {
    "draw": "no die is on offer; the starter draws one first",
    "bid": "a die is on offer; it must be sold first",
    "showdown": "every die has an owner; only the showdown is left",
    "over": "the game is over, and no move is allowed after its end",
}


@public
@dataclass(frozen=True, init=False, repr=False)
class Auction:
    """Dwevo Duel Auctions for two. With `face_down`, nobody sees a die before the showdown."""

    chips: int
    bag: Bag
    face_down: bool

    players = 2

    def __init__(
        self, chips: int = 30, *, bag: Dice | None = None, face_down: bool = False
    ) -> None:
        vars(self).update(
            chips=whole(chips, "chips", 1, MAX_CHIPS),
            bag=game_bag(bag),
            face_down=flag(face_down, "face_down"),
        )

    def __repr__(self) -> str:
        return game_repr(self)

    def start(
        self,
        chips: Iterable[int] | None = None,
        hands: Iterable[Any] | None = None,
        starter: int = 0,
    ) -> AuctionState:
        """The position before a draw. Face down, a hand may be given as its number of dice."""
        stacks = [self.chips] * 2 if chips is None else per_seat(chips, "chips", 2)
        first, second = (whole(stack, "a stack of chips", 0, MAX_CHIPS) for stack in stacks)
        starter = whole(starter, "starter", 0, 1)
        left, owned = self.bag, []
        for hand in per_seat(((), ()) if hands is None else hands, "hands", 2):
            if self.face_down and not isinstance(hand, Iterable):
                hand = [None] * whole(hand, "a hand's size", 0, len(self.bag))
            keys = (
                as_list(hand)
                if not self.face_down or isinstance(hand, Mapping)
                else listed(hand, "a hand", MAX_DICE, any_order=True)
            )
            dice = []
            for key in keys:
                if key is not None or not self.face_down:
                    dice.append(left[taken_from(left, key, self.bag, "a die has one owner")])
                    left = left.without(dice[-1])
            owned.append((None,) * len(keys) if self.face_down else tuple(dice))
        bag = self.bag if self.face_down else left
        state = AuctionState(self, (first, second), (owned[0], owned[1]), starter, starter, bag)
        if state.dice_left < 0:
            raise BadInput(f"the hands hold more dice than the bag's {len(self.bag)}")
        if state.dice_left and not (first or second):
            raise BadInput("both stacks are empty while dice are left; one player must have chips")
        return state._after_last_chip()

    def sale(
        self,
        die: DieLike | None = None,
        bid: int | None = None,
        *,
        chips: Iterable[int] | None = None,
        hands: Iterable[Any] | None = None,
        starter: int | None = None,
    ) -> AuctionState:
        """A sale of `die` in which seat 0 is to open, or to answer seat 1's standing `bid`.

        `chips` and `hands` are as for `start`. With a bid, seat 1 is the default `starter`.

        >>> dwevo.Auction().sale("Z", 27, chips=(29, 28), hands=("A", "B")).actions()
        ('drop', 28, 29)
        """
        starter = None if starter is None else whole(starter, "starter", 0, 1)
        if bid is None:
            if starter:
                raise BadInput("if the other player opened, give their standing bid")
            return self.start(chips, hands).draw(die)
        state = self.start(chips, hands, starter=1).draw(die).bid(bid)
        if state.stage != "bid":
            raise BadInput(f"a bid of {bid} ends the sale at once, so there is nothing to decide")
        return state if starter is None else replace(state, starter=starter)


@public_record
@dataclass(frozen=True)
class AuctionState:
    """A position. Each move returns a new one. A die that lies face down is None."""

    game: Auction = field(repr=False)
    chips: tuple[int, int]
    hands: tuple[Holding, Holding]
    starter: int
    player: int
    bag: Bag = field(repr=False)  # The dice that nobody has seen.
    lot: Die | None = None  # The die on offer.
    price: int | None = None  # The standing bid: 0 before the opening, None between sales.
    sums: tuple[int, int] | None = None  # Of the showdown.

    @property
    def dice_left(self) -> int:
        """The dice with no owner, the one on offer included."""
        return len(self.game.bag) - len(self.hands[0]) - len(self.hands[1])

    @property
    def stage(self) -> Stage:
        """What comes next."""
        if self.sums is not None:
            return "over"
        if self.price is not None:
            return "bid"
        return "draw" if self.dice_left else "showdown"

    @property
    def is_over(self) -> bool:
        """Whether the showdown has been rolled."""
        return self.sums is not None

    @property
    def winner(self) -> int | None:
        """The higher sum wins, and then more dice. None until the end, and after a drawn game."""
        if self.sums is None:
            return None
        result = verdict(self.sums[0] - self.sums[1], len(self.hands[0]) - len(self.hands[1]))
        return int(result < 0) if result else None

    def actions(self) -> tuple[int | str, ...]:
        """The legal bids, after "drop" where that is allowed. None while chance is to move."""
        if self.price is None:
            return ()
        raises = range(self.price + 1, self.chips[self.player] + 1)
        return ("drop" if self.price else 0, *raises)

    def draw(self, die: DieLike | None = None) -> AuctionState:
        """Put the die that was drawn on offer. Face down, no die is named."""
        require_stage(self, "draw")
        if self.game.face_down != (die is None):
            raise IllegalMove(
                "face down, nobody sees the die, so draw() takes none"
                if self.game.face_down
                else "the starter shows the die, so draw() needs its name"
            )
        if die is None:
            return replace(self, price=0)
        return self._offer(taken_from(self.bag, die, self.game.bag, "a die is sold once"))

    def bid(self, chips: int) -> AuctionState:
        """Open with `chips`, or raise to them. An opening of 0 gives the die away."""
        standing = require_stage(self, "bid")
        chips = whole(chips, "a bid")
        bidder, other = self.player, 1 - self.player
        if chips > self.chips[bidder]:
            raise IllegalMove(f"a bid must be within one's own stack of {self.chips[bidder]}")
        if standing and chips <= standing:
            raise IllegalMove(f"a bid must be strictly higher than the standing bid of {standing}")
        if chips == 0:
            return self._sold(other, 0)
        if chips >= self.chips[other]:
            return self._sold(bidder, chips)
        return replace(self, price=chips, player=other)

    def drop(self) -> AuctionState:
        """Let the standing bid win."""
        standing = require_stage(self, "bid")
        if not standing:
            raise IllegalMove("the starter must open with a bid; 0 gives the die away")
        return self._sold(1 - self.player, standing)

    def showdown(self, faces_0: Iterable[int], faces_1: Iterable[int]) -> AuctionState:
        """End the game with the faces that each hand showed, in the order of `hands`."""
        require_stage(self, "showdown")
        first, second = (
            _checked_faces(hand, faces)
            for hand, faces in zip(self.hands, (faces_0, faces_1), strict=True)
        )
        if self.game.face_down:
            dice_showing(self.bag, first + second)
        return replace(self, sums=(sum(first), sum(second)))

    def play(self, action: int | str | None = None, rng: Seed = None) -> AuctionState:
        """Make one of `actions()`. With none, leave the draw or the showdown to chance."""
        if action is not None or self.stage == "bid":
            drops = isinstance(action, str) and action == "drop"
            return self.drop() if drops else self.bid(action)  # type: ignore[arg-type]
        if self.stage == "showdown":
            return self.showdown(*random_faces(self, rng))
        require_stage(self, "draw")
        if self.game.face_down:
            return self.draw()
        return self._offer(pick(range(len(self.bag)), rng))

    def _offer(self, place: int) -> AuctionState:
        return replace(self, bag=less(self.bag, place), lot=self.bag[place], price=0)

    def _sold(self, buyer: int, price: int) -> AuctionState:
        chips = (self.chips[0] - price * (buyer == 0), self.chips[1] - price * (buyer == 1))
        hands, starter = self._hands_with(buyer, (self.lot,)), 1 - self.starter
        return AuctionState(self.game, chips, hands, starter, starter, self.bag)._after_last_chip()

    def _after_last_chip(self) -> AuctionState:
        if all(self.chips):
            return self
        heir = 1 - self.chips.index(0)
        if self.game.face_down:
            return replace(self, hands=self._hands_with(heir, (None,) * self.dice_left))
        return replace(self, hands=self._hands_with(heir, self.bag.dice), bag=self.bag[:0])

    def _hands_with(self, seat: int, dice: Holding) -> tuple[Holding, Holding]:
        first, second = self.hands
        return (first, second + dice) if seat else (first + dice, second)


def random_faces(state: AuctionState, rng: Seed) -> tuple[list[int], list[int]]:
    """What each hand rolls in the showdown."""
    source = source_of(rng)
    hidden = iter(state.bag.draw(len(state.bag), source)[0])
    faces = [(die or next(hidden)).roll(rng=source) for hand in state.hands for die in hand]
    return faces[: len(state.hands[0])], faces[len(state.hands[0]) :]


def require_stage(state: AuctionState, stage: Stage) -> int:
    """Refuse a move that belongs to another stage. Returns the standing bid."""
    if state.stage != stage:
        is_early = stage == "showdown" and state.stage == "draw"
        rule = "the showdown waits until every die has an owner"
        raise IllegalMove(rule if is_early else _WAITING_FOR[state.stage])
    return state.price or 0


def _checked_faces(hand: Holding, faces: Iterable[int]) -> list[int]:
    shown: Sequence[int] = listed(faces, "a hand's faces", MAX_DICE)
    if len(shown) != len(hand):
        raise IllegalMove(
            f"all {len(hand)} dice of a hand are rolled, but {len(shown)} faces were given"
        )
    return [
        whole(face, "a face") if die is None else checked_face(die, face)
        for die, face in zip(hand, shown, strict=True)
    ]
