"""A data folder of format 1, written by the commit that released it, and opened with commands."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.cli.test_commands import NOVABERG, no_settings_of_the_developer  # noqa: F401
from tests.history.lives import ANNA
from tests.history.make_sample import CALENDAR
from tests.history.remains import files_holding

RELEASE = "dbb50c0"
REPOSITORY = Path(__file__).parents[2]
SAID = [
    *(line for line in ANNA[:7] if isinstance(line, str)),
    "Mein Bruder Jan wohnt in Gnubbelstedt.",
    "Vergiss das.",
    "Mein Kennwort für die Bank ist Zwirbelquast.",
    *(f"Mein Kollege {name} arbeitet als Tischler." for name in ("Ole", "Paul", "Emil", "Timo")),
]


def script(path, texts, day):
    lines = [{"text": t, "at": f"2027-03-{day}T14:{n:02}:00+01:00"} for n, t in enumerate(texts)]
    path.write_text("\n".join(map(json.dumps, lines)), "utf-8")
    return path


def run(*command, **variables):
    done = subprocess.run(command, env=os.environ | variables, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture
def released(tmp_path):
    """Runs the old command. Its packages come first on the path, and use today's libraries."""
    source = tmp_path / "released"
    if subprocess.run(["git", "-C", REPOSITORY, "cat-file", "-e", RELEASE]).returncode:
        pytest.skip("it needs the repository's history")
    run("git", "-C", REPOSITORY, "archive", f"--output={source}.tar", "--prefix=released/", RELEASE)
    run("tar", "-xf", f"{source}.tar", "-C", tmp_path)
    packages = [source / "cli", *source.glob("libs/*"), *source.glob("services/*")]
    main = [sys.executable, "-P", "-c", "from novaberg.main import main; main()"]
    return lambda *words: run(*main, *words, PYTHONPATH=os.pathsep.join(map(str, packages)))


def size_of(folder):
    return sum(path.stat().st_size for path in folder.rglob("*.blk"))


def kill_when(has_begun, *arguments, **variables):
    """The servers die at the same moment, as they are in its process group or tethered to it."""
    with subprocess.Popen(
        [NOVABERG, *arguments], env=os.environ | variables, start_new_session=True
    ) as command:
        while not has_begun():
            assert command.poll() is None, "it ended before it could be killed"
            time.sleep(0.002)
        os.killpg(command.pid, signal.SIGKILL)


@pytest.mark.timeout(600)
def test_it_opens_whole_and_shrinks_although_its_compaction_is_killed(released, tmp_path):
    folder = tmp_path / "data"
    data, log = ("--data", folder), folder / "novaberg.d" / "nats"
    released("play", script(tmp_path / "old.jsonl", SAID, 24), *data)
    (tmp_path / "chor.ics").write_bytes(CALENDAR)
    released("calendar", "import", tmp_path / "chor.ics", *data)
    show = ("show", "--json", "--at", "2027-03-25T00:00:00+01:00", *data)
    held, size = json.loads(released(*show)), size_of(log)
    events = {json.loads(line).get("id") for line in released("export", *data).splitlines()}
    assert files_holding(folder, "Gnubbelstedt")

    kill_when(lambda: any(log.rglob("novaberg-archive")), "compact", *data)
    export = run(NOVABERG, "export", *data)
    assert events <= {json.loads(line).get("id") for line in export.splitlines()}

    def is_moving():
        return any(block.stat().st_size for block in log.rglob("novaberg-archive/msgs/*.blk"))

    kill_when(is_moving, "compact", *data, NOVABERG_TRACE_DAYS="0")
    run(NOVABERG, "compact", *data, NOVABERG_TRACE_DAYS="0")

    assert json.loads(run(NOVABERG, *show)) == held
    assert size_of(log) < size / 2
    assert files_holding(folder, "Gnubbelstedt") == []

    asked = ["Wo wohnt meine Schwester?", "Vergiss bitte das mit dem Kennwort."]
    assert "Erfurt" in run(NOVABERG, "play", script(tmp_path / "new.jsonl", asked, 26), *data)
    assert files_holding(folder, "Zwirbelquast")
    run(NOVABERG, "compact", *data)
    assert files_holding(folder, "Zwirbelquast") == []
    assert "Nothing differs" in run(NOVABERG, "rebuild", "--check", *data)
