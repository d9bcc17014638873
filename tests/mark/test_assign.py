"""gpss assign, and the self-check files that it writes."""

import base64
import csv
import io
import json
import unittest
import zipfile

from course import KEY, CourseTest, solve

ASSIGNMENT = """\
* assignment: title The desk
* assignment: task Customers come every {gap} minutes,
* assignment: + or {Gap*60} seconds, to desks {1, 2}.
* assignment: vary Gap=3..6
* assignment: vary Places=2..4
* assignment: ask QT$Line; How long is the wait?
"""
SINGLE_SERVER = """\
Gap EQU 2
    GENERATE (Exponential(1,0,Gap))
    QUEUE Line
    SEIZE Desk
    DEPART Line
    ADVANCE (Exponential(2,0,1))
    RELEASE Desk
    TERMINATE
    GENERATE 1000
    TERMINATE 1
    START 1
* assignment: ask QT$Line; Wait
"""


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return content.getvalue()


class Assigning(CourseTest):
    def setUp(self):
        super().setUp()
        self.write("key.gps", KEY + ASSIGNMENT)

    def assign(self, roster, *arguments, name="roster.csv"):
        self.write(name, roster)
        result = json.loads(self.gpss("assign", "key.gps", name, "--format", "json", *arguments))
        self.answers = result["answers"]
        return {row.pop("student"): row for row in result["variants"]}

    def numbers(self, *arguments, **options):
        return {name: (row["Gap"], row["Places"]) for name, row in self.assign(*arguments, **options).items()}

    def test_variants_differ_and_repeat(self):
        first = self.numbers("Ann\nBob\nCyd\nDee\n")
        self.assertEqual(len(set(first.values())), 4)
        self.assertLess(first.items(), self.numbers("Ann\nBob\nCyd\nDee\nEve\n").items())
        self.assertNotEqual(first, self.numbers("Ann\nBob\nCyd\nDee\n", "--seed", "2"))

    def test_rosters_as_they_come(self):
        shared = "<sst><si><t>ФИО</t></si><si><r><t>Ли </t></r><r><t>Анна</t></r></si></sst>"
        sheet = ('<worksheet><row><c r="B1" t="s"><v>0</v></c></row><row><c r="A2"><v>1</v></c>'
                 '<c r="B2" t="s"><v>1</v></c></row></worksheet>')
        content = ('<t:table><t:table-row><t:table-cell t:number-columns-repeated="2"/><t:table-cell><x:p>Ли<x:s/>Анна'
                   "</x:p></t:table-cell></t:table-row></t:table>")
        rosters = {"1.csv": "Список группы\r\n№;Фамилия;Имя;Группа\r\n1;Ли;Анна;71\r\n".encode("cp1251"),
                   "2.txt": "1. Ли Анна\n", "3.csv": "Ли, Анна\n", "4.tsv": "7\tЛи Анна\tИУ7-71\ta@b.example\n",
                   "5.csv": '"First name",Surname,"ID number",Email\nЛи,Анна,17,a@b.example\n'.encode("utf-16"),
                   "6.xlsx": zipped({"xl/sharedStrings.xml": shared, "xl/worksheets/sheet1.xml": sheet}),
                   "7.ods": zipped({"content.xml": content})}
        for name, roster in rosters.items():
            self.assertEqual((name, list(self.assign(roster, name=name))), (name, ["Ли Анна"]))

    def test_numbers_that_are_given_are_kept(self):
        self.write("table.csv", "Вариант;Gap;Places\n1;3,5;2\n2;40;5\n")
        self.assertEqual(self.numbers("Ann\nBob\nCyd\n", "--variants", "table.csv"),
                         {"Ann": (3.5, 2), "Bob": (40, 5), "Cyd": (3.5, 2)})
        self.assertEqual(self.assign("Name,Variant\nAnn,2\n", "--variants", "table.csv")["Ann"]["flaw"], "trivial")
        mixed = self.numbers("student,Gap,Places\nAnn,3,2\nBob,,\n")
        self.assertEqual(mixed["Ann"], (3, 2))
        self.assertNotEqual(mixed["Bob"], (3, 2))

    def test_flawed_variants_are_rejected(self):
        self.write("key.gps", SINGLE_SERVER + "* assignment: vary Gap=-1,0.7,0.8,2,2.5,9,20\n")
        self.assertEqual(sorted(row["Gap"] for row in self.assign("Ann\nBob\n").values()), [2, 2.5])
        self.write("roster.csv", "Ann\nBob\nCyd\n")
        self.assertIn("2 overloaded, 2 trivial, 1 that do not run",
                      self.gpss("assign", "key.gps", "roster.csv", status=1))

    def test_a_task_may_be_about_overload(self):
        self.write("key.gps", SINGLE_SERVER.replace("EQU 2", "EQU 0.8") + "* assignment: vary Gap=0.7,0.8\n")
        self.assertEqual(self.assign("Ann\n")["Ann"]["flaw"], "overloaded")

    def test_answers_agree_with_theory(self):
        self.write("key.gps", SINGLE_SERVER)
        self.assign("Ann\n")
        answer, = self.answers["QT$Line"]
        self.assertAlmostEqual(answer["mean"], 1, delta=2 * answer["half_width"])
        self.assertTrue(0.4 < answer["low"] < 0.8 and 1.3 < answer["high"] < 2, answer)

    def test_faults_are_named(self):
        self.write("roster.csv", "Ann\n")
        for old, new, words in [("{gap}", "{Gpa}", "{Gpa}"), ("vary Gap", "vary Gpa", "Gpa cannot be set"),
                                ("3..6", "6..3", "Gap: "), ("vary Gap", "very Gap", "“very Gap"),
                                ("QT$Line;", "QT$Line+;", "QT$Line+: ")]:
            self.write("key.gps", KEY + ASSIGNMENT.replace(old, new))
            self.assertIn(words, self.gpss("assign", "key.gps", "roster.csv", status=1))
        self.write("key.gps", KEY + ASSIGNMENT)
        self.write("roster.csv", "student,Gap,Plaecs\nAnn,4,3\n")
        self.assertIn("“Plaecs”", self.gpss("assign", "key.gps", "roster.csv", status=2))

    def test_folder(self):
        gap, places = self.numbers("Ann\n../Bob\n", "-o", "out", "--sheets", "txt")["Ann"]
        out = self.folder / "out"
        self.assertEqual(sorted(path.name for path in out.rglob("*.*")),
                         ["Ann.gpscheck", "Ann.txt", "_..-Bob.gpscheck", "_..-Bob.txt", "answers.txt", "answers.xlsx",
                          "tasks.txt", "variants.csv"])
        sheet = (out / "students/Ann.txt").read_text()
        for words in (f"every {gap} minutes, or {gap * 60} seconds, to desks {{1, 2}}.", f"Places = {places}",
                      "How long is the wait?", "Ann, variant 1"):
            self.assertIn(words, sheet)
        self.assertNotIn("Bob", sheet)

        variants = (out / "variants.csv").read_text()
        self.assertEqual(next(csv.reader(io.StringIO(variants))), ["student", "Gap", "Places"])
        self.assertIn("--allow-overwrite",
                      self.gpss("assign", "key.gps", "roster.csv", "-o", "out", "--seed", "2", status=2))
        self.assertEqual((out / "variants.csv").read_text(), variants)
        self.assign("Ann\n../Bob\nCyd\n", "-o", "out", "--sheets", "txt")

        self.write("class/Ann.gps", solve(gap, places))
        self.assertIn("Right: 1.", self.gpss("mark", "key.gps", "class", "--variants", "out/variants.csv"))

    def test_self_check(self):
        self.assign("student,Gap,Places\nAnn,5,2\n", "-o", "out", "--sheets", "txt")
        (self.folder / "key.gps").unlink()
        stored = json.loads((self.folder / "out/students/Ann.gpscheck").read_text())
        content = json.dumps(stored | {"behaviour": ""}).encode() + base64.b64decode(stored["behaviour"])
        self.assertNotRegex(content, rb"(?i:GENERATE|SEIZE|Exponential)|Desk|DESK|Line|LINE|Lost|LOST")

        right = solve(5, 2)
        cases = {right: None, solve(300, 2).replace("3,2", "180,120").replace("400", "24000"): None,
                 right.replace("START     1", ""): None, solve(4, 2): "between arrivals", solve(5, 3): "places",
                 right.replace("3,2", "3,1"): "spread", right.replace("400", "300"): "not as long",
                 right.replace("DEPART    Hall\n        ADVANCE   3,2", "ADVANCE 3,2\nDEPART Hall"): "too late"}
        for deck, words in cases.items():
            self.write("mine.gps", deck)
            row, = json.loads(self.gpss("mark", "out/students/Ann.gpscheck", "mine.gps", "--format", "json"))[
                "submissions"]
            self.assertEqual(row["verdict"], "wrong" if words else "right", deck)
            self.assertIn(words or "", "".join(row["reasons"]))
            self.assertNotRegex("".join(row["reasons"]), r"\d")

        self.write("cut.gpscheck", json.dumps(stored | {"behaviour": stored["behaviour"][:999]}))
        self.assertIn("damaged", self.gpss("mark", "cut.gpscheck", "mine.gps", status=2))

    def test_self_check_of_a_breakdown(self):
        stops = solve().replace("START", "GENERATE 60,9\nFUNAVAIL Desk\nADVANCE 9,2\nFAVAIL Desk\nTERMINATE\nSTART")
        preempts = stops.replace("FUNAVAIL", "PREEMPT").replace("FAVAIL", "RETURN")
        for folder, key in ("stops", stops), ("preempts", preempts):
            self.write("key.gps", key)
            self.assign("Ann\n", "-o", folder, "--sheets", "txt")
            for deck in stops, preempts:
                for repair, verdict in ("9,2", "right"), ("11,2", "wrong"):
                    self.write("mine.gps", deck.replace("9,2", repair))
                    result = self.gpss("mark", f"{folder}/students/Ann.gpscheck", "mine.gps", "--format", "json")
                    self.assertEqual(json.loads(result)["submissions"][0]["verdict"], verdict, (folder, deck, repair))


if __name__ == "__main__":
    unittest.main()
