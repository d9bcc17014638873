"""gpss mark, as a lecturer calls it."""

import csv
import io
import json
import unittest
import zipfile

from course import KEY, CourseTest, solve

RIGHT = solve()
TIMER = "GENERATE 400\nTERMINATE 1\nSTART 1\n"
CHAIN = """\
        GENERATE  2,1
        GATE      NU One,Second
        SEIZE     One
        ADVANCE   5,2
        RELEASE   One
        TERMINATE
Second  GATE      NU Two,Lost
        SEIZE     Two
        ADVANCE   5,2
        RELEASE   Two
        TERMINATE
Lost    TERMINATE
""" + TIMER
ALL = """\
        GENERATE  2,1
        TRANSFER  ALL,First,Lost,4
First   SEIZE     1
        ADVANCE   5,2
        RELEASE   1
        TRANSFER  ,Done
        SEIZE     2
        ADVANCE   2
        ADVANCE   3,2
        RELEASE   2
Lost    TERMINATE
Done    TERMINATE
""" + TIMER
POOL = """\
Pool    STORAGE   2
        GENERATE  2,1
        GATE      SNF Pool,Lost
        ENTER     Pool
        ADVANCE   5,2
        LEAVE     Pool
Lost    TERMINATE
""" + TIMER
ROOM = """\
Seats   STORAGE   3
        GENERATE  (Exponential(2,0,4))
        GATE      SNF Seats,Lost
        ENTER     Seats
        SEIZE     Desk
        LEAVE     Seats
        ADVANCE   3,2
        RELEASE   Desk
Lost    TERMINATE
""" + TIMER


