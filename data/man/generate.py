#!/usr/bin/env python3
"""Usage: generate.py PROGRAM TEMPLATE

Prints the manual page, with the commands and options that the program's own help lists.
"""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path


def read_help(*call: str) -> str:
    environment = {**os.environ, "LC_ALL": "C.UTF-8", "LANGUAGE": ""}
    return subprocess.check_output([*call, "--help"], env=environment, encoding="utf-8")


def escape(text: str) -> str:
    return "\\&" + text.replace("\\", "\\e").replace("-", "\\-")


def describe_commands(program: str) -> Iterator[str]:
    commands = read_help(program).split("Commands:\n")[1].split("\n\n")[0]
    for command, summary in re.findall(r"^  (\S+) +(.+)$", commands, re.MULTILINE):
        text = read_help(program, command)
        yield f".SS {escape(text.splitlines()[1].strip())}\n{escape(summary)}."
        for option, meaning in re.findall(r"^  ((?:-\w, )?--(?!help)\S+) +(.+)$", text, re.MULTILINE):
            yield f".TP\n.B {escape(option)}\n{escape(meaning)}"


if __name__ == "__main__":
    template = Path(sys.argv[2]).read_text(encoding="utf-8")
    sys.stdout.buffer.write(template.replace("@COMMANDS@", "\n".join(describe_commands(sys.argv[1]))).encode())
