"""The errors that we raise on purpose. Any other is a fault in dwevo."""


class BadInput(ValueError):
    """An argument or a file that cannot be used. The message names the cause.

    Examples
    --------
    >>> try:
    ...     dwevo.Die([1, 2, -3, 0, 0, 6])
    ... except dwevo.BadInput as error:
    ...     print(isinstance(error, ValueError))
    True
    """

    __module__ = "dwevo"


class CheckFailed(RuntimeError):
    """A result that disagrees with the check made on it."""
