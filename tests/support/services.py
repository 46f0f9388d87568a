"""Each service's documented shapes: what it refuses, and how it answers and complains."""

import json

from support.server import Reply, completion, error, ollama_pages, ollama_reply

KEY = "sk-test-0123456789"
PORTABLE = {"type", "properties", "items", "required", "additionalProperties", "enum", "description"}
THOUGHT = 'A draft: {"findings": []}'
# Every service bills the same call: 100 tokens in, and 30 out of which 20 are reasoning.
USAGE = {"prompt_tokens": 100, "completion_tokens": 30, "total_tokens": 130}
USAGE_WITHOUT_REASONING = USAGE | {"completion_tokens": 10}

VLLM_WINDOW = 4096


class Refusal(Exception):
    def __init__(self, message, status):
        super().__init__(message)
        self.status = status


def refuse(condition, message, status=400):
    if condition:
        raise Refusal(message, status)


def subschemas(schema):
    yield schema
    for child in [*schema.get("properties", {}).values(), *filter(None, [schema.get("items")])]:
        yield from subschemas(child)


def check_schema(schema, allowed=PORTABLE):
    refuse(schema["type"] != "object", "the root must be an object")
    for part in subschemas(schema):
        refuse(set(part) - allowed, f"keywords not permitted: {set(part) - allowed}")
        if part["type"] == "object":
            refuse(part.get("additionalProperties") is not False, "additionalProperties must be false")
            refuse(set(part["required"]) != set(part["properties"]), "every property must be required")


def check_nested_schema(body, allowed=PORTABLE):
    wanted = body.get("response_format", {})
    refuse(wanted.get("type") != "json_schema" or "json_schema" not in wanted, "nothing enforces the shape")
    refuse(not wanted["json_schema"].get("name") or not wanted["json_schema"].get("strict"), "not strict")
    check_schema(wanted["json_schema"]["schema"], allowed)


def check_json_mode(call):
    refuse(call.body.get("response_format") != {"type": "json_object"}, "only json_object is available")
    refuse("json" not in call.prompt.lower(), "the messages must contain the word json")
    refuse('"additionalProperties"' not in call.prompt, "nothing gives the shape")


def openai(call, text):
    refuse("max_tokens" in call.body or "max_completion_tokens" not in call.body, "use max_completion_tokens")
    refuse(call.body["model"].startswith("o3") and call.body.get("temperature", 1) != 1, "temperature")
    check_nested_schema(call.body)
    return completion(text, usage=USAGE | {"prompt_tokens_details": None}, model="served", refusal=None)


def anthropic(call, text):
    refuse(call.headers.get("anthropic-version") != "2023-06-01", "anthropic-version is required")
    known = {"model", "max_tokens", "messages", "system", "temperature", "output_config", "thinking"}
    refuse(set(call.body) - known or "max_tokens" not in call.body, "extra or missing fields")
    refuse(any(message["role"] == "system" for message in call.body["messages"]), "no system role")
    refuse(call.body["model"] == "claude-sonnet-5" and "temperature" in call.body, "temperature")
    check_schema(call.body["output_config"]["format"]["schema"])
    return anthropic_message(text)


def anthropic_message(text, stop="end_turn"):
    cached = {"cache_read_input_tokens": 30, "cache_creation_input_tokens": 20}
    content = [{"type": "thinking", "thinking": THOUGHT}, {"type": "text", "text": text}]
    usage = {"input_tokens": 50, "output_tokens": 30} | cached
    return Reply({"model": "served", "content": content, "stop_reason": stop, "usage": usage})


def gemini(call, text):
    refuse("seed" in call.body or "max_tokens" not in call.body, 'Unknown name "seed"')
    check_nested_schema(call.body)
    if call.body["model"].startswith("gemini-3") and call.body.get("temperature") == 0:
        return completion("Let me check again. " * 50, "length", USAGE, "served")
    return completion(f"<thought>{THOUGHT}</thought>{text}", usage=USAGE_WITHOUT_REASONING, model="served")


def deepseek(call, text):
    refuse("seed" in call.body or "max_tokens" not in call.body, "unknown field")
    check_json_mode(call)
    return Reply(
        "\n\n\n" + json.dumps(completion(text, usage=USAGE, model="served", reasoning_content=THOUGHT).body)
    )


def mistral(call, text):
    known = {"model", "messages", "max_tokens", "temperature", "top_p", "random_seed", "response_format"}
    refuse(set(call.body) - known, "extra inputs are not permitted")
    refuse(call.body.get("temperature") == 0 and call.body.get("top_p") != 1, "top_p must be 1")
    check_nested_schema(call.body)
    thinking = {"type": "thinking", "thinking": [{"type": "text", "text": THOUGHT}]}
    return completion([thinking, {"type": "text", "text": text}], usage=USAGE, model="served")


def xai(call, text):
    refuse("max_completion_tokens" not in call.body, "no limit")
    check_nested_schema(call.body)
    return completion(text, "end_turn", USAGE_WITHOUT_REASONING, "served", reasoning_content=THOUGHT)


