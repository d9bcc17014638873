"""Runs models in the real window."""

import json
import re
import unittest
from pathlib import Path

import pyatspi
from command import ROOT
from gi.repository import GLib
from gui import WindowTest

HERE = Path(__file__).resolve().parent
BARBER = (HERE / "barber-shop.gps").read_text()
ROWS = json.loads((HERE / "barber-shop.json").read_text())["rows"]
ENDLESS = "GENERATE 2,1\nSEIZE Joe\nADVANCE 1,1\nRELEASE Joe\nTERMINATE\nGENERATE 1E15\nTERMINATE 1\nSTART 1\n"


def notation(chain):
    return " ".join("[" + ",".join(map(str, member)) + "]" for member in chain) or "empty"


def says(app, pattern):
    """Waits for a label to match. Searching the window is slow, so labels that have matched before are asked first."""
    expression = re.compile(pattern)
    if not any(expression.search(label.name) for label in app.speakers):
        app.speakers.append(app.find(expression, "label"))


def enter(app, name, text):
    entry = app.find(name, "text")
    app.click(entry)
    app.set_text(entry, text)
    app.key("Return")


def choose(app, name, place):
    app.click(name)
    app.key("Home", *["Down"] * place, "Return")


def await_clock(app, clock):
    says(app, f"^Clock {clock}$")


def await_chains(app, chains, row):
    expected = f"CEC: {notation(row['cec'])}\nFEC: {notation(row['fec'])}\n"
    app.wait(lambda: chains.description == expected, expected)


