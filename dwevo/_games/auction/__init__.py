"""Dwevo Duel Auctions: bid for the dice, then roll them all."""
