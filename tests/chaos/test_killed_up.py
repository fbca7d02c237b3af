"""`novaberg up` after SIGKILL."""

import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from tests.support.web import Web

NOVABERG = Path(sys.executable).with_name("novaberg")
ENV = {n: v for n, v in os.environ.items() if "NOVABERG_" not in n or n == "NOVABERG_CACHE"}
TEXTS = ["Ich wohne in Wismar.", "Notiere: Das Zelt hat ein Loch.", *["Wo wohne ich?"] * 6]


@contextmanager
def killed_at_the_end(data):
    command = [NOVABERG, "up", "--data", data, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=ENV) as process:
        try:
            yield Web(None, int(process.stdout.readline().rpartition(":")[2])), process
        finally:
            process.kill()


def new_token(data):
    command = [NOVABERG, "user", "add", "ida", "--data", data]
    return subprocess.check_output(command, text=True, env=ENV).strip()


async def test_the_next_up_answers_every_waiting_message_once_and_in_order(tmp_path):
    with killed_at_the_end(tmp_path) as (web, process):
        token = new_token(tmp_path)
        async with web.chat(token) as chat:
            ids = [await chat.send(text) for text in TEXTS]
            for _ in ids:
                await chat.next("accepted")
            process.kill()

    with killed_at_the_end(tmp_path) as (web, _):
        async with web.chat(token, "after=0") as chat:
            ids.append(await chat.send("Wo wohne ich?"))
            replies = [await chat.next("reply") for _ in ids]
            last = await chat.next("settled")

    assert [reply["id"] for reply in replies] == ids
    assert all("Wismar" in reply["text"] for reply in replies[2:])
    assert len(last["report"]["notizen"]) == 1
