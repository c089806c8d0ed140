"""The loop of a game in the terminal: who moves, what they may type, and saving."""

import sys
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any, assert_never

from dwevo._cli import console
from dwevo._cli.games import advice_rows, parse_strategy
from dwevo._cli.play.auction import AuctionScreen
from dwevo._cli.play.burst import BurstScreen
from dwevo._cli.play.screen import Screen
from dwevo._games.auction.forcing import tables_for
from dwevo._games.auction.rules import Auction, AuctionState
from dwevo._games.burst.rules import Burst
from dwevo._games.common.strategies import choose
from dwevo._games.log import GameLog, LogFile
from dwevo._support.errors import BadInput
from dwevo._support.extras import install_advice
from dwevo._support.randomness import Seed
from dwevo._support.text import folded, printable, shell_word

if TYPE_CHECKING:
    from dwevo._games.opponent import Opponents

HUMAN = "human"
MAX_MOVES = 20_000


class _Undone(Exception):
    """A move was taken back, so the question that was being asked no longer stands."""


def _chance(log: GameLog) -> Seed:
    """Seeding by the move's number makes a resumed game go as it would have gone.

    A seed means NumPy's stream and no other, so without NumPy it goes unused.
    """
    try:
        from numpy.random import default_rng
    except ImportError:
        return None
    return default_rng([log.seed, len(log.moves)])


