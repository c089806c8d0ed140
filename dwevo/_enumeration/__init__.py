"""Counting and listing the dice of any solid and sum."""
