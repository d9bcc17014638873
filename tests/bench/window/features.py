"""Usage: features.py STALLS [PART...]

Uses each feature in the real window, on a small input and on a large one. It prints the longest turn of the main loop,
and the processor time of all threads until the program is idle again. STALLS is the library made from stalls.c.
"""

import contextlib
import os
import random
import re
import sys
import tempfile
import time
from pathlib import Path

import gui
from command import ROOT

LONGEST_STALL_MS = 100
STATION = """\
* Station {0}
        TEST L    Q$Line{0},5,Past{0}
        QUEUE     Line{0}
        SEIZE     Desk{0}
        DEPART    Line{0}
        ADVANCE   (Exponential(1,0,Work))
        RELEASE   Desk{0}
        SAVEVALUE Done{0}+,1
Past{0} ADVANCE   1
"""
PLAN = """\
* experiment: vary Gap=10..{last}
* experiment: vary Work=1..{works}
* experiment: measure QT$Line1
* experiment: measure FR$Desk1
* experiment: require QT$Line1 <= 5
* experiment: maximize Work
* experiment: replications 5
"""
MATRIX = """\
Cells   MATRIX    ,2000,2000
        INITIAL   Cells,7
        GENERATE  1
        TERMINATE 1
        START     1
"""


def write_line(stations, gap=10):
    """A deck of eight blocks to a station."""
    return (f"Gap     EQU       {gap}\nWork    EQU       8\n        GENERATE  (Exponential(1,0,Gap))\n"
            + "".join(STATION.format(number + 1) for number in range(stations))
            + "        TERMINATE 1\n        START     200\n")


