"""A scripted loopback server. It stands in for hosted services and for faults, never for a model."""

import json
import socket
import struct
import threading
import zlib
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

REENTRANCY = {
    "name": "Reentrancy",
    "definition": "An external call lets the callee call back in before the state is updated.",
    "manifestation": "The balance is cleared after the call.",
}


def answer(*findings):
    return json.dumps({"findings": list(findings)})


@dataclass
class Call:
    path: str
    headers: dict
    body: dict

    @property
    def prompt(self):
        return "\n".join(str(message["content"]) for message in self.body["messages"])


@dataclass
class Reply:
    body: object = ""
    status: int = 200
    headers: dict = field(default_factory=dict)
    fault: str = ""  # "reset", "stall" or "cut"


def completion(content, finish="stop", usage=None, model="m", **message):
    choice = {"finish_reason": finish, "message": {"content": content, **message}}
    usage = usage or {"prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 110}
    return Reply({"model": model, "choices": [choice], "usage": usage})


def error(status, message, headers=None, **details):
    return Reply({"error": {"message": message, **details}}, status, headers or {})


def by_prompt(call):
    """The same prompt always gets the same answer: Reentrancy for about half of them."""
    return completion(answer(REENTRANCY) if zlib.crc32(call.prompt.encode()) % 2 else answer())


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self):
        page = self.server.pages.get(self.path)
        self.send(Reply(page) if page else error(404, "no such page"))

    def do_POST(self):
        size = int(self.headers["Content-Length"])
        body = self.rfile.read(size)
        if len(body) < size:
            return
        if self.path in self.server.pages:
            self.do_GET()
            return
        call = Call(
            self.path, {name.lower(): value for name, value in self.headers.items()}, json.loads(body)
        )
        with self.server.lock:
            self.server.calls.append(call)
            self.server.busy += 1
            self.server.busiest = max(self.server.busiest, self.server.busy)
        try:
            reply = self.server.script(call)
        finally:
            with self.server.lock:
                self.server.busy -= 1
        self.send(reply)

    def send(self, reply):
        self.close_connection = bool(reply.fault)
        if reply.fault == "stall":
            self.rfile.read(1)  # Returns when the client hangs up.
            return
        if reply.fault == "reset":
            self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            self.rfile.close()
            self.connection.close()
            return
        body = (reply.body if isinstance(reply.body, str) else json.dumps(reply.body)).encode()
        self.send_response(reply.status)
        for name, value in (reply.headers | {"Content-Length": len(body)}).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if reply.fault == "cut" else body)


class Server(ThreadingHTTPServer):
    """`script` answers each call. `pages` maps other paths to the JSON that they always give."""

    request_queue_size = 256

    def __init__(self, script=by_prompt, pages=None, port=0, tls=None):
        super().__init__(("127.0.0.1", port), Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.script = script
        self.pages = pages or {}
        self.calls = []
        self.busy = self.busiest = 0
        self.lock = threading.Lock()
        self.root = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}"
        self.url = self.root + "/v1"
        self.flags = ("--model", "compatible/m", "--base-url", self.url)
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def close(self):
        self.shutdown()
        self.server_close()


def word_vectors(call):
    vectors = [[0.01] * 64 for _ in call.body["input"]]
    for vector, text in zip(vectors, call.body["input"], strict=True):
        for word in text.lower().split():
            vector[zlib.crc32(word.encode()) % 64] += 1
    return Reply({"data": [{"index": i, "embedding": v} for i, v in enumerate(vectors)][::-1]})


def ollama_pages(*names, version="0.24.0", digest="abc123", context=8192):
    models = [{"name": name, "digest": digest, "details": {"quantization_level": "Q4_K_M"}} for name in names]
    return {
        "/api/tags": {"models": models},
        "/api/version": {"version": version},
        "/api/show": {"capabilities": ["completion"], "model_info": {"llama.context_length": context}},
    }


def ollama_reply(content, **fields):
    totals = {"model": "m", "done": True, "done_reason": "stop", "prompt_eval_count": 100, "eval_count": 10}
    return Reply(totals | {"message": {"content": content}} | fields)
