"""The decks in cases/ give the figures that were derived for them on paper."""

import json
import unittest
from pathlib import Path

from command import gpss_json

LAST_PRINTED_DIGIT = 0.0011


class Cases(unittest.TestCase):
    def check_row(self, rows, wanted, key):
        (row,) = (row for row in rows if row[key] == wanted[key])
        for field, value in wanted.items():
            if isinstance(value, str):
                self.assertEqual(row[field], value)
            else:
                self.assertAlmostEqual(row[field], value, delta=LAST_PRINTED_DIGIT, msg=f"{wanted[key]} {field}")

    def check_case(self, deck):
        report = gpss_json("run", deck)["reports"][-1]
        for section, wanted in json.loads(deck.with_suffix(".json").read_text()).items():
            if isinstance(wanted, list):
                for row in wanted:
                    self.check_row(report[section], row, "loc" if section == "blocks" else "name")
            else:
                self.assertAlmostEqual(report[section], wanted, delta=LAST_PRINTED_DIGIT)

    def test_cases(self):
        decks = sorted(Path(__file__).with_name("cases").glob("*.gps"))
        self.assertTrue(decks)
        for deck in decks:
            with self.subTest(deck.stem):
                self.check_case(deck)


if __name__ == "__main__":
    unittest.main()
