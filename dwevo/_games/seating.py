"""Which strategy may play which game."""

from dwevo._games.auction.forcing import ForceDice, force_dice
from dwevo._games.auction.rules import Auction
from dwevo._games.auction.strategies import Bidder, bid_share, bid_up_to
from dwevo._games.burst.rules import Burst
from dwevo._games.burst.strategies import HoldAt, hold_at
from dwevo._games.common.solved import Solution, fits
from dwevo._games.common.strategies import Strategy, random_play, strategy_name
from dwevo._games.protocol import Game, State, require_members
from dwevo._support.errors import BadInput

OurGame = Burst | Auction


def require_fit(strategy: Strategy, game: object) -> None:
    if not callable(strategy):
        raise BadInput(f"a strategy is a function from a state to a move, not {strategy!r}")
    if strategy in (hold_at, random_play, bid_up_to, bid_share, force_dice):
        raise BadInput(f"{strategy_name(strategy)} makes a strategy; call it, as in hold_at(5)")
    bids_in_burst = isinstance(game, Burst) and isinstance(strategy, Bidder | ForceDice)
    holds_in_auction = isinstance(game, Auction) and isinstance(strategy, HoldAt)
    if bids_in_burst or holds_in_auction:
        raise BadInput(f"{strategy} is a strategy for the other game")
    if isinstance(strategy, Solution) and not fits(strategy, game):
        raise BadInput("this solution is for a game with other rules; solve the game to be played")


def require_start(start: State | None, game: Game) -> None:
    if start is None:
        return
    require_members(start, State, "a state to start from")
    is_of_another_game = isinstance(game, OurGame) and getattr(start, "game", None) != game
    if start.is_over or is_of_another_game:
        raise BadInput("start must be an unfinished position of this game, as from game.start")