def openrouter(call, text):
    refuse(call.body.get("provider") != {"require_parameters": True}, "the host would ignore the shape")
    advertised = {"model", "messages", "provider", "max_tokens", "response_format", "seed", "temperature"}
    if call.body["model"] in ("openai/gpt-5", "acme/reasoner"):
        advertised.remove("temperature")
    refuse(set(call.body) - advertised, "No endpoints found that can handle the requested parameters", 404)
    refuse("max_tokens" not in call.body, "no limit")
    check_nested_schema(call.body)
    return completion(text, usage=USAGE, model="served", reasoning=THOUGHT)


def stream(*events):
    return Reply(
        ": keep-alive\n\n" + "".join(f"data: {json.dumps(e)}\n\n" for e in events) + "data: [DONE]\n\n"
    )


def delta(finish=None, **fields):
    return {"model": "served", "choices": [{"delta": fields, "finish_reason": finish}]}


def dashscope(call, text):
    refuse(not call.body.get("stream"), "this model only supports stream mode")
    refuse(not 0 <= call.body.get("seed", 0) < 2**31 or "max_tokens" not in call.body, "out of range")
    check_json_mode(call)
    usage = [{"choices": [], "usage": USAGE}] * (call.body.get("stream_options") == {"include_usage": True})
    parts = (
        delta(reasoning_content=THOUGHT, content=None),
        delta(content=text[:9]),
        delta("stop", content=text[9:]),
    )
    return stream(*parts, *usage)


def llama_cpp(call, text):
    refuse("max_tokens" not in call.body, "no limit")
    check_nested_schema(call.body, PORTABLE | {"maxItems", "maxLength"})
    return completion(text, usage=USAGE, model="served", reasoning_content=THOUGHT)


def vllm(call, text):
    refuse("max_completion_tokens" not in call.body, "no limit")
    prompt, reply = len(call.prompt) // 4, call.body["max_completion_tokens"]
    refuse(
        prompt + reply > VLLM_WINDOW,
        f"This model's maximum context length is {VLLM_WINDOW} tokens. However, you requested "
        f"{prompt + reply} tokens ({prompt} in the messages, {reply} in the completion).",
    )
    check_nested_schema(call.body, PORTABLE | {"maxItems", "maxLength"})
    return completion(f"{THOUGHT}</think>{text}", usage=USAGE, model="served")


def ollama(call, text):
    refuse([call.body.get(name) for name in ("stream", "truncate", "shift")] != [False] * 3, "would be cut")
    refuse("think" in call.body or not {"num_ctx", "num_predict"} <= set(call.body["options"]), "options")
    if not call.body["messages"]:
        return ollama_reply("", done_reason="load")
    check_schema(call.body["format"], PORTABLE | {"maxItems", "maxLength"})
    if call.body["model"].endswith("cloud") and '"additionalProperties"' not in call.prompt:
        text = "The cloud does not enforce `format`, so this is prose."
    return ollama_reply("", message={"content": text, "thinking": THOUGHT}, model="served", eval_count=30)


SERVICES = {
    "openai": (openai, "OPENAI_API_KEY"),
    "anthropic": (anthropic, "ANTHROPIC_API_KEY"),
    "gemini": (gemini, "GEMINI_API_KEY"),
    "deepseek": (deepseek, "DEEPSEEK_API_KEY"),
    "mistral": (mistral, "MISTRAL_API_KEY"),
    "xai": (xai, "XAI_API_KEY"),
    "openrouter": (openrouter, "OPENROUTER_API_KEY"),
    "dashscope": (dashscope, "DASHSCOPE_API_KEY"),
    "llama.cpp": (llama_cpp, "LLAMA_API_KEY"),
    "vllm": (vllm, "VLLM_API_KEY"),
    "ollama": (ollama, "OLLAMA_API_KEY"),
}


class Service:
    """Answers `text` to a request that the provider would accept, after the replies in `first`."""

    def __init__(self, serve, provider, text, first=(), name="m"):
        self.provider, self.text, self.first, self.refusals = provider, text, list(first), []
        self.check, variable = SERVICES[provider]
        self.server = serve(self.answer, ollama_pages(f"{name}:latest"))
        if provider == "vllm":
            self.server.pages = {"/v1/models": {"data": [{"id": name, "max_model_len": VLLM_WINDOW}]}}
        url = self.server.root if provider == "ollama" else self.server.url
        self.flags = ("--model", f"{provider}/{name}", "--base-url", url)
        self.env = {variable: KEY}

    def answer(self, call):
        path = {"anthropic": "/v1/messages", "ollama": "/api/chat"}.get(self.provider, "/v1/chat/completions")
        key = ("x-api-key", KEY) if self.provider == "anthropic" else ("authorization", f"Bearer {KEY}")
        try:
            refuse(call.path != path or key not in call.headers.items(), "wrong path or key")
            reply = self.check(call, self.text)
        except Refusal as refusal:
            self.refusals.append(str(refusal))
            return error(refusal.status, str(refusal))
        return self.first.pop(0) if self.first and call.body["messages"] else reply
