"""Many games at once, in numba."""
