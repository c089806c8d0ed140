"""Playing and learning any game that has the members of `Game` and `State`."""
