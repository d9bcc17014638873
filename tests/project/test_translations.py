"""Every string of today's sources is translated, soundly, into every language that the project lists."""

import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

PO = Path(__file__).resolve().parents[2] / "po"
sys.path.insert(0, str(PO))
import catalogue  # noqa: E402

TAG = re.compile(r"</?(?:a|b|i|tt|small|big|span|sub|sup)\b[^>]*>")
MNEMONIC = re.compile(r"_[^\W_]")


def messages(path):
    """Each (original, translation), the plural forms among them."""
    text = subprocess.run(["msgcat", "--no-wrap", path], check=True, capture_output=True, text=True).stdout
    for entry in text.replace('"\n"', "").split("\n\n")[1:]:
        for original in re.findall(r'^msgid "(.*)"$', entry, re.MULTILINE):
            yield from ((original, form) for form in re.findall(r'^msgstr\S* "(.*)"$', entry, re.MULTILINE))


def find_faults(path, template):
    checks = [["msgfmt", "--check", "--output-file=/dev/null", path], ["msgcmp", "--no-fuzzy-matching", path, template]]
    results = [subprocess.run(check, capture_output=True, text=True) for check in checks]
    faults = [result.stderr[-2000:] for result in results if result.returncode != 0]
    for original, translation in [] if faults else messages(path):
        if not translation:
            faults.append(f"a plural form is missing: {original}")
        if sorted(TAG.findall(original)) != sorted(TAG.findall(translation)):
            faults.append(f"the markup differs: {original}")
        if len(MNEMONIC.findall(original)) != len(MNEMONIC.findall(translation)):
            faults.append(f"the mnemonic differs: {original}")
    return faults


class Translations(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def test_languages(self):
        template = self.folder / "template.pot"
        catalogue.write_template(template)
        originals = {original for original, _ in messages(template)}
        self.assertLessEqual({"Save Changes?", "Main Menu", "Barber Shop", "haircut"}, originals)
        self.assertEqual(sorted(path.stem for path in PO.glob("*.po")), sorted(catalogue.languages()))
        for language in catalogue.languages():
            with self.subTest(language):
                self.assertEqual(find_faults(PO / f"{language}.po", template), [])

    def test_faults_are_found(self):
        def write(name, flags, original, translation):
            path = self.folder / name
            path.write_text('msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n\n'
                            f'#, {flags}\nmsgid "{original}"\nmsgstr "{translation}"\n')
            return path

        original = "_Open <b>%s</b>"
        template = write("template.pot", "c-format", original, "")
        self.assertEqual(find_faults(write("good.po", "c-format", original, "_Abrir <b>%s</b>"), template), [])
        for fault in [("c-format", original, ""), ("fuzzy, c-format", original, "_Abrir <b>%s</b>"),
                      ("c-format", "Other", "Otro"), ("c-format", original, "_Abrir <b>%d</b>"),
                      ("c-format", original, "_Abrir <b>%s"), ("c-format", original, "Abrir <b>%s</b>")]:
            with self.subTest(fault):
                self.assertTrue(find_faults(write("bad.po", *fault), template))


if __name__ == "__main__":
    unittest.main()
