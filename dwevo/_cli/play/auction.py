"""The auction on the screen."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np

from dwevo._cli.console import described, labels
from dwevo._games.auction.rules import Auction, AuctionState, Holding, random_faces
from dwevo._games.log import Move, key_of
from dwevo._notation.dice_lists import drawn_die, numbers_in
from dwevo._pieces.die import Die
from dwevo._support.errors import BadInput


@dataclass
class AuctionScreen:
    game: Auction
    names: list[str]

    def rules(self) -> str:
        shown = "keeps it face down" if self.game.face_down else "shows it"
        return (
            f"The starter draws a die, {shown}, and opens with a bid within their own chips. "
            "0 gives it to the other player, free.\n"
            "Then you take turns to bid higher or drop out. A bid that is at least "
            "the other's stack wins at once. Only the winner pays. The starter alternates.\n"
            "Whoever spends their last chip keeps that die, and the other gets the rest.\n"
            "At the end both roll all their dice. The higher sum wins, and then more dice."
        )

    def position(self, state: AuctionState) -> list[str]:
        lines = [
            f"{name} - chips: {chips}; {_hand_text(hand)}"
            for name, chips, hand in zip(self.names, state.chips, state.hands, strict=True)
        ]
        if in_bag := state.dice_left - (state.stage == "bid"):
            lines.append(f"In the bag: {in_bag if self.game.face_down else labels(state.bag)}")
        if state.stage == "bid":
            standing = f"the bid is {state.price}" if state.price else "no bid yet"
            lines.append(f"On offer: {_die_text(state.lot)}; {standing}")
        return lines

    def choice_prompt(self, state: AuctionState, table: bool) -> str:
        least, most = (state.price or 0) + 1, state.chips[state.player]
        way_out = "[d]rop" if state.price else "0 to give it away"
        return (
            f"{self.names[state.player]}: bid {least}{f' to {most}' * (most > least)}, or {way_out}"
        )

    def choice_typed(self, state: AuctionState, line: str) -> int | str:
        if line in ("d", "drop"):
            return "drop"
        if bid := re.fullmatch(r"(?:bid\s*)?([0-9]{1,9})", line):
            return int(bid[1])
        raise BadInput("type a whole number of chips, d to drop out, or ? for the rules")

    def move_for(self, action: int | str) -> Move:
        return ["drop"] if action == "drop" else ["bid", action]

    def dice_prompt(self, state: AuctionState) -> str | None:
        if state.stage == "showdown":
            return "Each hand's faces in the order above, with / between the hands"
        return (
            None
            if self.game.face_down
            else f"{self.names[state.player]} draws: which die (letter or numbers)"
        )

    def awaits_name(self, state: AuctionState) -> bool:
        return state.stage == "draw"

    def dice_typed(self, state: AuctionState, line: str) -> Move:
        if state.stage == "draw":
            return ["draw", key_of(drawn_die(line, state.bag, self.game.bag), self.game)]
        hands = re.split("[/／]", line)
        if len(hands) != 2:
            raise BadInput("type both hands' faces, such as 1 0 3 / 2 0")
        return ["showdown", *(numbers_in(faces, "a hand") for faces in hands)]

    def dice_by_chance(self, state: AuctionState, rng: np.random.Generator) -> Move:
        if state.stage == "showdown":
            return ["showdown", *random_faces(state, rng)]
        lot = state.play(rng=rng).lot
        return ["draw"] if lot is None else ["draw", key_of(lot, self.game)]

    def narration(self, before: AuctionState, move: Move, after: AuctionState) -> str:
        player = self.names[before.player]
        if move[0] == "draw":
            return f"{player} draws {_die_text(after.lot)}."
        if move[0] == "showdown":
            return "\n".join(
                f"{name} rolls {sum(faces)} with {len(faces)} dice: {' '.join(map(str, faces))}"
                for name, faces in zip(self.names, move[1:], strict=True)
            )
        said = f"{player} drops out." if move[0] == "drop" else f"{player} bids {move[1]}."
        if after.stage == "bid":
            return said
        buyer = before.player if move[0] == "bid" and move[1] else 1 - before.player
        sold = f"{said} {self.names[buyer]} gets it for {before.chips[buyer] - after.chips[buyer]}."
        is_last_chip = not after.chips[buyer] and before.dice_left > 1
        return (
            sold
            + f" That was their last chip: {self.names[1 - buyer]} gets the rest." * is_last_chip
        )

    def result(self, state: AuctionState) -> dict[str, Any]:
        hands = [[die and die.name for die in hand] for hand in state.hands]
        return {"chips": state.chips, "hands": hands, "sums": state.sums}


def _die_text(die: Die | None) -> str:
    return "a die, face down" if die is None else described(die)


def _hand_text(hand: Holding) -> str:
    shown = labels(filter(None, hand))
    return f"dice: {len(hand)}" + f" ({shown})" * bool(shown)
