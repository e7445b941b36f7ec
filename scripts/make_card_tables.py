"""Write the table of heads-up match-ups that ships in the engine: python scripts/make_card_tables.py"""

from pathlib import Path

import numpy as np

from pokersheet_engine.cards import matchups


def main() -> None:
    path = Path(matchups.__file__).with_name(matchups.TABLE_FILE)
    np.savez_compressed(path, wins=matchups.compute_table())
    print(f"{path.name}: {path.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
