"""The engine beside special-purpose C and SimPy, and how each feature's time grows when its job is ten times larger."""

import importlib.util
import json
import math
import os
import random
import re
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
DECKS = HERE.with_name("decks")
GPSS = os.environ["GPSS"]
PAIRS = 5
COMPARED = {"entries", "utilization", "average_time", "mean", "value"}
MM1_CUSTOMERS = 15_000_000
SIMPY_CUSTOMERS = 100_000


def cpu_seconds(*command):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(list(map(str, command)), check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def show(name, figure, unit, target=""):
    print(name, figure, unit, target, sep="\t")


def baseline_command(folder, deck):
    return [str(Path(folder, f"baseline-{deck.stem}")), re.search(r"START +(\d+)", deck.read_text())[1]]


def check_same_model(folder, deck):
    """A baseline that left out some of the model's work would be no yardstick."""
    run = subprocess.run([GPSS, "run", "--format=json", deck], check=True, capture_output=True)
    report = json.loads(run.stdout)["reports"][-1]
    for line in subprocess.check_output(baseline_command(folder, deck), text=True).splitlines():
        section, name, *fields = line.split()
        row = next(row for row in report[section] if row["name"] == name)
        for field, value in (field.split("=") for field in fields):
            if field in COMPARED and not math.isclose(row[field], float(value), rel_tol=0.05, abs_tol=0.01):
                sys.exit(f"{deck.stem}: {name} has {field} {row[field]}, and in the baseline {value}")


def compare_with_c(folder):
    """A baseline that the host has slowed flatters the median, so the least times are compared too."""
    ratios, least_ratios = [], []
    for deck in sorted(DECKS.glob("*.gps")):
        check_same_model(folder, deck)
        pairs = [(cpu_seconds(GPSS, "run", deck), cpu_seconds(*baseline_command(folder, deck))) for _ in range(PAIRS)]
        ratios.append(statistics.median(engine / baseline for engine, baseline in pairs))
        least_ratios.append(min(engine for engine, _ in pairs) / min(baseline for _, baseline in pairs))
        show(f"{deck.stem}, to special-purpose C", ratios[-1], "times", "<= 2")
        show(f"{deck.stem}, least over least", least_ratios[-1], "times")
    show("geometric mean of the medians", statistics.geometric_mean(ratios), "times", "<= 1.5")
    show("geometric mean, least over least", statistics.geometric_mean(least_ratios), "times")


def simpy_seconds(simpy):
    """The deck mm1, with its waits and service times recorded."""
    environment = simpy.Environment()
    server = simpy.Resource(environment)
    totals = [0.0, 0.0]

    def customer():
        arrived = environment.now
        with server.request() as request:
            yield request
            started = environment.now
            yield environment.timeout(random.expovariate(1 / 9))
        totals[0] += started - arrived
        totals[1] += environment.now - started

    def source():
        for _ in range(SIMPY_CUSTOMERS):
            yield environment.timeout(random.expovariate(1 / 10))
            environment.process(customer())

    start = time.process_time()
    environment.process(source())
    environment.run()
    return (time.process_time() - start) * MM1_CUSTOMERS / SIMPY_CUSTOMERS


def compare_with_simpy(folder):
    if importlib.util.find_spec("simpy"):
        simpy = importlib.import_module("simpy")
        in_c = cpu_seconds(*baseline_command(folder, DECKS / "mm1.gps"))
        show("mm1 in SimPy, to special-purpose C", simpy_seconds(simpy) / in_c, "times")


def show_growth(name, small, large):
    show(f"{name}, large", large * 1000, "ms")
    show(f"{name}, growth for ten times the job", large / small, "times", "<= 25")


def time_features():
    for deck in sorted((HERE / "features").glob("*.gps")):
        size = int(re.search(r"size\s+EQU\s+(\d+)", deck.read_text(), re.IGNORECASE)[1])
        show_growth(deck.stem, *(cpu_seconds(GPSS, "run", deck, "--set", f"Size={size * n}") for n in (1, 10)))


def time_checking():
    def seconds(stations):
        steps = "".join(f"SEIZE Desk_{n}\nADVANCE (Uniform(1,1,2))\nRELEASE Desk_{n}\n" for n in range(stations))
        with tempfile.NamedTemporaryFile("w", suffix=".gps") as deck:
            print(f"GENERATE 9\n{steps}TERMINATE 1\nSTART 1", file=deck, flush=True)
            return cpu_seconds(GPSS, "check", deck.name)

    show_growth("checking 6,000 and 60,000 blocks", seconds(2000), seconds(20000))


if __name__ == "__main__":
    if len(sys.argv) > 1:
        compare_with_c(sys.argv[1])
        compare_with_simpy(sys.argv[1])
    time_features()
    time_checking()
