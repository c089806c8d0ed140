"""The auction on the screen."""

import re
from dataclasses import dataclass
from typing import Any

from dwevo._cli.console import described, labels, spaced
from dwevo._games.auction.rules import Auction, AuctionState, Holding, random_faces
from dwevo._games.log import Move, die_key
from dwevo._notation.dice_lists import drawn_die, parse_numbers
from dwevo._pieces.die import Die
from dwevo._support.errors import BadInput
from dwevo._support.randomness import Seed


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
        in_bag = state.dice_left - 1 if state.stage == "bid" else state.dice_left
        if in_bag:
            lines.append(f"In the bag: {in_bag if self.game.face_down else labels(state.bag)}")
        if state.stage == "bid":
            standing = f"the bid is {state.price}" if state.price else "no bid yet"
            lines.append(f"On offer: {_die_text(state.lot)}; {standing}")
        return lines

    def choice_prompt(self, state: AuctionState, table: bool) -> str:
        least = (state.price or 0) + 1
        most = state.chips[state.player]
        bids = f"{least} to {most}" if most > least else str(least)
        way_out = "[d]rop" if state.price else "0 to give it away"
        return f"{self.names[state.player]}: bid {bids}, or {way_out}"

    def choice_typed(self, state: AuctionState, line: str) -> int | str:
        if line in ("d", "drop"):
            return "drop"
        if bid := re.fullmatch(r"(?:bid\s*)?([0-9]{1,9})", line):
            return int(bid[1])
        raise BadInput("type a whole number of chips, d to drop out, or ? for the rules")

    def as_move(self, action: int | str) -> Move:
        return ["drop"] if action == "drop" else ["bid", action]

    def dice_prompt(self, state: AuctionState) -> str | None:
        if state.stage == "showdown":
            return "Each hand's faces in the order above, with / between the hands"
        if self.game.face_down:
            return None
        return f"{self.names[state.player]} draws: which die (letter or numbers)"

    def awaits_name(self, state: AuctionState) -> bool:
        return state.stage == "draw"

    def dice_typed(self, state: AuctionState, line: str) -> Move:
        if state.stage == "draw":
            return ["draw", die_key(drawn_die(line, state.bag, self.game.bag), self.game)]
        hands = re.split("[/／]", line)
        if len(hands) != 2:
            raise BadInput("type both hands' faces, such as 1 0 3 / 2 0")
        return ["showdown", *(parse_numbers(faces, "a hand") for faces in hands)]

    def dice_by_chance(self, state: AuctionState, rng: Seed) -> Move:
        if state.stage == "showdown":
            return ["showdown", *random_faces(state, rng)]
        lot = state.play(rng=rng).lot
        return ["draw"] if lot is None else ["draw", die_key(lot, self.game)]

    def narration(self, before: AuctionState, move: Move, after: AuctionState) -> str:
        player = self.names[before.player]
        verb, *arguments = move
        if verb == "draw":
            return f"{player} draws {_die_text(after.lot)}."
        if verb == "showdown":
            return "\n".join(
                f"{name} rolls {sum(faces)} with {len(faces)} dice: {spaced(faces)}"
                for name, faces in zip(self.names, arguments, strict=True)
            )

        bid = arguments[0] if verb == "bid" else None
        sentences = [f"{player} drops out." if bid is None else f"{player} bids {bid}."]
        if after.stage != "bid":
            buyer = before.player if bid else 1 - before.player
            price = before.chips[buyer] - after.chips[buyer]
            sentences.append(f"{self.names[buyer]} gets it for {price}.")
            if after.chips[buyer] == 0 and before.dice_left > 1:
                heir = self.names[1 - buyer]
                sentences.append(f"That was their last chip: {heir} gets the rest.")
        return " ".join(sentences)

    def result(self, state: AuctionState) -> dict[str, Any]:
        hands = [[die and die.name for die in hand] for hand in state.hands]
        return {"chips": state.chips, "hands": hands, "sums": state.sums}


def _die_text(die: Die | None) -> str:
    return "a die, face down" if die is None else described(die)


def _hand_text(hand: Holding) -> str:
    shown = labels(filter(None, hand))
    return f"dice: {len(hand)} ({shown})" if shown else f"dice: {len(hand)}"
