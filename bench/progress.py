#!/usr/bin/python3
"""Measures how good the estimate of the share done is, on a solve that finishes.

    bench/progress.py GAME POSITION [FLAG...]    such as sprouts 53 --threads 1

It prints a row with the mean and the largest difference, in points, between the estimate and the
share of the run's nodes that had been searched.
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from statistics import mean


def main(start: list[str]) -> None:
    pencil = os.environ.get("PENCIL", str(Path(__file__).parent.parent / "build/pencil"))
    command = [pencil, "solve", *start, "--json", "--quiet", "--progress", "-"]
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    *records, result = map(json.loads, output.splitlines())
    errors = [
        100 * abs(record["estimated_share_done"] - record["nodes"] / result["nodes"])
        for record in records
        if record["estimated_share_done"] is not None
    ]
    if not errors:
        sys.exit("the solve gave no estimate")
    print(f"| `{' '.join(start)}` | {len(errors)} | {mean(errors):.0f} | {max(errors):.0f} |")


if __name__ == "__main__":
    main(sys.argv[1:])
