"""python -m scripts.making writes the ready-made sheets and models in docs/make again."""

from pathlib import Path

import dwevo

FOLDER = Path(__file__).resolve().parents[1] / "docs" / "make"

if __name__ == "__main__":
    for language, suffix in (("en", ""), ("ja", "-ja")):
        dwevo.write_nets(FOLDER / f"nets{suffix}.pdf", paper="both", language=language, force=True)
        dwevo.write_nets(
            FOLDER / f"stickers{suffix}.pdf",
            stickers=True,
            paper="both",
            language=language,
            force=True,
        )
        dwevo.write_key(FOLDER / f"key{suffix}.pdf", paper="both", language=language, force=True)
    dwevo.write_models(FOLDER / "set.3mf", force=True)
