"""Run the benchmarks beside their peers and print Markdown tables: `run.py [NAME...]`."""

import importlib
import sys
from pathlib import Path

SUPPORT = {"harness", "run"}
VERDICTS = {True: "met", False: "**missed**", None: ""}


def main(names: list[str]) -> None:
    modules = sorted(path.stem for path in Path(__file__).parent.glob("[!_]*.py"))
    for name in names or [module for module in modules if module not in SUPPORT]:
        print(f"\n### {name}\n\n| Work | Measured | Peer | Ratio | Target | |\n|---|---|---|---|---|---|")
        for *cells, met in importlib.import_module(name).run():
            print("| " + " | ".join([*cells, VERDICTS[met]]) + " |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
