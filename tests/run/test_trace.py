"""`gpss trace`, against the chain table of Schriber's barber shop."""

import csv
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
BARBER = HERE / "barber-shop.gps"
ROWS = json.loads(BARBER.with_suffix(".json").read_text())["rows"]


def trace(deck, *options, status=0):
    done = subprocess.run([os.environ["GPSS"], "trace", deck, *options], capture_output=True, text=True)
    assert done.returncode == status, done.stderr
    return done


def notation(chain):
    return " ".join("[" + ",".join(map(str, member)) + "]" for member in chain)


class Trace(unittest.TestCase):
    def test_json(self):
        self.assertEqual(json.loads(trace(BARBER, "--until", "44", "--format", "json").stdout)["rows"], ROWS)

    def test_csv(self):
        rows = csv.DictReader(trace(BARBER, "--until", "44", "--format", "csv").stdout.splitlines())
        self.assertEqual([(float(row["clock"]), row["phase"], row["cec"], row["fec"]) for row in rows],
                         [(row["clock"], row["phase"], notation(row["cec"]), notation(row["fec"])) for row in ROWS])

    def test_text(self):
        lines = trace(BARBER, "--until", "44").stdout.splitlines()[1:]
        self.assertEqual([line.split(": ")[1] for line in lines],
                         [notation(row[chain]) or "empty" for row in ROWS for chain in ("cec", "fec")])

    def test_delay_chain(self):
        deck = HERE.parents[1] / "data/examples/lessons/06-handover.gps"
        row = json.loads(trace(deck, "--until", "4", "--format", "json").stdout)["rows"][-1]
        self.assertEqual(row["cec"], [])
        self.assertEqual(row["others"], [{"chain": "delay", "owner": "JOE", "members": [[2, "ASAP", 2, 0, 3]]}])

    def test_failure_keeps_the_rows_so_far(self):
        with tempfile.TemporaryDirectory() as folder:
            deck = Path(folder, "wrong.gps")
            deck.write_text("GENERATE 5\nASSIGN 1,-1\nADVANCE P1\nTERMINATE 1\nSTART 1\n")
            done = trace(deck, "--format", "json", status=1)
        self.assertEqual(json.loads(done.stdout)["rows"][-1]["phase"], "before-scan")
        self.assertRegex(done.stderr, r"wrong.gps:3:\d+: error")


if __name__ == "__main__":
    unittest.main()
