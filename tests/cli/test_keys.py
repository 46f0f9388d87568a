"""Where keys and code go, and what the command line overrides in a study file."""

import base64
import json
import ssl
import subprocess
from urllib.parse import quote

import pytest

from support.auditing import audit
from support.inspecting import write_files
from support.program import solassay
from support.reviewing import script
from support.server import (
    REENTRANCY,
    Reply,
    answer,
    completion,
    error,
    ollama_pages,
    ollama_reply,
    word_vectors,
)
from support.services import delta, stream
from support.suites import VULNERABLE

KEYS = {"OPENAI_API_KEY": "sk-openai-0123456789", "MISTRAL_API_KEY": "mistral-0123456789"}


def keys_seen(server):
    return {call.headers.get("authorization", "").removeprefix("Bearer ") for call in server.calls}


@pytest.mark.parametrize("name", ["", "openai=", "openai/x="])
@pytest.mark.parametrize("table", ["defaults", 'model."openai/x"', "provider.openai"])
def test_the_flag_beats_a_study_files_server(serve, run, suite, study, table, name):
    wrong, right = serve(), serve()
    path = study(f'models = ["openai/x"]\n[{table}]\nbase_url = "{wrong.url}"')
    run.bench(path, "--suite", suite, "--base-url", name + right.url, env=KEYS)
    assert (wrong.calls, keys_seen(right)) == ([], {KEYS["OPENAI_API_KEY"]})


def test_a_models_own_flag_beats_its_providers(serve, run, suite):
    chat, embedder = serve(), serve(word_vectors)
    urls = (f"--base-url=llama.cpp/e={embedder.url}", f"--base-url=llama.cpp={chat.url}")
    run.bench("--suite", suite, "--model", "llama.cpp/m", "--embedder", "llama.cpp/e", *urls)
    assert [{call.body["model"] for call in server.calls} for server in (chat, embedder)] == [{"m"}, {"e"}]


def test_a_bare_url_for_several_providers_is_refused(serve, run, suite):
    one, other = serve(), serve()
    flags = ("--suite", suite, "--model", "openai/x", "--model", "mistral/y", "--base-url", one.url)
    assert f"--base-url mistral={one.url}" in run.bench(*flags, env=KEYS, code=2).stderr
    assert one.calls == []
    run.bench(*flags, f"--base-url=mistral={other.url}", env=KEYS)
    assert (keys_seen(one), keys_seen(other)) == ({KEYS["OPENAI_API_KEY"]}, {KEYS["MISTRAL_API_KEY"]})


def test_a_bare_url_for_several_keys_of_one_provider_is_refused(serve, run, suite, study):
    server = serve()
    tables = [f'[model.{n[0]}]\nid = "compatible/m"\nkey_variable = "{n}"' for n in KEYS]
    done = run.bench(study("\n".join(tables)), "--suite", suite, "--base-url", server.url, env=KEYS, code=2)
    assert (f"--base-url M={server.url}" in done.stderr, server.calls) == (True, [])


def test_a_bare_url_that_serves_no_model_is_refused(serve, run, suite):
    server = serve()
    flags = ("--model", "openai/x", f"--base-url=openai={server.url}", "--base-url", serve().url)
    assert "serves no model" in run.bench("--suite", suite, *flags, code=2).stderr


@pytest.mark.parametrize("other", ['models = ["openai/x", "mistral/y"]', 'embedder = "mistral/e"'])
@pytest.mark.parametrize("key", ["base_url", "key_variable"])
def test_defaults_cannot_mix_providers_keys(serve, run, suite, study, other, key):
    server = serve()
    value = server.url if key == "base_url" else "OPENAI_API_KEY"
    own = "".join(f'\n[provider.{name}]\nbase_url = "{server.url}"' for name in ("openai", "mistral"))
    path = study(f'{other}\n[defaults]\n{key} = "{value}"{own}')
    done = run.bench(path, "--suite", suite, "--model", "openai/x", env=KEYS, code=2)
    assert ("study.toml:3" in done.stderr, server.calls) == (True, [])


