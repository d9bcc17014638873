"""What `meson install` leaves is a whole desktop program, wherever it is put."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

import gui
from command import LOCALES, gpss, locale_environment

ID = "org.gpsslab.GpssLab"


class Installed(gui.WindowTest):
    @classmethod
    def setUpClass(cls):
        folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        build = Path(gui.PROGRAM).parents[1]
        subprocess.run(["meson", "install", "-C", build, "--no-rebuild", "--quiet", "--destdir", folder / "staged"],
                       check=True)
        cls.prefix = next(folder.rglob("bin/gpss")).parents[1].rename(folder / "moved somewhere")
        cls.share = cls.prefix / "share"
        # An install without DESTDIR does this itself, and a package manager does it for a package.
        subprocess.run(["glib-compile-schemas", "--strict", cls.share / "glib-2.0/schemas"], check=True)

    def test_desktop_files(self):
        subprocess.run(["desktop-file-validate", self.share / f"applications/{ID}.desktop"], check=True)
        subprocess.run(["appstreamcli", "validate", "--no-net", self.share / f"metainfo/{ID}.metainfo.xml"], check=True)
        subprocess.run(["update-mime-database", self.share / "mime"], check=True, capture_output=True)
        self.assertIn("text/x-gpss:*.gps\n", (self.share / "mime/globs2").read_text())
        self.assertTrue((self.share / f"icons/hicolor/scalable/apps/{ID}.svg").exists())
        for name in re.findall(r"<image>.*/(.*)</image>", (self.share / f"metainfo/{ID}.metainfo.xml").read_text()):
            self.assertTrue((gui.ROOT / "docs/images" / name).exists(), name)

    def test_manual_pages(self):
        page = (self.share / "man/man1/gpss.1").read_text().replace("\\-", "-")
        for command in "run", "check", "trace", "export", "experiment":
            self.assertIn(f"gpss {command} [", page)
            for option in re.findall(r"^  (?:-., )?(--(?!help)[a-z-]+)", gpss(command, "--help"), re.MULTILINE):
                self.assertIn(option, page)
        self.assertTrue((self.share / "man/man1/gpss-lab.1").exists())

    def complete(self, *words):
        script = 'source "$0"; COMP_WORDS=(gpss "$@"); COMP_CWORD=$#; _gpss; echo "${COMPREPLY[@]}"'
        return subprocess.check_output(["bash", "-c", script, self.share / "bash-completion/completions/gpss", *words],
                                       env={"PATH": f"{self.prefix / 'bin'}:{os.environ['PATH']}"}, text=True).split()

    def test_completion(self):
        self.assertEqual(sorted(self.complete("exp")), ["experiment", "export"])
        self.assertEqual(self.complete("run", "--unt"), ["--until"])
        self.assertEqual(self.complete("run", "--dialect", "c"), ["classic"])
        self.assertEqual(self.complete("run", ""), [])

    def test_both_programs_run_an_installed_example(self):
        deck = self.share / "gpss-lab/examples/models/01-barber-shop.gps"
        self.assertIn("JOE", subprocess.check_output([self.prefix / "bin/gpss", "run", deck], text=True))
        app = self.launch(deck, program=self.prefix / "bin/gpss-lab")
        app.press("Run to End")
        app.wait(lambda: app.state("win.page") == "results", "the results")

    def test_the_window_gives_the_same_figures_in_every_locale(self):
        deck = self.write("shop.gps", (self.share / "gpss-lab/examples/models/01-barber-shop.gps").read_text().lower())
        for name in LOCALES:
            environment = {**locale_environment(name), "LANGUAGE": "en"}
            with self.subTest(name), self.launch(deck, environment=environment) as app:
                app.activate("run.to-end")
                for figure in "0[.,]863", "15[.,]926", "1[.,]441":
                    app.find(re.compile(figure))


if __name__ == "__main__":
    unittest.main()
