"""Burst on the screen."""

from dataclasses import dataclass
from typing import Any

from dwevo._cli.console import described, label, labels
from dwevo._games.burst.rules import Burst, BurstState
from dwevo._games.log import Move, die_key
from dwevo._notation.dice_lists import drawn_die, parse_numbers
from dwevo._odds.distribution import percent
from dwevo._pieces.die import resolve
from dwevo._support.errors import BadInput
from dwevo._support.randomness import Seed


@dataclass
class BurstScreen:
    game: Burst
    names: list[str]

    def rules(self) -> str:
        game = self.game
        dice = "a die" if game.handful == 1 else f"{game.handful} dice (or all that are left)"
        counted = "in a row" if game.consecutive else "in one turn"
        zeros = "One zero bursts" if game.zeros == 1 else f"{game.zeros} zeros {counted} burst"
        when = "only straight after a zero" if game.forced else "after any roll"
        returned = "go straight back" if game.replace else "stay out until your turn ends"
        empty_bag = "" if game.replace else " An empty bag banks them for you."
        return (
            f"To roll, draw {dice} from the bag and add what shows to your turn's points. "
            f"Dice {returned}.\n"
            f"A roll of nothing but 0 is a zero. {zeros} the turn, and its points are lost.\n"
            f"You may bank the points {when}, which ends your turn.{empty_bag}\n"
            f"The first to bank {game.goal} points in all wins.\n"
            "r rolls on until you have a choice, and roll in full rolls once."
        )

    def position(self, state: BurstState) -> list[str]:
        rolled = " ".join(f"{label(die)}:{face}" for die, face in state.rolls) or "no rolls yet"
        risk = state.burst_chance
        return [
            f"Scores: {self._scores(state)}; {self.game.goal} wins",
            f"This turn: {rolled}; points: {state.turn_total}",
            f"In the bag: {labels(state.bag)}",
            f"The next roll bursts: {percent(risk)} ({risk})" if risk else "The next roll is safe",
        ]

    def choice_prompt(self, state: BurstState, table: bool) -> str:
        roll = "die and face, such as M 2 or 321 2" if table else "[r]oll"
        prompt = f"{self.names[state.player]}: {roll}"
        return f"{prompt}, or [b]ank" if "bank" in state.actions() else prompt

    def choice_typed(self, state: BurstState, line: str) -> str:
        if line in ("b", "bank"):
            return "bank"
        if line in ("r", "roll") or (not line and state.actions() == ("roll",)):
            return "roll"
        raise BadInput("choose a move that the prompt offers, or ? for the rules")

    def as_move(self, action: str) -> Move | None:
        return ["bank"] if action == "bank" else None

    def dice_prompt(self, state: BurstState) -> str:
        return f"{self.names[state.player]} rolls: die and face, such as M 2 or 321 2"

    def awaits_name(self, state: BurstState) -> bool:
        return False

    def dice_typed(self, state: BurstState, line: str) -> Move:
        *name, face = line.split() or [""]
        faces = parse_numbers(face, "a face") if name else []
        if len(faces) != 1:
            raise BadInput("type the die's letter or numbers, a space, and the face that it showed")
        die = drawn_die(" ".join(name), state.bag, self.game.bag)
        return ["roll", die_key(die, self.game), faces[0]]

    def dice_by_chance(self, state: BurstState, rng: Seed) -> Move:
        (die,), _ = state.bag.draw(1, rng)
        return ["roll", die_key(die, self.game), die.roll(rng=rng)]

    def narration(self, before: BurstState, move: Move, after: BurstState) -> str:
        seat = before.player
        player = self.names[seat]
        banked = f"{after.scores[seat] - before.scores[seat]}. Scores: {self._scores(after)}"
        if move[0] == "bank":
            return f"{player} banks {banked}"
        _, key, face = move
        rolled = f"{player} draws {described(resolve(key, self.game.bag))} and rolls {face}"
        if after.rolls:
            return f"{rolled}."
        if after.just_burst:
            return f"{rolled}. Burst!"
        return f"{rolled}. The empty bag banks {banked}"

    def result(self, state: BurstState) -> dict[str, Any]:
        return {"scores": state.scores}

    def _scores(self, state: BurstState) -> str:
        return " - ".join(map(str, state.scores))
