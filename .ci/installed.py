"""Install pokersheet from a built wheel and from a git URL, and do the main job outside the checkout."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SHEET = "Data;Ore;Risultato\n14/03/2025;2,5;1.250,50 €\n15/03/2025;3;-200,00 €\n"


def python(*arguments: str | Path, **options: object) -> str:
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8", **options).stdout


def main_job(package: str | Path, folder: Path) -> None:
    """The dependencies are this environment's; pokersheet itself is the fresh copy."""
    library = folder / "library"
    python("-m", "pip", "install", "-qq", "--no-deps", "--target", library, package)
    (folder / "sessioni.csv").write_text(SHEET, encoding="utf-8")
    there = {"cwd": folder, "env": os.environ | {"PYTHONPATH": str(library), "POKERSHEET_HOME": str(folder)}}
    origin = python("-X", "utf8", "-c", "import pokersheet_engine as e; print(e.__file__)", **there)
    assert Path(origin.strip()).is_relative_to(library), origin
    (rate,) = json.loads(python("-m", "pokersheet", "report", "sessioni.csv", "--json", **there))["rates"]
    assert (rate["net"], rate["size"]) == (1050.5, 5.5), rate
    # Each of these needs a data file that the package must carry.
    for command in (
        "calc PK_EQUITY AA KK",
        "calculators",
        "settings init",
        "addin build --host excel -o a.xlam",
    ):
        python("-m", "pokersheet", *command.split(), **there)


with tempfile.TemporaryDirectory(prefix="la mia città ") as name:
    scratch = Path(name).resolve()
    python("-m", "pip", "wheel", "-qq", "--no-deps", "--wheel-dir", scratch, ROOT)
    main_job(next(scratch.glob("*.whl")), scratch / "wheel")
    main_job(f"git+{ROOT.as_uri()}", scratch / "git")
print("Installed from a wheel and from a git URL, and the main job runs.")
