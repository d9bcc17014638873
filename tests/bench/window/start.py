"""Usage: start.py EMPTY LAB DECK

Processor time from launch to the first frame: the best of nine launches of each kind, taken in turn.
"""

import os
import subprocess
import sys


def measure(command):
    process = subprocess.Popen(command)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = status
    assert status == 0
    return 1000 * (usage.ru_utime + usage.ru_stime)


empty, lab, deck = sys.argv[1:]
rounds = [[measure(command) for command in ([empty], [lab], [lab, deck])] for _ in range(9)]
bare, start_page, model = map(min, zip(*rounds))
print(f"Start of an empty libadwaita window\t{bare}\tms\t")
print(f"Added by GPSS Lab, to its start page\t{start_page - bare}\tms\t<= 100")
print(f"Added by GPSS Lab, to an open model\t{model - bare}\tms\t<= 100")