class Session(gui.App):
    def __init__(self, folder, subject, deck):
        self.subject = subject
        (folder / "model.gps").write_text(deck)
        (folder / "stalls").touch()
        self.stalls = (folder / "stalls").open()
        super().__init__("model.gps", cwd=folder, environment={
            "LD_PRELOAD": f"{Path(sys.argv[1]).resolve()} {gui.LIBRARIES / self.LIBRARY}",
            "GUI_STALLS": self.stalls.name, "XDG_STATE_HOME": str(folder / "state")})
        self.wait(lambda: "outline" in self.groups(), "every page to be built")
        # The first turn loads the libraries and starts GTK, with no window yet. start.py sets that beside an empty one.
        print(f"{subject}: Starting, before there is a window\t{self.stalls.readline().strip()}\tms\t")
        self.report("Opening", 0)

    def read_milliseconds(self):
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().split()
        return 1000 * (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")

    def report(self, feature, before):
        """Waits until no thread has anything to do."""
        now, deadline = None, time.monotonic() + gui.PATIENCE
        while now != (now := self.read_milliseconds()):
            assert time.monotonic() < deadline, f"the program is never idle after {feature}"
            self.settle()
            time.sleep(0.4)
        longest = max(map(int, self.stalls.read().split()), default=0)
        print(f"{self.subject}: {feature}, longest stall\t{longest}\tms\t<= {LONGEST_STALL_MS}")
        print(f"{self.subject}: {feature}, in all\t{now - before}\tms\t", flush=True)

    @contextlib.contextmanager
    def timing(self, feature):
        self.stalls.read()
        before = self.read_milliseconds()
        yield
        self.report(feature, before)

    def time(self, feature, action, parameter=None):
        with self.timing(feature):
            self.activate(action, parameter)


def use_model(folder, subject, deck):
    with Session(folder, subject, deck) as app:
        app.time("List of blocks", "win.tab", "blocks")
        app.time("Entities", "win.tab", "entities")
        app.time("Fit", "edit.zoom-fit")
        app.time("Symbols", "edit.zoom-reset")
        with app.timing("Typing"):
            app.key("ctrl+2", "ctrl+End", "asterisk")
        app.time("Going to a time", "run.to-time", gui.GLib.Variant("d", 1))
        with app.timing("Steps"):
            app.key("F8", "F8", "F8")
        app.time("Going to a later time", "run.to-time", gui.GLib.Variant("d", 400))
        for tab in "journal", "chain-table", "practice", "watch", "chains":
            app.time(f"The tab {tab}", "win.tab", tab)
        with app.timing("The System view"):
            app.click(app.find("System"))
        app.time("Run to End", "run.to-end")
        for view in "charts", "scheme", "text", "compare":
            app.time(f"The results' {view}", "results.view", view)
        app.time("Document", "win.page", "document")
        app.time("A coursework", "outline.pattern", "coursework")


def models(folder):
    for subject, deck in ("10 blocks", write_line(1)), ("2,000 blocks", write_line(250)):
        use_model(Path(tempfile.mkdtemp(dir=folder)), subject, deck)


def crowd(folder):
    deck = (ROOT / "tests/bench/decks/crowd.gps").read_text()
    # A longer run, so that there is time to pause it.
    with Session(folder, "crowd", deck.replace("GENERATE  5000", "GENERATE  30000")) as app:
        with app.timing("Pause"):
            app.activate("run.to-end")
            time.sleep(1)
            app.activate("run.pause")
        for tab in "journal", "chain-table":
            app.time(f"The tab {tab}", "win.tab", tab)
        app.time("Run to End", "run.to-end")


def overload(folder):
    """Every chain is longer than the chain table shows."""
    line = " GENERATE 1\n ADVANCE 9,9\n SEIZE Desk{0}\n ADVANCE 50\n RELEASE Desk{0}\n TERMINATE 1\n"
    with Session(folder, "8 long lines", "".join(map(line.format, range(8))) + " START 800\n") as app:
        app.time("Going to a time", "run.to-time", gui.GLib.Variant("d", 300))
        for index, tab in enumerate(["journal", "chain-table"]):
            app.time(f"The tab {tab}", "win.tab", tab)
            app.time(f"Going to a time in {tab}", "run.to-time", gui.GLib.Variant("d", 200 - 100 * index))
            with app.timing(f"Running in {tab}"):
                app.activate("run.run")
                time.sleep(1)
                app.activate("run.pause")


def matrix(folder):
    with Session(folder, "2000 by 2000", MATRIX) as app:
        app.time("Run to End", "run.to-end")
        for view in "text", "charts", "compare":
            app.time(f"The results' {view}", "results.view", view)


def experiments(folder):
    for gaps, works in (2, 2), (40, 25):
        deck = PLAN.format(last=9 + gaps, works=works) + write_line(2)
        with Session(Path(tempfile.mkdtemp(dir=folder)), f"{gaps * works:,} cells", deck) as app:
            app.time("Experiment", "win.page", "experiment")
            app.time("Running it", "study.run")
            assert app.is_enabled("study.export")
            for view in "plot", "map", "compare", "anova", "runs":
                app.time(f"Its {view}", "study.view", view)


def fits(folder):
    draws = random.Random(1)
    for count in 100, 100_000:
        with Session(Path(tempfile.mkdtemp(dir=folder)), f"{count:,} values", write_line(1)) as app:
            app.time("Fitting", "win.fit-text", "".join(f"{draws.gammavariate(2, 3):.4f}\n" for _ in range(count)))
            app.find(re.compile("Gamma"), within=app.root[1])


def classes(folder):
    for count in 3, 300:
        own = Path(tempfile.mkdtemp(dir=folder))
        (own / "class").mkdir()
        for number in range(count):
            (own / f"class/student{number}.gps").write_text(write_line(1, gap=10 + number % 7))
        with Session(own, f"{count} students", write_line(1)) as app:
            app.time("The class window", "win.open-uri", (own / "class").as_uri())
            app.time("Marking", "win.mark")
            app.find(re.compile(r"^Right: [1-9]"), within=app.root[1])


PARTS = {part.__name__: part for part in (models, crowd, overload, matrix, experiments, fits, classes)}

for name in sys.argv[2:] or PARTS:
    with tempfile.TemporaryDirectory() as temporary:
        PARTS[name](Path(temporary))
