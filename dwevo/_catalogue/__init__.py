"""The catalogue: its format, and how it is loaded, built and checked."""
