"""The auction and its positions."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from operator import or_
from typing import Any, Literal, Self, TypeAlias

from dwevo._games.common.as_data import Places, game_fields, read_rules
from dwevo._games.common.legality import (
    IllegalMove,
    checked_face,
    game_bag,
    game_repr,
    per_seat,
    taken_from,
)
from dwevo._pieces.bag import Bag, less
from dwevo._pieces.contests import verdict
from dwevo._pieces.die import Dice, Die, DieLike
from dwevo._pieces.matching import dice_showing
from dwevo._pieces.several import MAX_DICE, as_list
from dwevo._support.arguments import flag, listed, whole
from dwevo._support.errors import BadInput
from dwevo._support.public import public, public_record
from dwevo._support.randomness import Seed, pick, random_stream
from dwevo._support.stored import Fields, Stored, each_of, of_type, require

MAX_CHIPS = 10_000

Stage: TypeAlias = Literal["draw", "bid", "showdown", "over"]
"""What comes next in an auction."""

Holding: TypeAlias = tuple[Die | None, ...]
"""The dice that a player owns. One that lies face down is None."""

_WAITING_FOR = {
    "draw": "no die is on offer; the starter draws one first",
    "bid": "a die is on offer; it must be sold first",
    "showdown": "every die has an owner; only the showdown is left",
    "over": "the game is over, and no move is allowed after its end",
}


@public
@dataclass(frozen=True, init=False, repr=False)
class Auction(Stored):
    """The rules of Dwevo Duel Auctions.

    Two players bid chips for the dice of a bag, one die at a time. Then both roll all that they
    have bought, and the higher sum wins.

    Parameters
    ----------
    chips : int
        Each player's stack at the start.
    bag : Dice, optional
        By default the 29.
    face_down : bool
        Nobody sees a die before the showdown.

    Examples
    --------
    >>> state = dwevo.Auction().start().draw("Z").bid(2).drop()
    >>> state.chips
    (28, 30)
    """

    chips: int
    bag: Bag
    face_down: bool

    players = 2

    def __init__(
        self, chips: int = 30, *, bag: Dice | None = None, face_down: bool = False
    ) -> None:
        object.__setattr__(self, "chips", whole(chips, "chips", 1, MAX_CHIPS))
        object.__setattr__(self, "bag", game_bag(bag))
        object.__setattr__(self, "face_down", flag(face_down, "face_down"))

    def __repr__(self) -> str:
        return game_repr(self)

    def _fields(self) -> dict[str, Any]:
        return game_fields(self)

    @classmethod
    def _from_fields(cls, fields: Fields) -> Self:
        return cls(**read_rules(cls, fields))

    def start(
        self,
        chips: Iterable[int] | None = None,
        hands: Iterable[Any] | None = None,
        starter: int = 0,
    ) -> AuctionState:
        """Set up a position before a draw.

        Parameters
        ----------
        chips : pair of int, optional
            Each seat's stack. By default the game's own.
        hands : pair of Dice, optional
            What each seat already owns. Face down, a hand may be given as its number of dice.
        starter : int
            The seat that draws the next die, and opens the bidding.
        """
        stacks = [self.chips] * 2 if chips is None else per_seat(chips, "chips", 2)
        first, second = (whole(stack, "a stack of chips", 0, MAX_CHIPS) for stack in stacks)
        starter = whole(starter, "starter", 0, 1)
        given_0, given_1 = per_seat(((), ()) if hands is None else hands, "hands", 2)
        hand_0, left = self._deal(given_0, self.bag)
        hand_1, left = self._deal(given_1, left)

        unseen = self.bag if self.face_down else left
        state = AuctionState(self, (first, second), (hand_0, hand_1), starter, starter, unseen)
        if state.dice_left < 0:
            raise BadInput(f"the hands hold more dice than the bag's {len(self.bag)}")
        if state.dice_left and not (first or second):
            raise BadInput("both stacks are empty while dice are left; one player must have chips")
        return state._after_last_chip()

    def _deal(self, hand: Any, left: Bag) -> tuple[Holding, Bag]:
        """Take a given hand out of what is left, and return both."""
        if self.face_down and not isinstance(hand, Iterable):
            return (None,) * whole(hand, "a hand's size", 0, len(self.bag)), left
        if self.face_down and not isinstance(hand, Mapping):
            keys = listed(hand, "a hand", MAX_DICE, any_order=True)
        else:
            keys = as_list(hand)

        dice: list[Die | None] = []
        for key in keys:
            if self.face_down and key is None:
                dice.append(None)
                continue
            place = taken_from(left, key, self.bag, "a die has one owner")
            dice.append(None if self.face_down else left[place])
            left = less(left, place)
        return tuple(dice), left

    def sale(
        self,
        die: DieLike | None = None,
        bid: int | None = None,
        *,
        chips: Iterable[int] | None = None,
        hands: Iterable[Any] | None = None,
        starter: int | None = None,
    ) -> AuctionState:
        """Set up a position in the middle of a sale, with seat 0 to move.

        Parameters
        ----------
        die : DieLike, optional
            The die on offer. Face down, leave it out.
        bid : int, optional
            Seat 1's standing bid. Without one, seat 0 is to open.
        chips : pair of int, optional
            Each seat's stack. By default the game's own.
        hands : pair of Dice, optional
            What each seat already owns. Face down, a hand may be given as its number of dice.
        starter : int, optional
            The seat that opened this sale. With a bid, it is seat 1 by default.

        Examples
        --------
        >>> dwevo.Auction().sale("Z", 27, chips=(29, 28), hands=("A", "B")).actions()
        ('drop', 28, 29)
        """
        if starter is not None:
            starter = whole(starter, "starter", 0, 1)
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
class AuctionState(Stored):
    """A position in an auction. `Auction.start` makes the first, and each move returns a new one.

    A move that the rules forbid raises `IllegalMove`.

    Attributes
    ----------
    game : Auction
        The rules.
    chips : pair of int
        Each seat's stack.
    hands : pair of Holding
        Each seat's dice.
    starter : int
        The seat that opens this sale, or the next.
    player : int
        The seat to move.
    bag : Bag
        The dice that nobody has seen.
    lot : Die or None
        The die on offer.
    price : int or None
        The standing bid. It is 0 before the opening, and None between sales.
    sums : pair of int, or None
        What each hand rolled in the showdown.

    Examples
    --------
    >>> state = dwevo.Auction().start().draw("Z").bid(2)
    >>> state.player, state.price, state.stage
    (1, 2, 'bid')
    """

    game: Auction = field(repr=False)
    chips: tuple[int, int]
    hands: tuple[Holding, Holding]
    starter: int
    player: int
    bag: Bag = field(repr=False)
    lot: Die | None = None
    price: int | None = None
    sums: tuple[int, int] | None = None

    def __str__(self) -> str:
        lines = []
        for seat, hand in enumerate(self.hands):
            dice = " ".join("?" if die is None else str(die) for die in hand) or "no dice"
            rolled = "" if self.sums is None else f", which rolled {self.sums[seat]}"
            lines.append(f"Seat {seat} has {self.chips[seat]} chips and {dice}{rolled}.")
        if self.price is not None:
            lot = "A hidden die" if self.lot is None else self.lot
            bid = f"the bid is {self.price}" if self.price else "a bid of 0 gives it away"
            lines.append(f"{lot} is on offer, of {self.dice_left} left; {bid}.")
        return "\n".join(lines)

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
        if result == 0:
            return None
        return 0 if result > 0 else 1

    def actions(self) -> tuple[int | str, ...]:
        """List the legal moves.

        Returns
        -------
        tuple
            "drop" where that is allowed, and then the bids. It is empty while chance is to move.
        """
        if self.price is None:
            return ()
        raises = range(self.price + 1, self.chips[self.player] + 1)
        is_opening = self.price == 0
        return (0, *raises) if is_opening else ("drop", *raises)

    def draw(self, die: DieLike | None = None) -> AuctionState:
        """Put the die that was drawn on offer.

        Parameters
        ----------
        die : DieLike, optional
            Face down, leave it out.
        """
        require_stage(self, "draw")
        if self.game.face_down:
            if die is not None:
                raise IllegalMove("face down, nobody sees the die, so draw() takes none")
            return replace(self, price=0)
        if die is None:
            raise IllegalMove("the starter shows the die, so draw() needs its name")
        return self._offer(taken_from(self.bag, die, self.game.bag, "a die is sold once"))

    def bid(self, chips: int) -> AuctionState:
        """Open the bidding, or raise.

        Parameters
        ----------
        chips : int
            The bid. An opening of 0 gives the die away.
        """
        standing = require_stage(self, "bid")
        chips = whole(chips, "a bid")
        bidder = self.player
        other = 1 - bidder
        if chips > self.chips[bidder]:
            raise IllegalMove(f"a bid must be within one's own stack of {self.chips[bidder]}")
        if standing and chips <= standing:
            raise IllegalMove(f"a bid must be strictly higher than the standing bid of {standing}")
        if chips == 0:
            return self._sold(other, 0)
        if chips >= self.chips[other]:  # The other player cannot raise.
            return self._sold(bidder, chips)
        return replace(self, price=chips, player=other)

    def drop(self) -> AuctionState:
        """Let the standing bid win."""
        standing = require_stage(self, "bid")
        if not standing:
            raise IllegalMove("the starter must open with a bid; 0 gives the die away")
        return self._sold(1 - self.player, standing)

    def showdown(self, faces_0: Iterable[int], faces_1: Iterable[int]) -> AuctionState:
        """End the game with what each hand rolled.

        Parameters
        ----------
        faces_0, faces_1 : list of int
            Each seat's faces, in the order of its hand.
        """
        require_stage(self, "showdown")
        first = _checked_faces(self.hands[0], faces_0)
        second = _checked_faces(self.hands[1], faces_1)
        if self.game.face_down:
            dice_showing(self.bag, first + second)  # It refuses faces that the bag cannot show.
        return replace(self, sums=(sum(first), sum(second)))

    def play(self, action: int | str | None = None, rng: Seed = None) -> AuctionState:
        """Make a move, or leave the draw or the showdown to chance.

        Parameters
        ----------
        action : Action, optional
            One of `actions()`. Leave it out when chance is to move.
        rng : Seed, optional
            Where chance comes from.
        """
        if isinstance(action, str) and action == "drop":
            return self.drop()
        if action is not None or self.stage == "bid":
            return self.bid(action)  # type: ignore[arg-type]
        if self.stage == "showdown":
            return self.showdown(*random_faces(self, rng))
        require_stage(self, "draw")
        if self.game.face_down:
            return self.draw()
        return self._offer(pick(range(len(self.bag)), rng))

    def _fields(self) -> dict[str, Any]:
        places = Places(self.game.bag)
        return {
            "game": self.game.to_dict(),
            "chips": list(self.chips),
            "hands": [list(map(places.of, hand)) for hand in self.hands],
            "starter": self.starter,
            "player": self.player,
            "bag": list(map(places.of, self.bag)),
            "lot": places.of(self.lot),
            "price": self.price,
            "sums": None if self.sums is None else list(self.sums),
        }

    @classmethod
    def _from_fields(cls, fields: Fields) -> Self:
        game = fields.value("game", Auction)
        places = Places(game.bag)

        def pair(key: str, read: Callable[[Any], Any]) -> Any:
            return tuple(fields.each(key, read, 2))

        def holding(hand: object) -> Holding:
            return tuple(each_of(hand, "a hand", places.die_or_none, MAX_DICE))

        def number(item: object) -> int:
            return of_type(item, "a number of chips or points", int)

        state = cls(
            game,
            chips=pair("chips", number),
            hands=pair("hands", holding),
            starter=fields.of("starter", int),
            player=fields.of("player", int),
            bag=places.bag_in(fields),
            lot=places.die_or_none(fields.of("lot", int, None)),
            price=fields.of("price", int, None),
            sums=None if fields.of("sums", list, None) is None else pair("sums", number),
        )
        places.require_same([*state.hands[0], *state.hands[1], state.lot, *state.bag], game.bag)
        require(state._by_legal_moves() == state, "no moves lead to this position")
        return state

    def _by_legal_moves(self) -> AuctionState:
        """Set this position up afresh, so that the rules judge all of it."""
        opener = 1 - self.player if self.price else self.starter
        state = self.game.start(self.chips, self.hands, opener)
        if self.price is not None:
            state = state.draw(self.lot)
        if self.price:
            state = replace(state.bid(self.price), starter=whole(self.starter, "starter", 0, 1))
        if self.sums is not None:
            require_stage(state, "showdown")
            for hand, total in zip(self.hands, self.sums, strict=True):
                require(_can_roll(hand, total, self.bag), "a hand cannot roll its sum")
        return replace(state, sums=self.sums)

    def _offer(self, place: int) -> AuctionState:
        return replace(self, bag=less(self.bag, place), lot=self.bag[place], price=0)

    def _sold(self, buyer: int, price: int) -> AuctionState:
        first, second = self.chips
        chips = (first - price, second) if buyer == 0 else (first, second - price)
        hands = self._hands_with(buyer, (self.lot,))
        starter = 1 - self.starter
        return AuctionState(self.game, chips, hands, starter, starter, self.bag)._after_last_chip()

    def _after_last_chip(self) -> AuctionState:
        """Once a player has no chips, give all the dice that are left to the other."""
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
    """Roll both hands for the showdown. Dice that lie face down are dealt first."""
    source = random_stream(rng)
    shuffled, _ = state.bag.draw(len(state.bag), source)
    hidden = iter(shuffled)

    def roll(hand: Holding) -> list[int]:
        return [(die or next(hidden)).roll(rng=source) for die in hand]

    return roll(state.hands[0]), roll(state.hands[1])


def require_stage(state: AuctionState, stage: Stage) -> int:
    """Refuse a move that belongs to another stage. Return the standing bid."""
    if stage == "showdown" and state.stage == "draw":
        raise IllegalMove("the showdown waits until every die has an owner")
    if state.stage != stage:
        raise IllegalMove(_WAITING_FOR[state.stage])
    return state.price or 0


def _can_roll(hand: Holding, total: int, unseen: Bag) -> bool:
    """Return whether a hand can add up to a total. Of hidden dice, only the bounds are known."""
    if None in hand:
        least = sorted(min(die.faces) for die in unseen)[: len(hand)]
        most = sorted(max(die.faces) for die in unseen)[-len(hand) :]
        return sum(least) <= total <= sum(most)
    sums = 1  # Bit n says that the dice so far can add up to n.
    for die in filter(None, hand):
        sums = reduce(or_, (sums << face for face in set(die.faces)))
    return total >= 0 and bool(sums >> total & 1)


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
