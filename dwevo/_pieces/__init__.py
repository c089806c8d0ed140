"""The values that everything else handles: distributions, dice and bags."""
