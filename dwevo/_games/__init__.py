"""The two games: rules, strategies, simulation and solutions."""
