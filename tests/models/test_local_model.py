import hashlib
import threading
from contextlib import aclosing
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from novaberg.errors import CommandError
from novaberg.local.ollama import require_memory, with_model_server
from novaberg.settings import read_settings
from novaberg_models.chat import ChatMessage, ModelClient, ModelUnreachable
from novaberg_models.local.catalogue import SMOLLM2_TINY, File
from novaberg_models.local.fetching import download, provide_gguf

CONTENT = bytes(range(256)) * 40
FILE = File(len(CONTENT), hashlib.sha256(CONTENT).hexdigest())


@pytest.fixture
def hub():
    class Ranges(BaseHTTPRequestHandler):
        def do_GET(self):
            start = int(self.headers["Range"].removeprefix("bytes=").rstrip("-"))
            server.starts.append(start)
            self.send_response(206)
            self.end_headers()
            self.wfile.write(CONTENT[start:])

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Ranges) as server:
        server.starts, server.url = [], f"http://127.0.0.1:{server.server_port}/weights"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def test_an_interrupted_download_resumes(hub, tmp_path):
    (tmp_path / "weights").write_bytes(CONTENT[:1000])

    download(hub.url, tmp_path / "weights", FILE)

    assert (hub.starts, (tmp_path / "weights").read_bytes()) == ([1000], CONTENT)


def test_a_damaged_download_is_thrown_away(hub, tmp_path):
    (tmp_path / "weights").write_bytes(bytes(1000))

    with pytest.raises(ValueError, match="damaged"):
        download(hub.url, tmp_path / "weights", FILE)

    assert not (tmp_path / "weights").exists()


def test_too_little_memory_is_named_before_anything_is_fetched():
    with pytest.raises(CommandError, match="GB of memory"):
        require_memory(10**15)


async def test_a_converted_model_answers_on_a_server_that_ends_with_the_command():
    asked = [ChatMessage("user", "What is the capital of France?")]

    with with_model_server(read_settings("local", str(provide_gguf(SMOLLM2_TINY)))) as settings:
        client = ModelClient(settings.language_model)
        async with aclosing(client.stream(asked, temperature=0, max_tokens=30)) as pieces:
            answer = [await anext(pieces) for _ in range(7)]

    assert "Paris" in "".join(answer)
    async with aclosing(client):
        with pytest.raises(ModelUnreachable, match=r"127\.0\.0\.1.* cannot be reached"):
            await client.check()
