"""Plumbing that knows nothing about dice."""
