"""A decimal comma and the Turkish dotless i change no figure."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from command import LOCALES, ROOT, gpss, gpss_json, locale_environment

EXAMPLES = ["03-bank", "06-inspection", "12-inventory", "14-drive-through", "15-job-shop"]
# The messages stay in English, so that whole outputs can be compared.
ENGLISH = {"LANGUAGE": "en"}


class Locales(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def assert_same(self, *arguments):
        def output(environment):
            return re.sub(r".*\d\d:\d\d:\d\d.*", "", gpss(*arguments, environment=environment))

        expected = output({"LC_ALL": "C"})
        self.assertRegex(expected, r"\d\.\d")
        for name in LOCALES:
            with self.subTest(name, arguments=arguments):
                self.assertEqual(output({**locale_environment(name), **ENGLISH}), expected)

    def test_the_locales_are_in_force(self):
        for name in LOCALES:
            point = subprocess.check_output(["locale", "decimal_point"], env={**os.environ, **locale_environment(name)})
            self.assertEqual(point, b",\n")

    def test_chains_in_russian(self):
        deck, russian = self.folder / "deck.gps", {**locale_environment("ru_RU"), "LANGUAGE": "ru"}
        for dialect, gap, form, member in [("world", 2.5, "text", "[1;2,5;НЕТ;0;1]"),
                                           ("world", 2.5, "csv", "[1,2.5,NONE,0,1]"),
                                           ("classic", 2, "text", "[1,2,НЕТ,0,1]")]:
            deck.write_text(f"* dialect: {dialect}\n GENERATE {gap}\n TERMINATE 1\n START 1\n")
            self.assertIn(member, gpss("trace", deck, "--format", form, environment=russian))

    def test_runs(self):
        for example in EXAMPLES:
            original = ROOT / f"data/examples/models/{example}.gps"
            deck = self.folder / original.name
            deck.write_text(original.read_text().lower())
            self.assertEqual(gpss_json("run", deck)["reports"][0]["end_time"],
                             gpss_json("run", original)["reports"][0]["end_time"])
            for form in "text", "json", "csv":
                self.assert_same("run", deck, "--format", form)

    def test_numbers_in_messages(self):
        deck = self.folder / "spread.gps"
        deck.write_text(" GENERATE 0.5,1.5\n TERMINATE 1\n START 1\n")
        self.assert_same("check", deck, "--format", "json")

    def test_options_traces_and_experiments(self):
        deck = ROOT / "data/examples/models/11-traffic-light.gps"
        self.assert_same("run", deck, "--set", "go=37.5", "--until", "900.5", "--format", "json")
        self.assert_same("trace", deck, "--until", "20.5", "--format", "csv")
        self.assert_same("experiment", deck, "--vary", "go=35.5..36.5:0.5", "--format", "csv")


if __name__ == "__main__":
    unittest.main()
