"""A scripted loopback service that takes a set time to answer. It is no model.

The first part of a path names the lane: `/mistral/v1/chat/completions`, `/ollama/api/chat`.
"""

import asyncio
import json
import random
import re
import selectors
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from common import DATASETS

Json = dict[str, Any]
FIELDS = ("name", "definition", "manifestation")


@dataclass
class Lane:
    limit: int = 1_000_000  # Calls beyond it get a 429 with no `Retry-After`.
    busy: int = 0
    answered: int = 0
    refused: int = 0
    work: float = 0  # The sum of the delays.
    last_answer: float = 0

    @property
    def bound(self) -> float:
        """No client can finish sooner."""
        return self.work / self.limit


class Service:
    """`delay` gives the seconds for a model in an experiment."""

    def __init__(self, delay: Callable[[str, str], float] = lambda _model, _experiment: 0) -> None:
        self.delay = delay
        self.lanes: dict[str, Lane] = defaultdict(Lane)
        self.local_models: list[str] = []
        self.random = random.Random(1)
        self.findings = list(map(json.loads, (DATASETS / "detections.jsonl").read_text().splitlines()))
        # epoll rounds every wait up to a millisecond.
        loop = asyncio.SelectorEventLoop(selectors.SelectSelector())
        server = loop.run_until_complete(asyncio.start_server(self.converse, "127.0.0.1", 0, backlog=512))
        self.url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        threading.Thread(target=loop.run_forever, daemon=True).start()

    async def converse(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(asyncio.IncompleteReadError, ConnectionError):
            while True:
                head = (await reader.readuntil(b"\r\n\r\n")).decode().lower()
                size = re.search(r"content-length: (\d+)", head)
                request = json.loads(await reader.readexactly(int(size[1]) if size else 0) or "{}")
                status, text = await self.answer(head.split()[1], request)
                body = text.encode()
                head = f"HTTP/1.1 {status} -\r\nContent-Type: application/json\r\nContent-Length: {len(body)}"
                writer.write(f"{head}\r\n\r\n".encode() + body)
        writer.close()

    def page(self, path: str) -> Json:
        if path.endswith("/api/tags"):
            return {"models": [{"name": name, "digest": "0"} for name in self.local_models]}
        if path.endswith("/api/show"):
            return {"capabilities": ["completion"], "model_info": {"llama.context_length": 131072}}
        return {"version": "0.24.0", "done": True} if "/api/" in path else {}

    def content(self) -> str:
        """Three findings on average, as in the study. No two are alike, so each is classified."""
        chosen = self.random.sample(self.findings, self.random.randint(0, 6))
        findings = [{field: finding[field] for field in FIELDS} for finding in chosen]
        for finding in findings:
            finding["definition"] += f" ({self.random.getrandbits(32)})"
        return json.dumps({"findings": findings})

    async def answer(self, path: str, request: Json) -> tuple[int, str]:
        if not request.get("messages"):
            page = self.page(path)
            return (200 if page else 404), json.dumps(page)
        lane = self.lanes[path.split("/")[1]]
        if lane.busy >= lane.limit:
            lane.refused += 1
            return 429, json.dumps({"error": {"message": "too many requests"}})
        experiment = re.match(r"Experiment (\d+)", request["messages"][-1]["content"])
        delay = self.delay(request["model"], experiment[1] if experiment else "")
        due = time.monotonic() + delay
        reply = self.in_dialect(path, request)
        lane.busy += 1
        await asyncio.sleep(due - time.monotonic())
        lane.busy -= 1
        lane.answered += 1
        lane.work += delay
        lane.last_answer = time.monotonic()
        return 200, reply

    def in_dialect(self, path: str, request: Json) -> str:
        message = {"role": "assistant", "content": self.content()}
        if path.endswith("/api/chat"):
            return json.dumps({"message": message, "done": True, "prompt_eval_count": 900, "eval_count": 200})
        streams = request.get("stream")
        reply = {
            "id": "1",
            "object": "chat.completion",
            "created": 0,
            "model": request["model"],
            "choices": [{"index": 0, "finish_reason": "stop", "delta" if streams else "message": message}],
            "usage": {"prompt_tokens": 900, "completion_tokens": 200, "total_tokens": 1100},
        }
        return f"data: {json.dumps(reply)}\n\ndata: [DONE]\n\n" if streams else json.dumps(reply)