def test_an_embedder_of_another_provider_keeps_its_server(serve, run, suite, study):
    chat, embedder = serve(), serve(word_vectors)
    path = study(f'embedder = "mistral/e"\n[provider.mistral]\nbase_url = "{embedder.url}"')
    run.bench(path, "--suite", suite, "--model", "openai/x", "--base-url", chat.url, env=KEYS)
    assert (keys_seen(chat), keys_seen(embedder)) == ({KEYS["OPENAI_API_KEY"]}, {KEYS["MISTRAL_API_KEY"]})


def test_a_bare_url_is_for_what_the_command_calls(serve, study, tmp_path):
    wrong, chat, embedder = serve(word_vectors), serve(script()), serve(word_vectors)
    own = "".join(f'\n[provider.{name}]\nbase_url = "{wrong.url}"' for name in ("openai", "mistral"))
    path = study(f'models = ["compatible/m"]\nembedder = "mistral/e"{own}')
    env = KEYS | {"SOLASSAY_CACHE": str(tmp_path / "cache")}
    project = write_files(tmp_path / "p", {"A.sol": VULNERABLE.replace("NUMBER", "1")})
    audit(project, "--model", "openai/x", "--study", path, "--base-url", chat.url, env=env)
    flags = ("--study", path, "--base-url", embedder.url)
    solassay("classify", "-", *flags, stdin=json.dumps(REENTRANCY), env=env)
    assert wrong.calls == []
    assert (keys_seen(chat), keys_seen(embedder)) == ({KEYS["OPENAI_API_KEY"]}, {KEYS["MISTRAL_API_KEY"]})


def test_an_embedders_redirect_is_not_followed(serve, tmp_path):
    elsewhere = serve(word_vectors)
    server = serve(lambda call: Reply("", 308, {"Location": elsewhere.root + call.path}))
    flags = ("--embedder", "mistral/e", "--base-url", server.url)
    env = KEYS | {"SOLASSAY_CACHE": str(tmp_path)}
    done = solassay("classify", "-", *flags, stdin=json.dumps(REENTRANCY), env=env, code=2)
    assert ("redirect" in done.stderr, elsewhere.calls) == (True, [])


def test_token_flags_beat_a_study_files_parameters(serve, run, suite, study):
    hosted, local = serve(), serve(lambda _: ollama_reply(answer()), ollama_pages("m:latest"))
    path = study("""
        [model."compatible/m"]
        parameters = { max_tokens = 5000 }
        [model."ollama/m"]
        parameters = { options = { num_predict = 5000, num_ctx = 6000 } }
    """)
    urls = (f"--base-url=compatible={hosted.url}", f"--base-url=ollama={local.root}")
    run.bench(path, "--suite", suite, *urls, "--max-tokens", 300, "--context", 4000)
    options = local.calls[-1].body["options"]
    assert (hosted.calls[0].body["max_tokens"], options["num_predict"], options["num_ctx"]) == (
        300,
        300,
        4000,
    )


def test_a_price_beats_that_of_the_only_model(serve, run, suite, study):
    path = study('[model."compatible/m"]\nprice = { input = 0, output = 0 }')
    run.bench(path, "--suite", suite, *serve().flags, "--price", "0/1000")
    assert run.row()["cost"] == pytest.approx(0.04)


def test_a_named_model_beats_a_study_files_exclusion(serve, run, suite, study):
    server = serve()
    path = study('models = ["compatible/a", "compatible/m"]\nexclude = "compatible"')
    run.bench(path, "--suite", suite, *server.flags)
    assert {call.body["model"] for call in server.calls} == {"m"}


def test_an_excluded_provider_gets_no_code_through_a_label(serve, run, suite, study):
    server = serve()
    path = study('models = ["openai/x", "mine"]\n[model.mine]\nid = "openai/y"')
    flags = ("--exclude", "openai", "--tool", "native", f"--base-url=openai={server.url}")
    run.bench(path, "--suite", suite, *flags)
    assert server.calls == []


