"""The Experiment page, used with the keyboard and the pointer."""

import re
import unittest

from gi.repository import GLib
from gui import WindowTest

BANK = """\
Tellers STORAGE 1
Service EQU 0.5
        GENERATE (Exponential(1,0,1))
        QUEUE Line
        ENTER Tellers
        DEPART Line
        ADVANCE (Exponential(2,0,Service))
        LEAVE Tellers
        TERMINATE 1
        START 2000
"""


def enter(app, name, text):
    """Types into the row that has just been given the focus."""
    app.find(name, role="text")
    app.type(text)
    app.key("Return")


def choose(app, action, words):
    app.activate(action)
    app.type(words)
    app.key("Return")


def run(app):
    app.activate("study.run")
    app.wait(lambda: app.is_enabled("study.run") and app.is_enabled("study.export"), "the results")


class PageTest(WindowTest):
    def open_page(self, deck):
        app = self.open_deck(deck)
        app.activate("win.page", "experiment")
        return app

    def test_sweep_with_a_following_factor(self):
        app = self.open_page(BANK)
        choose(app, "study.add-factor", "tellers")
        enter(app, "Values of Tellers", "1,2,4")
        app.find("Cells: 3. Runs: 30.")
        choose(app, "study.add-factor", "service")
        enter(app, "Values of Service", "0.9#Tellers")
        app.find("Cells: 3. Runs: 30.")
        choose(app, "study.add-measure", "mean length")
        app.find("Mean length of queue Line", role="text")
        choose(app, "study.add-measure", "type")
        enter(app, "Expression", "QA$Line+SA$Tellers")
        app.find("Cells: 3. Runs: 30.")
        run(app)
        app.find("7.674")  # The mean queue of M/M/2 at a load of 0.9.
        app.find("9.474")  # And the mean number in the system.
        app.activate("study.view", "anova")
        app.find("Analysis of variance: Mean length of queue Line")
        app.activate("study.export")
        app.choose_file(self.folder / "bank.csv")
        app.wait(lambda: "QA$Line,4,3.6," in (self.folder / "bank.csv").read_text()
                 if (self.folder / "bank.csv").exists() else None, "the export")
        app.click(app.find("Values of Tellers", role="text"))
        app.key("End")
        app.type(",8")  # With no Enter.
        app.key("ctrl+s")
        app.wait(lambda: "* experiment: vary Service=0.9#Tellers\n" in (self.folder / "model.gps").read_text())
        self.assertIn("vary Tellers=1,2,4,8\n", (self.folder / "model.gps").read_text())

    def test_a_long_table_gives_way_to_another(self):
        plan = ("vary Tellers=1..60", "vary Service=0.1,0.2,0.3", "measure QT$Line", "measure SR$Tellers",
                "replications 2")
        app = self.open_page("".join(f"* experiment: {line}\n" for line in plan) + BANK.replace("2000", "20"))
        run(app)
        app.find("60")
        app.activate("study.view", "anova")
        app.find("Analysis of variance: Mean wait in queue Line")
        self.assertIsNone(app.lookup("60"))
        app.activate("study.view", "runs")
        app.find("60")

    def test_designs_and_the_lab_report(self):
        app = self.open_page("* experiment: measure QT$Line\n* experiment: replications 2\n" + BANK)
        run(app)
        app.activate("study.keep")
        choose(app, "study.add-design", "change")
        line = app.find("Line 9: ADVANCE (Exponential(2,0,Service))", role="text")
        app.set_text("Name of the design", "Even", role="text")
        app.set_text(line, "ADVANCE Servise")
        app.press("Save", within=app.root[1])
        app.find(re.compile("Even, line 9: Servise has no value"))
        app.set_text(line, "ADVANCE Service")
        app.press("Save", within=app.root[1])
        app.find("Cells: 2. Runs: 4.")
        run(app)
        app.find("0.250")  # The mean wait of M/D/1 at a load of 0.5.
        app.activate("results.export", "document")
        app.press("Export…", within=app.wait(lambda: app.root.childCount > 1 and app.root[1]))
        app.choose_file(self.folder / "lab.html")
        app.wait((self.folder / "lab.html").exists, "the export")
        for text in ("Experiment 1: no factors", "Experiment 2: Design", "Even"):
            self.assertIn(text, (self.folder / "lab.html").read_text())

    def test_a_run_of_another_design_is_repeated(self):
        plan = "measure QT$Line", "replications 2", "warm-up 100", "design Even: Serve ADVANCE Service"
        app = self.open_page("".join(f"* experiment: {line}\n" for line in plan)
                             + BANK.replace("        ADVANCE", "Serve   ADVANCE"))
        run(app)
        app.activate("study.view", "runs")
        app.find("Click a run to watch it in the animator.")
        wait = app.wait(lambda: [node for node in app.nodes() if node.getRoleName() == "label"
                                 and re.fullmatch(r"0\.\d{3}", node.name)][3:])[0]
        figure = wait.name
        app.click(wait)
        app.wait(lambda: "Copy of Even" in app.title(), "the design's window")
        app.wait(lambda: "results" in app.groups(), "its pages")
        app.activate("run.to-end")
        app.find(figure, within=app.root[1])

    def test_operand_as_factor_and_cancel(self):
        app = self.open_deck(BANK.replace("START 2000", "START 2000000000"))
        app.activate("win.make-factor", GLib.Variant("(uu)", (3, 0)))
        enter(app, "Values of Gap", "2..1")
        app.find(re.compile("must rise"))
        app.key("ctrl+a")
        enter(app, "Values of Gap", "1,2")
        app.activate("study.run")
        app.activate("study.cancel")
        app.find(re.compile("stopped early. Runs made: 0 of 20"))


if __name__ == "__main__":
    unittest.main()
