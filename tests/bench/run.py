#!/usr/bin/python3
"""Usage: run.py BUILD [AREA...]

Runs the benchmarks one at a time and prints each figure beside its target. A benchmark prints one line for each
figure, with tabs between name, figure, unit and target. The target is `<= N`, `>= N` or empty.
"""

import json
import subprocess
import sys
from pathlib import Path


def meets(figure: float, target: str) -> bool:
    if not target:
        return True
    relation, bound = target.split()
    return figure <= float(bound) if relation == "<=" else figure >= float(bound)


def main(build: str, *areas: str) -> int:
    log = Path(build, "meson-logs", "bench.json")
    log.unlink(missing_ok=True)
    suites = [f"--suite={area}" for area in areas]
    options = ["--benchmark", "--logbase=bench", "--print-errorlogs", "--timeout-multiplier=0"]
    good = subprocess.run(["meson", "test", "-C", build, *options, *suites]).returncode == 0
    for result in map(json.loads, log.read_text().splitlines() if log.exists() else []):
        for row in (line.split("\t") for line in result["stdout"].splitlines() if line.count("\t") == 3):
            name, figure, unit, target = row
            met = meets(float(figure), target)
            good = good and met
            print(f"{name:<64} {float(figure):>12.4g} {unit:<10} {target:<12} {'' if met else 'MISSED'}".rstrip())
    return 0 if good else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
