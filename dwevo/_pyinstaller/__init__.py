"""The hook by which PyInstaller finds what it cannot see in our imports."""

import os


def get_hook_dirs() -> list[str]:
    """Return the folder of the hook. PyInstaller calls this through an entry point."""
    return [os.path.dirname(__file__)]
