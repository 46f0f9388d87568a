"""A bare client of `solassay lsp`, which can also send what no editor would."""

import json
import subprocess
from pathlib import Path
from typing import Any


class Editor:
    def __init__(self, program: Path, folder: Path, **options: Any) -> None:
        self.process = subprocess.Popen(
            [program, "lsp"], cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        assert self.process.stdin and self.process.stdout
        self.pipe, self.replies = self.process.stdin, self.process.stdout
        self.version = 0
        self.request("initialize", rootUri=folder.as_uri(), capabilities={}, initializationOptions=options)

    def write(self, body: bytes) -> None:
        self.pipe.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.pipe.flush()

    def read(self) -> Any:
        length = int(self.replies.readline().split()[1])
        self.replies.readline()
        return json.loads(self.replies.read(length))

    def notify(self, method: str, **parameters: Any) -> None:
        self.write(json.dumps({"jsonrpc": "2.0", "method": method, "params": parameters}).encode())

    def request(self, method: str, **parameters: Any) -> Any:
        self.write(json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": parameters}).encode())
        while "id" not in (reply := self.read()):
            pass
        return reply

    def diagnostics(self, uri: str, version: int | None = None) -> Any:
        while True:
            said = self.read().get("params", {})
            if said.get("uri") == uri and version in (None, said.get("version")):
                return said["diagnostics"]

    def open(self, uri: str, text: str) -> Any:
        self.version += 1
        self.notify("textDocument/didOpen", textDocument={"uri": uri, "version": self.version, "text": text})
        return self.diagnostics(uri, self.version)

    def edit(self, uri: str, text: str) -> Any:
        self.version += 1
        self.notify(
            "textDocument/didChange",
            textDocument={"uri": uri, "version": self.version},
            contentChanges=[{"text": text}],
        )
        return self.diagnostics(uri, self.version)

    def close(self) -> int:
        self.request("shutdown")
        self.notify("exit")
        self.process.communicate()
        return self.process.returncode
