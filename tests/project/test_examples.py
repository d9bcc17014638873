"""Every example runs without a complaint, and shows what its description says to look for."""

import re
import tempfile
import unittest
from pathlib import Path

from command import ROOT, gpss_json

EXAMPLES = ROOT / "data/examples"


def path_of(number):
    return next(EXAMPLES.glob(f"models/{number:02}-*.gps"))


def figures(deck, *settings):
    """The last report, as figures(...)["queues"]["LINE"]["max"]."""
    report = gpss_json("run", deck, *(f"--set={setting}" for setting in settings))["reports"][-1]
    return {section: {row.get("name"): row for row in rows}
            for section, rows in report.items() if isinstance(rows, list)}


def run(number, *settings):
    return figures(path_of(number), *settings)


def watched(number, *settings):
    return list(run(number, *settings)["watches"].values())[-1]["value"]


class Examples(unittest.TestCase):
    def test_all_are_built_in_and_sound(self):
        listed = re.findall(r"<file>examples/(.*)</file>", (ROOT / "data/data.gresource.xml").read_text())
        self.assertEqual(sorted(listed), sorted(path.relative_to(EXAMPLES).as_posix() for path in EXAMPLES.glob("*/*")))
        for name in listed:
            with self.subTest(name):
                self.assertRegex((EXAMPLES / name).read_text(), r"\A\* .+\n(\* .+\n)+\n")
                result = gpss_json("run", EXAMPLES / name)
                self.assertTrue(result["reports"])
                if name.startswith("models"):
                    self.assertEqual(result["diagnostics"], [])

    def test_barber_shop(self):
        result = run(1)
        self.assertLess(result["facilities"]["JOE"]["average_time"], 18)
        self.assertGreater(result["queues"]["LINE"]["average_time"], 0)

    def test_one_server(self):
        self.assertAlmostEqual(watched(2), 16, delta=1.6)
        self.assertGreater(watched(2, "Service=4.5"), 2 * 16)

    def best(self, number):
        return [cell["factors"] for cell in gpss_json("experiment", path_of(number))["cells"] if cell["best"]]

    def test_bank(self):
        self.assertEqual(self.best(3), [{"TELLERS": 4}])

    def test_car_wash(self):
        lost = [watched(4, f"Spaces={spaces}") for spaces in (1, 3, 5)]
        self.assertGreater(lost[0] - lost[1], lost[1] - lost[2])
        self.assertGreater(lost[1], lost[2])

    def test_priority(self):
        self.assertLess(watched(5), 0.8 * watched(5, "Rank=0"))

    def test_inspection(self):
        self.assertAlmostEqual(run(6)["facilities"]["INSPECTOR"]["entries"], 1250, delta=40)

    def test_shortest_line(self):
        loads = [run(7)["facilities"][till]["utilization"] for till in "123"]
        self.assertEqual(loads, sorted(loads, reverse=True))

    def test_breakdowns(self):
        self.assertGreaterEqual(run(8)["queues"]["JOBS"]["max"], 6)

    def test_repair_crew(self):
        self.assertEqual(self.best(9), [{"CREW": 3}])

    def test_assembly(self):
        self.assertGreater(run(10)["tables"]["LEAD"]["mean"], 9)

    def test_traffic_light(self):
        self.assertLess(run(11)["queues"]["ROAD"]["max"], 20)
        self.assertGreater(run(11, "Go=20")["queues"]["ROAD"]["current"], 20)

    def test_inventory(self):
        self.assertGreater(watched(12), 0)
        self.assertEqual(watched(12, "Level=40"), 0)

    def test_shortest_first(self):
        deck = Path(self.enterContext(tempfile.TemporaryDirectory()), "fifo.gps")
        deck.write_text(path_of(13).read_text().replace("Sorted,P$Need", "Sorted,FIFO"))
        self.assertGreater(figures(deck)["queues"]["SPOOL"]["average_time"], 1.5 * watched(13))

    def test_drive_through(self):
        windows = run(14)["facilities"]
        self.assertGreater(windows["ORDER"]["utilization"], windows["PICKUP"]["utilization"])

    def test_job_shop(self):
        result = run(15)
        self.assertEqual(max("1234", key=lambda machine: result["queues"][machine]["average_content"]),
                         max("1234", key=lambda machine: result["facilities"][machine]["utilization"]))


if __name__ == "__main__":
    unittest.main()