class Running(WindowTest):
    def open_model(self, text):
        app = self.open_deck(text)
        app.activate("win.show-palette")  # Its many widgets slow every search.
        app.speakers = []
        return app

    def test_a_long_chain_is_written_as_it_comes_into_sight(self):
        app = self.open_model("GENERATE ,,,12\nADVANCE XN1\nTERMINATE 1\nSTART 12\n")
        app.activate("run.to-time", GLib.Variant("d", 1))
        app.activate("win.tab", "chain-table")
        app.find(" ".join(f"[{number},{number},2,0,3]" for number in range(2, 13)), within=app.find("Chain states"))

    def test_barber_shop(self):
        app = self.open_model(BARBER)
        app.activate("run.step", "phase")
        chains = app.wait(lambda: next((node for node in app.nodes() if "CEC: " in node.description), None))
        for row in ROWS[1:-1]:
            await_chains(app, chains, row)
            app.activate("run.step", "phase")
        await_chains(app, chains, ROWS[-1])

        app.activate("win.tab", "chain-table")
        cells = [notation(row[chain]) for row in ROWS for chain in ("cec", "fec")]
        table = app.find("Chain states")
        app.wait(lambda: [name for name in app.names(table) if re.match(r"\[|empty$", name)] == cells, "ten rows")
        app.activate("run.export-table")
        app.choose_file(self.folder / "table.csv")
        app.wait((self.folder / "table.csv").exists)
        self.assertIn(notation(ROWS[-1]["fec"]), (self.folder / "table.csv").read_text())

        app.activate("win.tab", "chains")
        app.key("ctrl+F7")
        await_chains(app, chains, ROWS[8])
        says(app, "Transaction 4 goes before 3: same time and priority, scheduled earlier")
        app.key("shift+F8")
        says(app, "refused transaction 4. JOE is busy with transaction 3")
        app.click("Step")
        says(app, r"^Transaction 3 released JOE\.$")
        app.click("Step")
        says(app, r"^RELEASE \(block 6\) set the flag")
        app.click("Step Back")
        app.click("Step Back")
        says(app, "refused transaction 4")

        app.click(chains, (65, 28))
        says(app, r"It waits to enter SEIZE \(block 3\), which refused it")
        says(app, "44:\t1\xa0GENERATE → 2\xa0QUEUE")

        app.activate("win.tab", "journal")
        app.set_text("Filter by block", "6", "text")
        journal = app.find("Journal entries")
        told = app.wait(lambda: len(names := [name for name in app.names(journal) if "." in name]) == 1 and names)
        self.assertIn("Transaction 1 released JOE", told[0])

        app.activate("run.step", "clock")
        await_clock(app, 58)
        app.click("Go to Time")
        app.find("Clock time")
        app.type("30")
        app.key("Return")
        await_clock(app, 27)
        slider = app.find("Moment of the run")
        app.wait(lambda: (slider.queryValue().currentValue, slider.queryValue().maximumValue) == (27, 58))
        width = slider.queryComponent().getExtents(1).width
        app.click(slider, (round(width * 38 / 58), 17))
        await_clock(app, 32)
        app.key("Right")
        await_clock(app, 44)
        app.drag(slider, app.point(slider, (-20, 17)))
        await_clock(app, 0)

        app.activate("run.export-frames")
        app.wait(lambda: app.title() == "Export Animation Frames")
        app.press("Export…", within=app.root[1])
        app.wait(lambda: app.title().startswith("Choose Where"))
        (self.folder / "frames").mkdir()
        app.choose_file(self.folder)
        app.wait((self.folder / "frames-2/00041.png").exists)
        app.wait(lambda: app.root.childCount == 1 and "model.gps" in app.title())

        app.click("Run to End")
        app.wait(lambda: app.state("win.page") == "results")

    def test_a_lecture(self):
        app = self.open_model((ROOT / "data/examples/lessons/02-restart-after-release.gps").read_text())
        app.activate("win.tab", "practice")
        app.press("Begin")
        check = app.find("Check", "push button")
        self.assertFalse(check.getState().contains(pyatspi.STATE_SENSITIVE))
        choose(app, "Transaction that moves", 1)
        choose(app, "Block where it ends up", 2)
        app.press(check)
        says(app, r"does not end up in QUEUE \(block 2\).*once more")
        choose(app, "Block where it ends up", 5)
        app.press(check)
        says(app, r"Right: transaction 1 moves, and ends up in ADVANCE")
        await_clock(app, 0)
        app.press("Make the Move")
        await_clock(app, 2)

        app.activate("run.worksheets")
        app.wait(lambda: app.title() == "Chain Table Worksheets")
        app.set_text("Students’ names", "Ann\nBob\n")
        app.press("Export…", within=app.root[1])
        app.wait(lambda: app.title() != "Chain Table Worksheets" and "model.gps" not in app.title())
        app.choose_file(self.folder / "sheets.md")
        app.wait((self.folder / "sheets.md").exists)
        self.assertEqual(re.findall(r"(\w+),? (?:to )?sheet (\d): (\w+)", (self.folder / "sheets.md").read_text()),
                         [(kind, *sheet) for kind in ("table", "Key") for sheet in (("1", "Ann"), ("2", "Bob"))])

        app.activate("win.tab", "chains")
        app.activate("run.to-time", GLib.Variant("d", 11))
        app.press(re.compile("^Present"))
        app.wait(lambda: app.title() == "Presentation")
        app.key("Next", "Next")
        says(app, "The scan looks at transaction 2")
        app.press("Next Lesson")
        says(app, "The urgent job comes at 9")
        app.key("Escape")
        app.wait(lambda: app.title() != "Presentation")
        await_clock(app, 12)

    def test_breakpoints_watches_and_commands(self):
        app = self.open_model(BARBER)
        app.activate("win.tab", "watch")
        enter(app, "New breakpoint", "6")
        app.activate("run.to-end")
        says(app, r"Breakpoint: RELEASE \(block 6\)")
        await_clock(app, 32)

        enter(app, "New watched value", "AC1*100+Q$LINE")
        app.find("3201", within="Watched values")
        self.assertIsNone(app.lookup(re.compile("out of date")))
        enter(app, "Command", "SHOW AC1+1000")
        app.wait(lambda: "1032" in app.text("Replies to commands"))

        app.press("Remove Breakpoint")
        app.activate("win.tab", "transaction")
        enter(app, "Transaction number", "4")
        app.activate("run.break-at-transaction")
        app.activate("run.speed", GLib.Variant("d", 0.6))
        app.click("Run")
        says(app, "Breakpoint: Transaction 4")
        await_clock(app, 44)

        app.activate("run.clear-breakpoints")
        app.activate("win.tab", "deck")
        app.click(app.find("Deck", "text"))
        app.key("ctrl+End", "Up", "Up", "Up")
        app.activate("run.to-block")
        await_clock(app, 480)
        app.click("Restart")
        await_clock(app, 0)

    def test_editing_and_closing_in_mid_run(self):
        app = self.open_model(ENDLESS)
        app.click("Run to End")
        app.click("Pause")
        app.find("Run")
        self.assertIsNone(app.lookup("Clock 0"))
        app.activate("run.to-end")

        app.activate("win.tab", "deck")
        app.click(app.find("Deck", "text"))
        app.key("ctrl+End")
        app.type("RESET")
        says(app, "this run is out of date")
        app.activate("run.restart")
        await_clock(app, 0)

        app.activate("win.save")
        app.wait(lambda: "RESET" in (self.folder / "model.gps").read_text())
        app.activate("run.to-end")
        app.find("Pause")
        app.key("ctrl+q")
        self.assertEqual(app.process.wait(30), 0)

    def test_long_journal(self):
        app = self.open_model("GENERATE 1\nTERMINATE 1\nSTART 1000\n")
        app.activate("run.to-time", GLib.Variant("d", 999))
        app.activate("win.tab", "journal")
        journal = app.find("Journal entries").parent.parent.parent
        app.click(app.find(re.compile("Only the latest steps"), within=journal))
        await_clock(app, 500)
        app.set_text("Filter by transaction", "207", "text")
        app.activate("run.export-journal")
        app.choose_file(self.folder / "journal.csv")
        app.wait((self.folder / "journal.csv").exists)
        self.assertEqual(len((self.folder / "journal.csv").read_text().splitlines()), 5)

        app.activate("run.to-time", GLib.Variant("d", 999))
        await_clock(app, 999)
        for _ in range(3):
            app.activate("run.step", "phase")
        says(app, "^Finished$")
        self.assertEqual(app.state("win.page"), "model")

    def test_questions(self):
        self.write("out.txt", "old\n")
        app = self.open_model('GENERATE 10\nOPEN ("out.txt"),1\nWRITE 42,1\nCLOSE 1,1\nTERMINATE 1\n')
        app.activate("run.to-end")
        says(app, "The deck has no START")
        app.type("3")
        app.key("Return")
        says(app, "overwrite the file “out.txt”")
        self.assertEqual((self.folder / "out.txt").read_text(), "old\n")
        app.press("Overwrite")
        app.wait(lambda: app.state("win.page") == "results")
        self.assertIn("42", (self.folder / "out.txt").read_text())
        app.activate("win.page", "model")
        await_clock(app, 30)


if __name__ == "__main__":
    unittest.main()
