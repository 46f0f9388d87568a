"""Download a pinned model from Hugging Face into the Ollama at $OLLAMA_HOST: import_model.py NAME.

`ollama create` flattens folders, which loses a sentence-transformers model's pooling settings,
so the files go through the HTTP API.
"""

import hashlib
import json
import os
import shutil
import sys
import urllib.error
import urllib.request
from dataclasses import dataclass
from pathlib import Path

TOKENIZER = ("config.json", "special_tokens_map.json", "tokenizer.json", "tokenizer_config.json")
SENTENCE_FILES = (*TOKENIZER, "model.safetensors", "modules.json", "1_Pooling/config.json")
CHATML = (
    "{{- range .Messages }}<|im_start|>{{ .Role }}\n{{ .Content }}<|im_end|>\n{{ end }}"
    "<|im_start|>assistant\n"
)
# The larger SmolLM2 was trained to find tools between these tags, and to call them as a JSON list.
CHATML_WITH_TOOLS = (
    "<|im_start|>system\n{{ if .Tools }}You can call these functions:\n"
    "<tools>[{{ range $i, $tool := .Tools }}"
    "{{ if $i }}, {{ end }}{{ $tool }}{{ end }}]</tools>\n"
    'To call some, write only <tool_call>[{"name": "NAME", "arguments": {"KEY": "VALUE"}}]</tool_call>\n\n'
    "{{ end }}{{ .System }}<|im_end|>\n"
    '{{ range .Messages }}{{ if eq .Role "tool" }}<|im_start|>user\n<tool_response>{{ .Content }}'
    '</tool_response><|im_end|>\n{{ else if ne .Role "system" }}<|im_start|>{{ .Role }}\n'
    "{{ if .ToolCalls }}<tool_call>[{{ range $i, $call := .ToolCalls }}{{ if $i }}, {{ end }}"
    '{"name": "{{ $call.Function.Name }}", "arguments": {{ $call.Function.Arguments }}}{{ end }}]</tool_call>'
    "{{ else }}{{ .Content }}{{ end }}<|im_end|>\n{{ end }}{{ end }}<|im_start|>assistant\n"
)
# Models this small gain little from threads, and on a busy machine they stall each other.
ONE_THREAD = {"num_thread": 1}


@dataclass(frozen=True)
class Model:
    repository: str
    revision: str
    files: tuple[str, ...]
    settings: dict[str, object]


MODELS = {
    "smollm2:135m-instruct": Model(
        "HuggingFaceTB/SmolLM2-135M-Instruct",
        "12fd25f77366fa6b3b4b768ec3050bf629380bac",
        (*TOKENIZER, "model.safetensors"),
        # Eight bits a weight make it answer about half as fast again on a CPU.
        {"template": CHATML, "quantize": "q8_0", "parameters": {"stop": ["<|im_end|>"], **ONE_THREAD}},
    ),
    "smollm2:1.7b-instruct": Model(
        "HuggingFaceTB/SmolLM2-1.7B-Instruct",
        "31b70e2e869a7173562077fd711b654946d38674",
        (*TOKENIZER, "model.safetensors"),
        {"template": CHATML_WITH_TOOLS, "quantize": "q4_K_M", "parameters": {"stop": ["<|im_end|>"]}},
    ),
    "all-minilm:l6-v2": Model(
        "sentence-transformers/all-MiniLM-L6-v2",
        "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
        SENTENCE_FILES,
        {"parameters": ONE_THREAD},
    ),
    "all-minilm:l12-v2": Model(
        "sentence-transformers/all-MiniLM-L12-v2",
        "a50ef00143b4d5391434df20ae11632588ac25be",
        SENTENCE_FILES,
        {"parameters": ONE_THREAD},
    ),
}


def download(model: Model, name: str) -> bytes:
    path = Path(os.environ["SOLASSAY_CACHE"]) / "downloads" / model.revision / name
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        url = f"https://huggingface.co/{model.repository}/resolve/{model.revision}/{name}"
        partial = path.with_suffix(".partial")
        with urllib.request.urlopen(url, timeout=300) as reply, partial.open("wb") as out:
            shutil.copyfileobj(reply, out)
        partial.rename(path)
    return path.read_bytes()


def ollama(path: str, body: bytes | None = None, method: str | None = None) -> bytes:
    request = urllib.request.Request(f"http://{os.environ['OLLAMA_HOST']}{path}", body, method=method)
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(request, timeout=600) as reply:
        return bytes(reply.read())


def upload(content: bytes) -> str:
    digest = f"sha256:{hashlib.sha256(content).hexdigest()}"
    # Ollama drops the connection when it is sent a blob that it already has.
    try:
        ollama(f"/api/blobs/{digest}", method="HEAD")
    except urllib.error.HTTPError:
        ollama(f"/api/blobs/{digest}", content)
    return digest


def main(name: str) -> None:
    if any(known["name"] == name for known in json.loads(ollama("/api/tags"))["models"]):
        return
    model = MODELS[name]
    print(f"==> importing {model.repository} as {name}", file=sys.stderr)
    digests = {file: upload(download(model, file)) for file in model.files}
    request = {"model": name, "files": digests, "stream": False, **model.settings}
    reply = json.loads(ollama("/api/create", json.dumps(request).encode()))
    if reply.get("status") != "success":
        sys.exit(f"Ollama did not import {name}: {reply}")


if __name__ == "__main__":
    main(sys.argv[1])