def test_a_replaced_embedder_is_not_called(serve, run, suite, study):
    old, new = serve(), serve(word_vectors)
    path = study(f'embedder = "vllm/old"\n[model."vllm/old"]\nbase_url = "{old.url}"')
    flags = ("--embedder", "llama.cpp/e", f"--base-url=llama.cpp={new.url}", "--tool", "native")
    run.bench(path, "--suite", suite, *flags)
    assert (old.calls, len(new.calls) > 0) == ([], True)


SECRET = "sk-Ab/9+Zq=secretpart0123456789"


def as_units(text):
    return "".join(f"\\u{ord(c):04X}" for c in text)


# Each is put in a JSON string as it is.
ECHOES = {
    "some escapes": SECRET.replace("+", "\\u002b").replace("/", "\\/").replace("=", "\\u003d"),
    "all escapes": as_units(SECRET),
    "quoted twice": json.dumps(SECRET.replace("/", "\\/").replace("+", "\\u002b"))[1:-1],
    "in a URL": quote(SECRET, safe=""),
    "in a URL twice": quote(quote(SECRET, safe=""), safe=""),
    "in HTML": SECRET.replace("/", "&#x2F;").replace("+", "&#43;").replace("=", "&equals;"),
    "in lower case": SECRET.lower(),
    "cut short": SECRET[:-3],
    "in hexadecimal": SECRET.encode().hex(),
    **{f"in Base64 at {n}": base64.b64encode(f"{'x' * n}{SECRET}.".encode()).decode() for n in range(3)},
}


@pytest.mark.parametrize("name", ECHOES)
@pytest.mark.parametrize("status", [200, 401])
def test_an_echoed_key_is_hidden(serve, run, suite, name, status):
    echo = ECHOES[name]
    reply = completion(answer(REENTRANCY) + " ECHO") if status == 200 else error(status, "bad key ECHO")
    server = serve(lambda _: Reply(json.dumps(reply.body).replace("ECHO", echo), status))
    env = {"COMPATIBLE_API_KEY": SECRET}
    done = run.bench("--suite", suite, *server.flags, env=env, code=0 if status == 200 else 3)
    kept = run.bytes_on_disk() + (done.stdout + done.stderr).encode()
    assert (b"secretpart" in kept, echo[8:-8].encode() in kept, b"[key]" in kept) == (False, False, True)


@pytest.mark.parametrize("field", ["content", "reasoning_content"])
def test_a_key_in_pieces_of_a_stream_is_hidden(serve, run, suite, field):
    pieces = (delta(**{field: SECRET[:9]}), delta(**{field: SECRET[9:]}))
    server = serve(lambda _: stream(*pieces, delta("stop", content=answer(REENTRANCY))))
    run.bench("--suite", suite, *server.flags, env={"COMPATIBLE_API_KEY": SECRET})
    assert (b"secretpart" in run.bytes_on_disk(), run.row()["tp"]) == (False, 2)


def test_a_key_in_a_list_of_models_is_hidden(serve, run, suite):
    server = serve(pages={"/v1/models": {"data": [{"id": f"for {SECRET}"}]}})
    flags = ("--suite", suite, "--model", "vllm/m", "--base-url", server.url)
    assert "for [key]" in run.bench(*flags, env={"VLLM_API_KEY": SECRET}, code=2).stderr


@pytest.mark.parametrize("variable", ["SSL_CERT_FILE", "SSL_CERT_DIR"])
def test_a_private_certificate_is_trusted_only_when_named(serve, run, suite, tmp_path, variable):
    folder, key = tmp_path / "trusted", tmp_path / "key.pem"
    folder.mkdir()
    certificate = folder / "ours.pem"
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*request.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    subprocess.run(["openssl", "rehash", folder], check=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    server = serve(tls=tls)
    flags = ("--suite", suite, *server.flags)
    refused = run.bench(*flags, code=2)
    run.bench(*flags, env={variable: str(certificate if variable == "SSL_CERT_FILE" else folder)})
    assert (len(server.calls), "SSL_CERT_FILE" in refused.stderr) == (4, True)
