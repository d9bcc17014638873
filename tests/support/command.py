"""The command line and the locales, for tests that use the programs from outside."""

import json
import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
GPSS = os.environ.get("GPSS", ROOT / "build/app/gpss")
LOCALES = ["ru_RU", "tr_TR"]


def gpss(*arguments, environment=None, **options):
    """The standard output of a call that must succeed."""
    result = subprocess.run([GPSS, *map(str, arguments)], env={**os.environ, **(environment or {})},
                            capture_output=True, text=True, **options)
    assert result.returncode == 0, f"gpss {arguments} ended with status {result.returncode}: {result.stderr}"
    return result.stdout


def gpss_json(*arguments, **options):
    return json.loads(gpss(*arguments, "--format", "json", **options))


def locale_environment(name):
    """The variables that select a locale. It is compiled into the build tree, since few machines have it."""
    folder = Path(GPSS).parents[1] / "tests/locales"
    folder.mkdir(parents=True, exist_ok=True)
    if not (folder / f"{name}.UTF-8").exists():
        fresh = folder / f"{name}.{os.getpid()}"
        subprocess.run(["localedef", "-i", name, "-f", "UTF-8", fresh], check=True)
        try:
            fresh.rename(folder / f"{name}.UTF-8")
        except OSError:  # Another test was quicker.
            pass
    return {"LOCPATH": str(folder), "LC_ALL": f"{name}.UTF-8"}
