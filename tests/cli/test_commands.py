"""The command as a user runs it, in processes of its own."""

import json
import os
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest
from websockets.sync.client import connect

from novaberg.main import main
from tests.support.imports import FILES

NOVABERG = Path(sys.executable).with_name("novaberg")


@pytest.fixture(autouse=True, scope="module")
def no_settings_of_the_developer():
    with pytest.MonkeyPatch.context() as patch:
        for name in [n for n in os.environ if n.startswith("NOVABERG_") and n != "NOVABERG_CACHE"]:
            patch.delenv(name)
        yield


def novaberg(*arguments, typed=None):
    done = subprocess.run([NOVABERG, *arguments], input=typed, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture
def failure(monkeypatch, capsys):
    """Runs a command that must fail with one line, and returns the status and that line."""

    def failure(*arguments):
        monkeypatch.setattr(sys, "argv", ["novaberg", *map(str, arguments)])
        with pytest.raises(SystemExit) as exit:
            main()
        out, err = capsys.readouterr()
        assert (out, err.count("\n")) == ("", 1)
        return exit.value.code, err

    return failure


def script(folder, *lines):
    path = folder / "script.jsonl"
    path.write_text("\n".join(map(json.dumps, lines)))
    return path


def homes(report):
    return [fact["objekt"] for fact in report["facts"] if fact["beziehung"] == "wohnt_in"]


@contextmanager
def up(data):
    command = [NOVABERG, "up", "--data", data, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process, process.stdout.readline().split()[-1]
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    data = tmp_path_factory.mktemp("data")
    with up(data) as (process, url):
        yield data, url
    assert process.returncode == 0


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["dance"], 2, "No such command"),
        (["run", "oracle"], 2, "no service 'oracle'; use gateway"),
        (["run", "fakten"], 1, "Set NOVABERG_NATS_URL"),
        (["play", "a.txt", "--model", "m"], 2, "needs both --llm"),
        (["play", "a.txt", "--llm", "ollama", "--model", "m"], 2, "must look like http"),
        (["play", "a.txt", "--llm", "local", "--model", "m"], 2, "takes a GGUF file"),
        (["play", "a.txt", "--llm-reads"], 2, "needs --llm"),
        (["play", "missing.txt"], 1, "Cannot read missing.txt"),
        (["show", "--at", "morgen"], 2, "no ISO 8601"),
        (["import", "missing.jsonl"], 1, "missing.jsonl: No such file"),
        (["replay", "ei_calc", "--html", "missing/a.html"], 2, "no folder missing"),
        (["chat", "--character", "hal"], 1, "unknown character"),
        (["chat", "--zone", "Mond"], 1, "unknown time zone"),
        (["up", "--public-url", "nova.example"], 2, "must look like https"),
    ],
)
def test_an_error_is_one_line_with_its_cause(failure, arguments, status, cause):
    found, line = failure(*arguments)

    assert (found, cause in line) == (status, True), line


def test_a_bad_variable_is_named(failure, monkeypatch):
    monkeypatch.setenv("NOVABERG_MODEL_TIMEOUT", "lange")

    status, line = failure("show")

    assert (status, "model_timeout" in line) == (1, True)


