"""Run a dwevo command, or the tests, in an environment that this script makes in .venv.

python scripts/run.py build               any dwevo command
python scripts/run.py test                the tests; further arguments go to pytest
python scripts/run.py regenerate [FILE]   all that shows a letter, after a list has corrected them
"""

import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
EXTRAS = {
    "test": "test",
    "regenerate": "regenerate",
    "nets": "plot",
    "plot": "plot",
    "key": "plot",
    "puzzle": "plot",
    "models": "model",
}


def install(extra: str) -> None:
    """Install the project with one extra, unless that was done for this very pyproject.toml."""
    recipe = f"{ROOT}\n".encode() + (ROOT / "pyproject.toml").read_bytes()
    receipt = ENVIRONMENT / f"installed-{extra}"
    if PYTHON.exists() and receipt.exists() and receipt.read_bytes() == recipe:
        return
    print(f"Setting up {ENVIRONMENT}; this takes a minute, once.", file=sys.stderr)
    if not any(ENVIRONMENT.glob("installed-*")) or not PYTHON.exists():
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "--editable", f".[{extra}]"], cwd=ROOT, stdout=sys.stderr, check=True)
    receipt.write_bytes(recipe)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this script is what an old Python meets first.
        sys.exit("dwevo needs Python 3.11 or newer")
    command, *rest = arguments or ["--help"]
    try:
        install(EXTRAS.get(command, "xlsx"))
    except subprocess.CalledProcessError:
        sys.exit(f"could not set up {ENVIRONMENT}; the messages above say why")
    except KeyboardInterrupt:
        return 130
    signal.signal(signal.SIGINT, lambda *_: None)  # The command answers Ctrl-C itself.
    if command == "test":
        return subprocess.call([str(PYTHON), "-m", "pytest", *rest], cwd=ROOT)
    if command == "regenerate":  # It runs in the caller's folder, from which FILE is meant.
        script = [str(PYTHON), "-P", "-m", "scripts.regenerate", *rest]
        return subprocess.call(script, env=os.environ | {"PYTHONPATH": str(ROOT)})
    return subprocess.call([str(PYTHON), "-m", "dwevo", command, *rest])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
