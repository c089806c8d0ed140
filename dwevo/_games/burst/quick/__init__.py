"""The quick solver: a smaller model of the turn, and the same policy iteration in one kernel."""
