"""The errors that we raise on purpose. Any other is a fault in dwevo."""

from dwevo._support.public import public


@public
class BadInput(ValueError):
    """An argument or a file that cannot be used. The message names the cause."""


class CheckFailed(RuntimeError):
    """A result that disagrees with the check made on it."""
