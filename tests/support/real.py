"""The real programs that `scripts/setup --dev` installs. A test fails if one is missing."""

import json
import os
import re
import subprocess
import urllib.request
from contextlib import suppress

from support.program import CACHE, free_port, wait_until

CHAT = "smollm2:135m-instruct"
EMBEDDER = "all-minilm:l6-v2"


def ollama_environment():
    assert "OLLAMA_HOST" in os.environ, "run this test under scripts/with-ollama"
    return {"OLLAMA_HOST": os.environ["OLLAMA_HOST"]}


def compile_sources(version, sources):
    """solc's errors, and its output for each contract by file."""
    request = {
        "language": "Solidity",
        "sources": {name: {"content": text} for name, text in sources.items()},
        "settings": {"outputSelection": {"*": {"*": ["evm.bytecode.opcodes"]}}},
    }
    command = [CACHE / f"bin/solc-{version}", "--standard-json"]
    done = subprocess.run(command, input=json.dumps(request), capture_output=True, text=True, check=True)
    output = json.loads(done.stdout)
    errors = [entry["formattedMessage"] for entry in output.get("errors", []) if entry["severity"] == "error"]
    return errors, output.get("contracts", {})


def compiler_for(text):
    """The installed version that the file's pragma asks for."""
    pragma = re.search(r"pragma solidity\D*0\.(\d+)\.(\d+)", text)
    minor, patch = map(int, pragma.groups()) if pragma else (8, 0)
    older = {4: "0.4.26", 5: "0.5.17", 6: "0.6.12", 7: "0.7.6"}
    if minor in older and not re.search(r"pragma solidity *>[^;<]*(<\s*0\.9[^;]*)?;", text):
        return older[minor]
    return "0.8.39" if minor == 8 and patch > 17 else "0.8.17"


def weights_of(model):
    """The GGUF file that Ollama made when it imported the model."""
    store = CACHE / "ollama-models"
    [manifest] = store.glob("manifests/*/*/" + model.replace(":", "/"))
    [layer] = [
        one for one in json.loads(manifest.read_text())["layers"] if one["mediaType"].endswith("model")
    ]
    return store / "blobs" / layer["digest"].replace(":", "-")


class LlamaServer:
    def __init__(self, context=4096):
        port = free_port()
        self.url = f"http://127.0.0.1:{port}/v1"
        flags = (
            f"--port {port} --ctx-size {context} --parallel 1 --threads 1 --chat-template chatml --offline"
        )
        command = [CACHE / "bin/llama-server", "--model", weights_of(CHAT), *flags.split()]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)

    def wait(self):
        def ready():
            assert self.process.poll() is None, "llama-server stopped"
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with suppress(OSError), direct.open(self.url + "/health"):
                return True

        wait_until(ready)

    def kill(self):
        self.process.kill()
        self.process.wait()
