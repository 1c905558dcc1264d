"""Writes pictures of pupils' sheets, each with a label beside it: python -m benchmarks.pupils OUT"""

import argparse
import json
from pathlib import Path

from benchmarks.pupils.sheets import random_sheet


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--count", type=int, default=200)
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    for number in range(args.count):
        sheet = random_sheet(args.seed, number)
        (args.out / f"{number:03}{sheet.suffix}").write_bytes(sheet.picture)
        (args.out / f"{number:03}.json").write_text(json.dumps(sheet.label))


if __name__ == "__main__":
    main()
