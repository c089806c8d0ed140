"""Exact odds: distributions, and the algorithms that count how dice can fall."""
