"""A scripted OpenAI-compatible server on loopback, the only fake that the tests use.

    with ModelServer() as server:
        server.script({"emotion": "wut"}, schema="Labels")   # the next request for that schema
        server.always("Das tut mir leid.", schema=TEXT)      # every request without a schema
        server.script(Reply(status=500), "{broken")          # the next two requests of any kind
        client = ModelClient(server.settings())

An answer is a `Reply`, a text, a dict or pydantic model (sent as JSON), or a function from the
`Request` to one of these. A request with no answer scripted gets HTTP 500.
"""

import json
import re
import threading
from collections import defaultdict, deque
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from pydantic import BaseModel

from novaberg_models.chat import ModelSettings
from novaberg_models.chat.client import CHECK

MODEL = "scripted"
TEXT = "(text)"
"""Stands for the schema of a request that asks for free text."""
ANY = "(any)"


@dataclass(frozen=True)
class Reply:
    """One answer. It is streamed if the request asks for that."""

    text: str = ""
    chunks: tuple | list | None = None
    """Replaces `text`. A str is a piece of content; bytes go on the wire as they are; a number
    pauses for that many seconds, and a `threading.Event` until it is set."""
    delay: float | threading.Event = 0.0
    status: int = 200
    finish_reason: str | None = "stop"
    ending: str = "done"
    """How a stream ends: `done`, `error` (an error event), `eof` (just ends) or `drop` (cut)."""
    body: bytes | None = None
    """Replaces the whole response body."""
    headers: dict | None = None

    @property
    def pieces(self):
        return re.findall(r"\s*\S+|\s+", self.text) if self.chunks is None else self.chunks


@dataclass(frozen=True)
class Request:
    path: str
    headers: dict
    body: dict

    @property
    def schema(self):
        return self.body.get("response_format", {}).get("json_schema", {}).get("name", TEXT)

    @property
    def messages(self):
        return self.body["messages"]

    @property
    def prompt(self):
        return "\n".join(message["content"] for message in self.messages)


class ModelServer:
    def __init__(self):
        self.requests = []
        self._once = defaultdict(deque)
        self._always = {}
        self._lock = threading.Lock()
        self._closing = threading.Event()
        self._http = _Listener(("127.0.0.1", 0), _Handler)
        self._http.owner = self
        self.url = f"http://127.0.0.1:{self._http.server_port}"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closing.set()
        self._http.shutdown()
        self._http.server_close()

    def settings(self, **overrides):
        return ModelSettings(**{"url": self.url, "model": MODEL, **overrides})

    def script(self, *answers, schema=ANY):
        """Queue answers, each for one request. `schema` is an answer class or its name."""
        self._once[_name(schema)].extend(answers)

    def always(self, answer, *, schema=ANY):
        """Set the answer for when none is queued."""
        self._always[_name(schema)] = answer

    def requests_for(self, schema):
        return [request for request in self.requests if request.schema == _name(schema)]

    def reset(self):
        with self._lock:
            self.requests.clear()
            self._once.clear()
            self._always.clear()

    def reply_to(self, request):
        with self._lock:
            self.requests.append(request)
            answer = self._next_answer(request)
        if callable(answer):
            answer = answer(request)
        if isinstance(answer, BaseModel):
            answer = answer.model_dump_json()
        if isinstance(answer, dict):
            answer = json.dumps(answer, ensure_ascii=False)
        return answer if isinstance(answer, Reply) else Reply(answer)

    def pause(self, until):
        if isinstance(until, threading.Event):
            while not (until.wait(0.02) or self._closing.is_set()):
                pass
        else:
            self._closing.wait(until)

    def _next_answer(self, request):
        if request.path != "/v1/chat/completions":
            return Reply(status=404)
        if request.prompt == CHECK or request.body.get("max_tokens") == 1:
            # A check or a warming must not use up an answer that was meant for a turn.
            return self._always.get(ANY, Reply("Hallo"))
        for schema in (request.schema, ANY):
            if self._once[schema]:
                return self._once[schema].popleft()
        return self._always.get(request.schema, self._always.get(ANY, Reply(status=500)))


def _name(schema):
    return schema if isinstance(schema, str) else schema.__name__


def _json(value):
    return json.dumps(value, ensure_ascii=False).encode()


def _event(delta, finish_reason=None):
    choice = {"index": 0, "delta": delta, "finish_reason": finish_reason}
    return b"data: " + _json({"choices": [choice]}) + b"\n\n"


class _Listener(ThreadingHTTPServer):
    request_queue_size = 128


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        request = Request(self.path, {k.lower(): v for k, v in self.headers.items()}, body)
        reply = self.server.owner.reply_to(request)
        self.server.owner.pause(reply.delay)
        # A client that has timed out is gone by now.
        with suppress(ConnectionError):
            if reply.body is not None:
                self._send(reply.status, reply.body, reply.headers)
            elif reply.status != 200:
                self._send(
                    reply.status, _json({"error": {"message": request.prompt}}), reply.headers
                )
            elif body.get("stream"):
                self._stream(reply)
            else:
                text = "".join(piece for piece in reply.pieces if isinstance(piece, str))
                message = {"role": "assistant", "content": text}
                choice = {"index": 0, "message": message, "finish_reason": reply.finish_reason}
                self._send(200, _json({"choices": [choice]}))

    def _begin(self, status, headers):
        self.send_response(status)
        for name, value in {**headers, "Connection": "close"}.items():
            self.send_header(name, value)
        self.end_headers()

    def _send(self, status, body, headers=None):
        usual = {"Content-Type": "application/json", "Content-Length": len(body)}
        self._begin(status, usual | (headers or {}))
        self.wfile.write(body)

    def _stream(self, reply):
        self._begin(200, {"Content-Type": "text/event-stream", "Transfer-Encoding": "chunked"})
        self._chunk(_event({"role": "assistant"}))
        for piece in reply.pieces:
            if isinstance(piece, str):
                self._chunk(_event({"content": piece}))
            elif isinstance(piece, bytes):
                self._chunk(piece)
            else:
                self.server.owner.pause(piece)
        if reply.ending == "done":
            self._chunk(_event({}, reply.finish_reason) + b"data: [DONE]\n\n")
        elif reply.ending == "error":
            self._chunk(b'data: {"error": {"message": "out of memory"}}\n\n')
        if reply.ending != "drop":
            self._chunk(b"")

    def _chunk(self, data):
        self.wfile.write(b"%x\r\n%s\r\n" % (len(data), data))

    def log_message(self, *_):
        pass
