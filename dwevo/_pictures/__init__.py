"""Things to print and to look at."""