class Session:
    def __init__(self, log: GameLog, file: LogFile | None) -> None:
        self.log = log
        self.file = file
        self._strategies = {kind: self._strategy(kind) for kind in log.players if kind != HUMAN}
        if "force" in log.players and isinstance(latest := log.states[-1], AuctionState):
            tables_for(latest)  # Stacks that are too large are refused before the game.
        self._optimal_is_quick = (
            isinstance(log.game, Burst) and "optimal" in log.players and self._opponents.best.quick
        )
        self.names = log.names or [self._seat_name(seat) for seat in range(len(log.players))]
        self._rolls_on = False  # Whether "r" has asked to roll until there is a choice.

        if HUMAN in log.players and not log.states[-1].is_over:
            with suppress(BadInput):  # The game can be played, and a hint will say what is wrong.
                self._strategy("optimal")  # Solve now, so that the first hint comes at once.
        self.screen: Screen
        if isinstance(log.game, Burst):
            self.screen = BurstScreen(log.game, self.names)
        elif isinstance(log.game, Auction):
            self.screen = AuctionScreen(log.game, self.names)
        else:
            assert_never(log.game)

    def run(self, as_json: bool) -> None:
        """Play until the game or the input ends. With `as_json` the talk goes to standard error."""
        with redirect_stdout(sys.stderr if as_json else sys.stdout):
            self._save()
            requests = "hint, undo" if self.log.table else "hint"
            console.say(f"Type ? for the rules, {requests}, or quit.")
            if self._optimal_is_quick:
                console.say("The computer is the quick solver: exact play would keep you waiting.")
            try:
                self._play()
            except EOFError:
                self._say_stopped()
            except KeyboardInterrupt:
                self._say_stopped()
                raise
        if as_json:
            state = self.log.states[-1]
            outcome = {"is_over": state.is_over, "winner": state.winner}
            console.show_json(outcome | self.screen.result(state) | {"moves": self.log.moves})

    @cached_property
    def _opponents(self) -> "Opponents":
        try:
            with install_advice():
                from dwevo._games.opponent import Opponents
        except ImportError as error:
            raise BadInput(
                f"hints, optimal and quick use the solver, and {error}. Players such as hold:5 and "
                "force need none (--players)"
            ) from None
        return Opponents(self.log.states[0])

    def _say_stopped(self) -> None:
        console.say()
        if self.file:
            console.say(f"Stopped. Go on with: dwevo play --resume {shell_word(self.file.path)}")
        else:
            console.say("Stopped. Use --save FILE to keep a game.")

    def _seat_name(self, seat: int) -> str:
        kind = self.log.players[seat]
        if kind == "optimal" and self._optimal_is_quick:
            kind = "quick"
        return f"Player {seat + 1}" if kind == HUMAN else f"Player {seat + 1} ({kind})"

    def _strategy(self, kind: str) -> Any:
        if kind == "optimal":
            return self._opponents.best
        if kind == "quick":
            return self._opponents.quick
        return parse_strategy(kind, self.log.game)

    def _play(self) -> None:
        log = self.log
        while len(log.moves) < MAX_MOVES:
            state = log.states[-1]
            with suppress(_Undone):
                if state.is_over:
                    self._finish(state)
                    return
                self._move(state)
                if self.file:
                    self.file.append(log.moves[-1])
                console.say_wrapped(self.screen.narration(state, log.moves[-1], log.states[-1]))
        console.say(f"Stopped unfinished after {MAX_MOVES:,} moves.")

    def _finish(self, state: Any) -> None:
        console.say(
            "The game is drawn." if state.winner is None else f"{self.names[state.winner]} wins."
        )
        if self.log.table:
            with suppress(EOFError):
                self._ask(state, "Enter to finish, or undo", lambda line: None)

    def _move(self, state: Any) -> None:
        rng = _chance(self.log)
        player = self.log.players[state.player]
        table = self.log.table
        screen = self.screen

        def roll_dice() -> None:
            prompt = screen.dice_prompt(state) if table else None
            if prompt:
                self._ask(state, prompt, lambda line: self.log.add(screen.dice_typed(state, line)))
            else:
                self.log.add(screen.dice_by_chance(state, rng))

        def act(action: Any) -> None:
            move = screen.as_move(action)
            if move is None:
                roll_dice()
            else:
                self.log.add(move)

        def answer(line: str) -> None:
            # At a table, typing what was rolled is a way of saying "roll".
            if table and "roll" in state.actions() and len(line.split()) > 1:
                self.log.add(screen.dice_typed(state, line))
                return
            action = screen.choice_typed(state, folded(line))
            act(action)
            self._rolls_on = action == "roll" and folded(line) != "roll" and not table

        self._rolls_on = self._rolls_on and bool(state.rolls) and state.actions() == ("roll",)
        if not state.actions() or self._rolls_on:
            roll_dice()
        elif player == HUMAN:
            self._ask(state, screen.choice_prompt(state, table), answer)
        else:
            act(choose(self._strategies[player], state, rng))

    def _ask(self, state: Any, prompt: str, accept: Callable[[str], None]) -> None:
        if not state.is_over:
            console.say()
            for line in self.screen.position(state):
                console.say_wrapped(line, indent="  ")
        while True:
            print(printable(prompt), end=" > ", flush=True)
            line = input().strip()
            if not sys.stdin.isatty():
                console.say(line)  # No terminal has echoed it.
            try:
                if not self._obeyed(folded(line), state):
                    return accept(line)
            except BadInput as error:
                console.say_wrapped(f"Not accepted: {error}")

    def _obeyed(self, word: str, state: Any) -> bool:
        """Carry out a request that is not a move. A single letter may be a die's name instead."""
        if len(word) == 1 and self.screen.awaits_name(state) and word in state.game.bag:
            return False
        if word in ("?", "help", "rules"):
            console.say_wrapped(self.screen.rules())
        elif word in ("h", "hint"):
            advice = self._opponents.best.advise(state)
            console.show_table(("move", "chance to win"), advice_rows(advice), "ll")
        elif word in ("u", "undo"):
            self._undo()
        elif word in ("q", "quit"):
            raise EOFError
        else:
            return False
        return True

    def _undo(self) -> None:
        """Take back the last thing that somebody typed, and the computer's moves after it."""
        if not self.log.table:
            raise BadInput("undo is for games with real dice (--table)")
        for number in reversed(range(len(self.log.moves))):
            if self._was_typed(number):
                console.say(f"Taken back: {console.spaced(self.log.moves[number])}")
                self.log.rewind(number)
                self._save()
                raise _Undone
        raise BadInput("there is nothing to undo")

    def _was_typed(self, number: int) -> bool:
        """Return whether a move was a person's choice, or real dice that somebody entered."""
        state = self.log.states[number]
        verb, *_ = self.log.moves[number]
        if verb in ("bank", "bid", "drop"):
            return self.log.players[state.player] == HUMAN
        return self.screen.dice_prompt(state) is not None

    def _save(self) -> None:
        if self.file:
            self.file.save(self.log)