def test_a_port_in_use_is_refused_before_anything_is_created(failure, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other:
        status, line = failure("up", "--data", tmp_path, "--port", other.getsockname()[1])

    assert (status, "is in use" in line, "--port" in line) == (1, True, True)
    assert list(tmp_path.iterdir()) == []


def test_a_second_up_is_refused_and_the_first_goes_on(failure, running):
    data, url = running

    status, line = failure("up", "--data", data, "--port", url.rpartition(":")[2])

    assert (status, "in use by `novaberg up`" in line) == (1, True)
    assert httpx.get(f"{url}/health", trust_env=False).status_code == 200


def test_reports_come_in_script_order_and_users_see_only_their_own(running, tmp_path):
    data, _ = running
    lines = [
        {"user": "ida", "text": "Ich wohne in Gera.", "at": "2027-03-01T09:00"},
        {"user": "ole", "text": "Ich wohne in Husum.", "perception": {"emotion": "wut"}},
        {"user": "ida", "text": "Wo wohne ich?", "at": "2027-03-01T09:05"},
    ]

    output = novaberg("play", script(tmp_path, *lines), "--json", "--data", data)

    first, other, last = map(json.loads, output.splitlines())
    assert [report["text"] for report in (first, other, last)] == [line["text"] for line in lines]
    assert first["at"] == "2027-03-01T09:00:00+01:00"
    assert other["perception"]["emotion"] == "wut"
    assert homes(last) == ["Gera"]


def test_a_time_before_the_stored_one_stops_the_script_before_its_first_turn(running, tmp_path):
    data, _ = running
    early = script(tmp_path, {"user": "kai", "text": "Hallo", "at": "2027-03-01"})
    novaberg("play", early, "--data", data)
    late = script(
        tmp_path,
        {"user": "lia", "text": "Ich wohne in Ulm."},
        {"user": "kai", "text": "Hallo", "at": "2027-02-01"},
    )

    with pytest.raises(AssertionError, match="line 2: `at` lies before"):
        novaberg("play", late, "--data", data)

    assert json.loads(novaberg("show", "--user", "lia", "--json", "--data", data))["facts"] == []


def test_without_a_terminal_contacts_are_previewed_imported_and_undone(running):
    where = ("--data", running[0], "--user", "importer")

    imported = novaberg("contacts", "import", FILES / "apple.vcf", *where, typed="")
    undone = novaberg("contacts", "undo", *where, typed="")

    assert imported.startswith("Contacts: 3 new, 0 changed, 0 imported before.")
    assert "Imported." in imported
    assert undone.startswith("Removed 3 contacts")


def test_a_new_token_opens_the_chat_and_can_be_revoked(running):
    data, url = running
    token = novaberg("user", "add", "uta", "--data", data).strip()

    def first_frame():
        headers = {"Authorization": f"Bearer {token}"}
        with connect(f"ws{url[4:]}/ws/chat", additional_headers=headers, proxy=None) as chat:
            chat.send(json.dumps({"type": "message", "id": "1", "text": "Hallo"}))
            return json.loads(chat.recv())

    assert first_frame()["type"] == "accepted"
    novaberg("user", "revoke", "uta", "--data", data)
    users = json.loads(novaberg("user", "list", "--json", "--data", data))
    assert [user["tokens"] for user in users if user["name"] == "uta"] == [0]


def test_a_link_signs_in_a_device_that_can_be_revoked_alone(running):
    data, url = running
    link, *code = novaberg("user", "link", "ines", "--data", data).splitlines()
    address, _, secret = link.partition("/#anmelden=")
    assert address == url and "█" in code[0]

    with httpx.Client(base_url=url, trust_env=False) as phone:
        phone.post("/api/session", json={"secret": secret, "device": "Telefon"})
        device = phone.get("/api/session").json()["device"]
        assert f"{device}\tsession" in novaberg("user", "devices", "ines", "--data", data)
        novaberg("user", "revoke", "ines", "--device", device, "--data", data)
        assert phone.get("/api/session").status_code == 401


def test_after_sigkill_the_next_start_answers_what_was_waiting(tmp_path):
    with up(tmp_path) as (process, url):
        headers = {
            "Authorization": f"Bearer {novaberg('user', 'add', 'me', '--data', tmp_path)}".strip()
        }
        with connect(f"ws{url[4:]}/ws/chat", additional_headers=headers, proxy=None) as chat:
            chat.send(json.dumps({"type": "message", "id": "1", "text": "Ich wohne in Wismar."}))
            assert json.loads(chat.recv())["type"] == "accepted"
            process.kill()

    said = novaberg("chat", "--data", tmp_path, typed="Wo wohne ich?\n")

    assert "Wismar" in said.splitlines()[-1]
    assert "ich wohnt_in Wismar" in novaberg("show", "--data", tmp_path)
    assert "Ich wohne in Wismar." in novaberg("export", "--data", tmp_path)


def test_an_unreachable_model_is_named_and_the_embedded_engine_answers(tmp_path):
    (tmp_path / "a.txt").write_text("Ich wohne in Jena.")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        model = ["--llm", f"http://127.0.0.1:{closed.getsockname()[1]}", "--model", "m"]
        command = [NOVABERG, "play", tmp_path / "a.txt", "--json", *model]
        done = subprocess.run(command, capture_output=True, text=True, check=True)

    assert "cannot be reached" in done.stderr
    assert homes(json.loads(done.stdout)) == ["Jena"]


def test_read_shows_segments_spans_and_forms():
    lines = [line.split() for line in novaberg("read", "Trag morgen um 9 Sauna ein").splitlines()]
    assert lines[0][0] == "enter" and 0.5 < float(lines[0][1]) <= 1
    assert ["title", "Sauna"] in lines
    assert lines[-1][:4] == ["order", "timeline", "create", "titel='Sauna'"]
    assert json.loads(novaberg("read", "--json", ""))["routes"] == []