class Marking(CourseTest):
    def call(self, *arguments, **options):
        return self.gpss("mark", "key.gps", *arguments, **options)

    def mark(self, decks, *arguments):
        for name, content in decks.items():
            self.write(f"class/{name}.gps", content)
        rows = json.loads(self.call("class", "--format", "json", *arguments))["submissions"]
        return {row["deck"].removesuffix(".gps"): row for row in rows}

    def verdicts(self, decks, *arguments):
        return {name: row["verdict"] for name, row in self.mark(decks, *arguments).items()}

    def test_reasons_name_the_line(self):
        marks = self.mark({
            "limit": RIGHT.replace("L Q", "LE Q"),
            "even": RIGHT.replace("(Exponential(1,0,4))", "4,4"),
            "late": RIGHT.replace("DEPART    Hall\n        ADVANCE   3,2", "ADVANCE   3,2\n        DEPART    Hall"),
            "seconds": RIGHT.replace("0,4", "0,240").replace("3,2", "200,120").replace("400", "24000")})
        self.assertEqual({name: row["reasons"] for name, row in marks.items()}, {
            "limit": ["Line 2: The line Hall holds 4, and the task says 3."],
            "even": ["Line 1: The standard deviation of the time between arrivals is 2.31, and by the task it should "
                     "be 4.", "By the task, that time is exponential with a mean of 4."],
            "late": ["Line 6: The wait in Hall includes the service, since DEPART comes after ADVANCE."],
            "seconds": ["Line 6: The mean service time at Desk is 200, and by the task it should be 180."]})

    def test_channels_may_be_written_in_any_way(self):
        self.write("key.gps", CHAIN)
        self.assertEqual(self.verdicts({"all": ALL, "pool": POOL, "three": POOL.replace("STORAGE   2", "STORAGE   3")}),
                         {"all": "right", "pool": "right", "three": "wrong"})

    def test_each_pool_may_be_written_in_its_own_way(self):
        def storage(name, time):
            return f"ENTER {name}\nADVANCE {time},2\nLEAVE {name}\n"

        def facilities(name, time):
            desks = [f"{name}{desk} SEIZE {name}_{desk}\nADVANCE {time},2\nRELEASE {name}_{desk}\n" for desk in "AB"]
            return f"TRANSFER BOTH,,{name}B\n{desks[0]}TRANSFER ,{name}End\n{desks[1]}{name}End PRIORITY 0\n"

        def shop(*stages):
            return f"Cut STORAGE 2\nPaint STORAGE 2\nGENERATE 5,4\n{''.join(stages)}TERMINATE\n{TIMER}"

        decks = shop(storage("Cut", 7), facilities("Paint", 8)), shop(facilities("Cut", 7), storage("Paint", 8))
        for key, other in decks, decks[::-1]:
            self.write("key.gps", key)
            self.assertEqual(self.verdicts({"same": other, "slow": other.replace("7,2", "8,2", 1),
                                            "more": other.replace("STORAGE 2", "STORAGE 3")}),
                             {"same": "right", "slow": "wrong", "more": "wrong"})

    def test_a_join_may_match_or_assemble(self):
        def shop(first, second):
            return ("GENERATE 10,4\nQUEUE Stay\nSPLIT 1,Other\nSEIZE One\nADVANCE 6,3\nRELEASE One\n"
                    f"{first}\nOther SEIZE Two\nADVANCE 7,4\nRELEASE Two\n{second}\n{TIMER}")

        for rest in "DEPART Stay\nTERMINATE", "SEIZE Fit\nADVANCE 5,2\nRELEASE Fit\nDEPART Stay\nTERMINATE":
            right = {"assemble": shop(f"Meet ASSEMBLE 2\n{rest}", "TRANSFER ,Meet"),
                     "first": shop(f"Here MATCH There\n{rest}", "There MATCH Here\nTERMINATE"),
                     "second": shop("Here MATCH There\nTERMINATE", f"There MATCH Here\n{rest}")}
            wrong = {"apart": shop(rest, "TERMINATE"), "slow": right["first"].replace("7,4", "8,4"),
                     "gather": shop("Meet GATHER 2\n" + rest.replace("DEPART Stay\n", ""), "TRANSFER ,Meet")}
            for key in "assemble", "second":
                self.write("key.gps", right[key])
                self.assertEqual(self.verdicts(right | wrong),
                                 dict.fromkeys(right, "right") | dict.fromkeys(wrong, "wrong"))

    def test_room_may_stand_for_a_limit(self):
        self.assertEqual(self.verdicts({"room": ROOM, "small": ROOM.replace("STORAGE   3", "STORAGE   2")}),
                         {"room": "right", "small": "wrong"})

    def test_jobs_may_be_counted_as_they_come_or_leave(self):
        jobs = POOL.replace(TIMER, "START 100\n")
        self.write("key.gps", jobs.replace("2,1", "2,1,,100").replace("TERMINATE", "TERMINATE 1"))
        counted = jobs.replace("2,1", "2,1\nSPLIT 1,Count").replace("START", "Count TERMINATE 1\nSTART")
        self.assertEqual(self.verdicts({"counted": counted, "long": counted.replace("100", "130")}),
                         {"counted": "right", "long": "wrong"})

    def test_slip_on_a_rare_path(self):
        rare = RIGHT.replace("ADVANCE   3,2", "ADVANCE   3,2\nTRANSFER .002,Free\nADVANCE 2\nFree ADVANCE 1")
        self.write("key.gps", rare)
        self.assertEqual(self.mark({"slip": rare.replace("ADVANCE 2", "ADVANCE 2.5")})["slip"]["reasons"],
                         ["Line 8: The mean of this delay is 2.5, and by the task it should be 2."])

    def test_slip_in_a_controller(self):
        breaks = RIGHT.replace("START", "GENERATE 90,9\nFUNAVAIL Desk\nADVANCE 1\nFAVAIL Desk\nTERMINATE\nSTART")
        self.write("key.gps", breaks)
        self.assertEqual(self.mark({"slip": breaks.replace("90,9", "80,9")})["slip"]["reasons"],
                         ["Line 12: The mean time between arrivals is 80, and by the task it should be 90."])

    def test_a_breakdown_may_preempt_or_disable(self):
        stops = RIGHT.replace("START", "GENERATE 60,9\nFUNAVAIL Desk\nADVANCE 9,2\nFAVAIL Desk\nTERMINATE\nSTART")
        preempts = stops.replace("FUNAVAIL", "PREEMPT").replace("FAVAIL", "RETURN")
        for key, other in (stops, preempts), (preempts, stops):
            self.write("key.gps", key)
            self.assertEqual(self.verdicts({"same": other, "slow": other.replace("9,2", "11,2")}),
                             {"same": "right", "slow": "wrong"})

    def test_a_missing_jump_is_not_blamed_on_the_times(self):
        def work(desk, time):
            return f"SEIZE {desk}\nADVANCE {time}\nRELEASE {desk}\n"

        key = f"GENERATE 40,9\nTRANSFER .2,,Slow\n{work('One', 15)}TERMINATE\nSlow {work('Two', 30)}TERMINATE\n{TIMER}"
        self.write("key.gps", key)
        self.assertEqual(self.mark({"falls": key.replace("TERMINATE\nSlow", "Slow")})["falls"]["reasons"][0],
                         "Line 3: The share that leave the model after One is 0%, and by the task it should be 100%.")

    def test_only_the_first_experiment_counts(self):
        self.assertEqual(self.verdicts({"more": ROOM + "CLEAR\nSeats STORAGE 9\nSTART 1\n"}), {"more": "right"})

    def test_extra_statistics_need_not_be_the_keys(self):
        self.write("key.gps", KEY.replace("SEIZE ", "QUEUE Stay\nSEIZE ").replace("RELEASE ", "DEPART Stay\nRELEASE "))
        other = RIGHT.replace("ADVANCE   3,2", "QUEUE Busy\nADVANCE 3,2\nDEPART Busy")
        self.assertEqual(self.verdicts({"other": other, "none": RIGHT}), {"other": "right", "none": "right"})

    def test_start_may_be_left_to_the_menu(self):
        bare = RIGHT.replace("START     1", "")
        self.assertEqual(self.verdicts({"bare": bare, "long": bare.replace("400", "480")}),
                         {"bare": "right", "long": "wrong"})

    def test_a_line_is_used_alike_on_every_path(self):
        def kind(gap, queue):
            return f"GENERATE {gap},3\nQUEUE {queue}\nSEIZE Desk\nDEPART {queue}\nADVANCE 2\nRELEASE Desk\nTERMINATE\n"

        first, second = kind(7, "Row"), kind(9, "Row")
        self.write("key.gps", kind(7, "Big") + kind(9, "Small") + TIMER)
        marks = self.mark({"shared": first + second + TIMER,
                           "never": first + second.replace("DEPART Row\n", "") + TIMER,
                           "late": first + second.replace("DEPART Row\nADVANCE 2", "ADVANCE 2\nDEPART Row") + TIMER,
                           "early": first + second.replace("SEIZE Desk\nDEPART Row", "DEPART Row\nSEIZE Desk") + TIMER})
        self.assertEqual({name: row["reasons"][:1] for name, row in marks.items()}, {
            "shared": [], "never": ["Line 13: Transactions that end here have never left Row."],
            "late": ["Line 12: The wait in Row includes the service, since DEPART comes after ADVANCE."],
            "early": ["Line 10: Nobody ever waits in Row, since DEPART comes before the server is taken."]})

    def test_a_queue_within_the_service_is_a_statistic(self):
        key = "GENERATE 4,3\nQUEUE Row\nSEIZE Desk\nDEPART Row\nADVANCE 3\nRELEASE Desk\nTERMINATE\n" + TIMER
        self.write("key.gps", key)
        busy = "GENERATE 4,3\nSEIZE Desk\nQUEUE Busy\nADVANCE 3\nDEPART Busy\nRELEASE Desk\nTERMINATE\n" + TIMER
        self.assertEqual(self.verdicts({"busy": busy}), {"busy": "right"})

    def test_a_whole_stay_may_have_no_service(self):
        key = "GENERATE 4,3\nSEIZE Desk\nADVANCE (DUniform(1,0,5))\nRELEASE Desk\nTERMINATE\n" + TIMER
        self.write("key.gps", key)
        stay = key.replace("SEIZE", "QUEUE Stay\nSEIZE").replace("RELEASE", "DEPART Stay\nRELEASE")
        self.assertEqual(self.verdicts({"stay": stay}), {"stay": "right"})

    def test_exits_that_only_their_labels_tell_apart(self):
        key = "GENERATE 5,2\nTRANSFER .1,Good,Scrap\nGood TERMINATE\nScrap TERMINATE\n" + TIMER
        self.write("key.gps", key)
        self.assertEqual(self.verdicts({"turned": key.replace(".1,Good,Scrap", ".9,Scrap,Good"),
                                        "swapped": key.replace(".1,Good,Scrap", ".1,Scrap,Good")}),
                         {"turned": "right", "swapped": "wrong"})

    def test_populations_and_units_may_be_counted_otherwise(self):
        key = ("Oven STORAGE 2\nGENERATE ,,,5\nBack ADVANCE 9,5\nENTER Oven,1\nADVANCE 8,2\nLEAVE Oven,1\n"
               "TRANSFER ,Back\n" + TIMER)
        self.write("key.gps", key)
        self.assertEqual(self.verdicts({"split": key.replace(",,,5", ",,,1\nSPLIT 4,Back"),
                                        "few": key.replace(",,,5", ",,,1\nSPLIT 3,Back"),
                                        "percent": key.replace("STORAGE 2", "STORAGE 100").replace("n,1", "n,50")}),
                         {"split": "right", "few": "wrong", "percent": "right"})

    def test_what_a_platform_gives(self):
        own = io.BytesIO()
        with zipfile.ZipFile(own, "w") as archive:
            archive.writestr("lab/model.gps", RIGHT)
        with zipfile.ZipFile(self.folder / "class.zip", "w") as archive:
            for student, name, content in [("Анна Ли", "lab.zip", own.getvalue()), ("Иван Ким", "model.txt", RIGHT),
                                           ("Иван Ким", "notes.txt", "See the model."), ("Пётр Цой", "a.docx", ""),
                                           ("Олег Пак", "cut.zip", own.getvalue()[:50])]:
                archive.writestr(f"{student}_17_assignsubmission_file_/{name}", content)
        self.write("variants.csv",
                   "№;ФИО;Gap\n1;Ли Анна Львовна;4\n2;Ким Иван;4\n3;Цой Петр;4\n4;Пак Олег;4\n5;Ким Олег;4\n")
        for arguments, names in [((), ["Анна Ли", "Иван Ким", "Олег Пак", "Пётр Цой"]),
                                 (("--variants", "variants.csv"),
                                  ["Ли Анна Львовна", "Ким Иван", "Пак Олег", "Цой Петр"])]:
            rows = json.loads(self.call("class.zip", "--format", "json", *arguments))["submissions"]
            self.assertEqual([(row["student"], row["verdict"]) for row in rows],
                             list(zip(names, ["right", "right", "error", "error"])))
        marks = self.mark({"Цой": RIGHT, "Ким": RIGHT, "пакОлег_12_lab": RIGHT}, "--variants", "variants.csv")
        self.assertEqual({name: row["student"] for name, row in marks.items() if row["verdict"] == "right"},
                         {"Цой": "Цой Петр", "пакОлег_12_lab": "Пак Олег"})

    def test_feedback(self):
        self.mark({"ann": solve(places=4), "bob": solve(places=4)}, "--feedback", "out", "--sheets", "txt")
        sheet = (self.folder / "out/ann – feedback.txt").read_text()
        self.assertIn("Line 2: The line Hall holds 4", sheet)
        self.assertRegex(sheet, r"\n +2 +TEST")
        self.assertNotIn("bob", sheet)

    def test_bad_submissions_cost_only_their_rows(self):
        marks = self.mark({"endless": RIGHT.replace("TERMINATE 1", "TERMINATE"), "empty": "", "huge": "*\n" * 3_000_000,
                           "binary": bytes(range(256)) * 9, "misspelt": RIGHT.replace("SEIZE", "SIEZE"), "good": RIGHT})
        self.assertEqual(marks.pop("good")["verdict"], "right")
        for name, row in marks.items():
            self.assertEqual((name, row["verdict"], bool(row["reasons"])), (name, "error", True))

    def test_submissions_reach_no_files(self):
        writer = RIGHT.replace("TERMINATE 1", 'OPEN ("out.txt")\nWRITE "x"\nCLOSE Code\nTERMINATE 1')
        verdicts = self.verdicts({"key": 'INCLUDE "key.gps"\n', "peer": 'INCLUDE "good.gps"\n', "good": RIGHT,
                                  "writer": writer})
        self.assertEqual(verdicts, {"key": "error", "peer": "error", "good": "right", "writer": "right"})
        self.assertEqual(list(self.folder.rglob("out.txt")), [])

    def test_variants_and_archive(self):
        self.write("variants.csv", "Студент;Gap;Places\r\nЁжиков Иван;4;3\r\nПетров;4,5;3\r\nПетрова;4;3\r\nЛи;4;3\r\n"
                   .encode("cp1251"))
        with zipfile.ZipFile(self.folder / "class.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            for name in "Ежиков_Иван_17_file/лаб.gps", "Петров/1.GPS", "XXXXXXX.gps", "кто.gps", "__MACOSX/._a.gps":
                archive.writestr(name, RIGHT)
        self.write("class.zip", (self.folder / "class.zip").read_bytes().replace(b"XXXXXXX", "Петрова".encode("cp866")))
        for locale in "C.UTF-8", "C":
            result = json.loads(self.call("class.zip", "--variants", "variants.csv", "--format", "json", LC_ALL=locale))
            self.assertEqual({row["student"]: row["verdict"] for row in result["submissions"]},
                             {"Ёжиков Иван": "right", "Петров": "wrong", "Петрова": "right", "кто": "error"})
            self.assertEqual(result["missing"], ["Ли"])

    def test_names_in_other_spellings(self):
        students = {"Fyodorov_lab2": "Фёдоров Юрий", "lab2KhokhlovaEA": "Хохлова Елена", "hohlov": "Хохлов Иван",
                    "СидоровОА2": "Сидоров Олег", "Alexey-Shchukinskij": "Щукинский Алексей", "Munoz": "Muñoz Ana",
                    "kim_dmitry": "Ким Дмитрий", "Tsoi": "Цой Пётр", "Yevtushenko": "Євтушенко Ілля",
                    "Dang": "Đặng Minh"}
        names = [*students.values(), "Ким Ян", "王小"]
        self.write("variants.csv", "student;Gap\n" + "".join(f"{name};4\n" for name in names))
        marks = self.mark(dict.fromkeys([*students, "Kim", "李明"], RIGHT), "--variants", "variants.csv")
        self.assertIn("names both", marks.pop("Kim")["reasons"][0])
        self.assertIn("No student", marks.pop("李明")["reasons"][0])
        self.assertEqual({deck: row["student"] for deck, row in marks.items()}, students)

    def test_faulty_calls(self):
        self.write("class/a.gps", RIGHT)
        self.write("variants.csv", "student,Gap\na,4\nb,soon\n")
        self.assertIn("Line 3: Gap needs", self.call("class", "--variants", "variants.csv", status=2))
        self.assertIn("zip", self.call("variants.csv", status=2))
        self.write("variants.csv", "student,Gap\na,4\n")
        self.call("class", "--variants", "variants.csv", "-o", "variants.csv", status=2)
        self.assertEqual((self.folder / "variants.csv").read_text(), "student,Gap\na,4\n")
        self.write("key.gps", KEY.replace("START     1", ""))
        self.assertIn("START", self.call("class", status=1))

    def test_likeness(self):
        odd = ("* our little post office, second try\nStay TABLE M1,7,7,13\nRMULT 4711\n"
               + RIGHT.replace("RELEASE   Desk", "RELEASE   Desk\nTABULATE Stay"))
        marks = self.mark({"a": RIGHT, "b": RIGHT, "c": odd, "d": odd.replace("Hall", "Row").replace("Stay", "Time")})
        self.assertEqual({name: row["similar"] for name, row in marks.items()},
                         {"a": [], "b": [], "c": ["d.gps"], "d": ["c.gps"]})
        self.assertEqual({row["verdict"] for row in marks.values()}, {"right"})
        self.assertIn("post office", marks["c"]["evidence"]["d.gps"][0])

    def test_numbers_of_another_variant(self):
        self.write("variants.csv", "student,Gap,Places\nann,4,3\nbob,5,6\ncyd,4,7\n")
        marks = self.mark({"ann": ROOM, "bob": solve(4, 3), "cyd": solve(4, 3).replace("400", "200\nADVANCE 200")},
                          "--variants", "variants.csv")
        self.assertEqual({name: (row["verdict"], row["similar"]) for name, row in marks.items()},
                         {"ann": ("right", ["bob.gps"]), "bob": ("wrong", ["ann.gps"]), "cyd": ("wrong", [])})

    def test_gradebook(self):
        self.write("class/=1+1.gps", RIGHT)
        rows = list(csv.DictReader(io.StringIO(self.call("class", "--format", "csv"))))
        self.assertEqual([(row["student"], row["verdict"]) for row in rows], [("'=1+1", "right")])
        self.call("class", "-o", "marks.xlsx")
        with zipfile.ZipFile(self.folder / "marks.xlsx") as book:
            self.assertIn(b">=1+1<", b"".join(book.read(name) for name in book.namelist()))
        self.assertIn("Right: 1. Wrong: 0.", self.call("class"))


if __name__ == "__main__":
    unittest.main()
