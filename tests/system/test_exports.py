"""The system as JSON, and its animation in a real browser."""

import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from command import GPSS, ROOT, gpss, gpss_json

BROWSER = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
# One comes every 10 and is served for 25, but from 42 to 50 the server is down.
CLOCKWORK = """* look: server:Joe caption=</script><b>Joe & "Co"
Come GENERATE 10
 SEIZE Joe
 ADVANCE 25
 RELEASE Joe
 TERMINATE
 GENERATE ,,42,1
 FUNAVAIL Joe
 ADVANCE 8
 FAVAIL Joe
 TERMINATE
 GENERATE 200
 TERMINATE 1
 START 1
"""
# Moves the slider as a user would, and writes down what is drawn. Then it plays.
PROBE = """<script>
const seen = {};
const look = () => Object.fromEntries([...document.querySelectorAll('#sitters g')].map(group => [group.dataset.key, {
  words: group.textContent, sitters: group.querySelectorAll('circle, rect').length,
  done: parseFloat(group.querySelector('[stroke-dasharray]')?.getAttribute('stroke-dasharray'))}]));
for (const time of [95, 45, 20, 10.1]) {
  slider.value = time;
  slider.dispatchEvent(new Event('input'));
  seen[time] = {stages: look(), travellers: travellers.childElementCount, clock: clockText.textContent};
}
play(true);
tick(1e9);
tick(1e9 + 100);
seen.played = Number(slider.value);
seen.size = document.querySelector('main svg').getBoundingClientRect().width;
play(false);
document.title = JSON.stringify(seen);
</script>"""


class Exports(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder, ignore_errors=True)

    def export(self, deck, what, name, *options):
        if isinstance(deck, str):
            (self.folder / "deck.gps").write_text(deck)
            deck = self.folder / "deck.gps"
        gpss("export", deck, "--what", what, "-o", self.folder / name, *options)
        return (self.folder / name).read_text()

    def reel(self, deck, *options):
        page = self.export(deck, "animation", "a.html", *options)
        return json.loads(re.search(r'<script id="data" type="application/json">(.*?)</script>', page).group(1))

    def test_counts_balance_and_agree_with_the_report(self):
        for deck in sorted((ROOT / "data/examples/models").glob("*.gps")):
            with self.subTest(deck.name):
                graph = json.loads(self.export(deck, "scheme", "s.json"))
                blocks = gpss_json("run", deck)["reports"][-1]["blocks"]
                for node in graph["nodes"]:
                    came = sum(route["count"] for route in graph["routes"] if route["to"] == node["id"])
                    went = sum(route["count"] for route in graph["routes"] if route["from"] == node["id"])
                    self.assertEqual(came + node["made"], went + node["ended"] + node["now"])
                    if node["kind"] == "source":
                        self.assertEqual(node["made"], blocks[node["blocks"][0] - 1]["entries"])
                self.assertEqual(sum(node["now"] for node in graph["nodes"]), sum(row["current"] for row in blocks))

    def test_names_and_a_line_without_a_queue(self):
        nodes = json.loads(self.export(CLOCKWORK, "scheme", "s.json", "--until", "99"))["nodes"]
        self.assertEqual([(node["kind"], node["name"], node["now"]) for node in nodes[:3]],
                         [("source", "COME", 0), ("queue", "JOE", 5), ("server", "JOE", 1)])

    def test_influences(self):
        graph = json.loads(self.export(CLOCKWORK, "scheme", "s.json"))
        self.assertEqual(graph["influences"], [{"from": 5, "to": 3, "kind": "stops", "block": 7}])

    def test_stretch(self):
        reel = self.reel(CLOCKWORK, "--from", "55", "--to", "120")
        self.assertEqual((reel["start"], reel["end"]), (55, 120))
        times = [frame[0] for frame in self.reel(CLOCKWORK + " CLEAR\n START 2\n")["frames"]]
        self.assertEqual(times, sorted(set(times)))
        self.assertEqual(times[-1], 200)
        for options in ["--from", "999"], ["--from", "soon"], ["--from", "9", "--until", "5"]:
            result = subprocess.run([GPSS, "export", self.folder / "deck.gps", "--what", "animation", "-o",
                                     self.folder / "none.html", *options], capture_output=True)
            self.assertEqual(result.returncode, 2)
            self.assertFalse((self.folder / "none.html").exists())

    def test_page_stands_alone(self):
        page = self.export(CLOCKWORK, "animation", "a.html", "--title", "<i>@DATA@")
        self.assertIn("<title>&lt;i&gt;@DATA@</title>", page)
        self.assertEqual(page.count("</script>"), 2)
        self.assertEqual(re.findall(r'(?:src|href)="(?!#|data:)', page), [])

    @unittest.skipUnless(BROWSER, "no browser is installed")
    def test_in_a_browser(self):
        page = self.folder / "probed.html"
        page.write_text(self.export(CLOCKWORK, "animation", "a.html").replace("</body>", PROBE + "</body>"))
        as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
        result = subprocess.run([BROWSER, "--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
                                 "--disable-background-networking", "--disable-component-update", "--disable-sync",
                                 f"--user-data-dir={self.folder / 'profile'}", *as_root, "--dump-dom", page.as_uri()],
                                capture_output=True, text=True, check=True)
        seen = json.loads(re.search(r"<title>(.*?)</title>", result.stdout).group(1))
        self.assertEqual(seen["95"]["stages"]["queue:Joe"], {"words": "5", "sitters": 5, "done": None})
        self.assertEqual(seen["45"]["stages"]["server:Joe"]["words"], "down")
        self.assertEqual(seen["20"]["stages"]["server:Joe"], {"words": "busy", "sitters": 1, "done": 0.4})
        self.assertEqual((seen["20"]["clock"], seen["10.1"]["travellers"]), ("20.0", 1))
        self.assertGreater(seen["played"], 10.1)
        self.assertGreater(seen["size"], 300)


if __name__ == "__main__":
    unittest.main()
