#include "llm/probe.h"

#include <fmt/core.h>
#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "llm/dialect.h"
#include "llm/redact.h"
#include "llm/url.h"

namespace solassay::llm {
namespace {

constexpr Seconds kDeadline{10};
// The first to honour `truncate` and `shift`.
constexpr std::array<double, 3> kOldestOllama{0, 12, 6};

Response ask(const Model& model, const std::string& url, std::string body = {}) {
  Response response =
      fetch({url, dialect_of(model).headers(model.key), std::move(body), kDeadline});
  const Redactor redactor(model.key);
  if (redactor.is_real_key()) redactor.redact(response.body);
  return response;
}

void check_settings(const Model& model, Purpose purpose) {
  const Provider& provider = model.provider;
  if (provider.urls.empty()) {
    throw Error(fmt::format("`{}` has no server", model.id),
                "name it with `--base-url`, such as `http://127.0.0.1:8080/v1`");
  }
  if (purpose == Purpose::Embedding &&
      (provider.embedding_batch == 0 || dialect_of(model).embed == nullptr)) {
    throw Error(fmt::format("{} offers no embeddings", provider.name),
                "name an embedder at another provider, or none");
  }
  const bool needs_key = provider.hosted && provider.name != "compatible" &&
                         !provider.key_variable.empty() &&
                         !std::ranges::all_of(provider.urls, is_loopback);
  if (needs_key && model.key.empty()) {
    throw Error(fmt::format("`{}` needs a key", model.id), "set " + provider.key_variable);
  }
  if (std::ranges::any_of(model.key, [](char c) { return c <= ' ' || c > '~'; })) {
    throw Error(provider.key_variable + " holds a space, a line break or a non-ASCII character",
                "set it to the key alone");
  }
}

std::string listing(const Json& entries, std::string_view field) {
  std::vector<std::string> names;
  for (const Json& entry : entries) names.push_back(string_of(member(entry, field)));
  return names.empty() ? "none" : shorten(join(names, ", "), 400);
}

bool is_too_old(const std::string& version) {
  const std::vector<std::string> parts = split(version, ".-");
  if (parts.size() < kOldestOllama.size()) return false;
  std::array<double, 3> numbers{};
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    numbers.at(i) = parse_number(parts[i]).value_or(0);
  }
  // A build from source calls itself 0.0.0.
  return numbers != std::array<double, 3>{} && numbers < kOldestOllama;
}

void read_details(const Model& model, Purpose purpose, const std::string& url, Served& served) {
  const Json shown =
      parse_json(ask(model, url + "/api/show", to_text({{"model", model.name}})).body);
  const Json& able = member(shown, "capabilities");
  const std::string wanted = purpose == Purpose::Chat ? "completion" : "embedding";
  if (able.is_array() && std::ranges::find(able, Json(wanted)) == able.end()) {
    throw Error(fmt::format("`{}` is no {} model", model.id, wanted),
                "give a chat model to `--model`, and an embedding model to `--embedder`");
  }
  served.has_tools = !able.is_array() || std::ranges::find(able, Json("tools")) != able.end();
  const Json& info = member(shown, "model_info");
  for (const auto& item : info.items()) {
    const std::int64_t most = tokens_of(item.value());
    if (item.key().ends_with(".context_length") && most > 0) {
      served.context = model.is_context_set ? std::min(most, model.context) : most;
    }
  }
}

Served read_ollama(const Model& model, Purpose purpose, const std::string& url, const Json& tags) {
  const Json& models = member(tags, "models");
  if (!models.is_array()) {
    throw Error(fmt::format("{} does not answer as Ollama does", url),
                "give Ollama's address without `/v1`, or use `compatible/" + model.name + "`");
  }
  const std::string name = lower(model.name);
  const auto entry = std::ranges::find_if(models, [&](const Json& candidate) {
    const std::string listed = lower(string_of(member(candidate, "name")));
    return listed == name || listed == name + ":latest";
  });
  if (entry == models.end()) {
    throw Error(fmt::format("Ollama at {} has no model `{}`; it has: {}", url, model.name,
                            listing(models, "name")),
                fmt::format("run `ollama pull {}`", model.name));
  }
  Served served{.server_version =
                    string_of(member(parse_json(ask(model, url + "/api/version").body), "version")),
                .digest = string_of(member(*entry, "digest")),
                .quantisation = string_of(member(member(*entry, "details"), "quantization_level"))};
  if (purpose == Purpose::Chat && is_too_old(served.server_version)) {
    throw Error(
        fmt::format("Ollama {} at {} cuts long prompts silently", served.server_version, url),
        "upgrade to 0.12.6 or later");
  }
  read_details(model, purpose, url, served);
  return served;
}

Served read_openai(const Model& model, const std::string& url, const Json& list) {
  const Json& models = member(list, "data");
  const auto entry = std::ranges::find_if(
      models, [&](const Json& candidate) { return member(candidate, "id") == model.name; });
  if (entry == models.end() && models.is_array() && model.provider.lists_every_model) {
    throw Error(
        fmt::format("{} has no model `{}`; it has: {}", url, model.name, listing(models, "id")),
        "use one of those names, or start the server with this model");
  }
  Served served;
  // The names are OpenRouter's, Mistral's, Anthropic's and Groq's.
  for (const char* field :
       {"context_length", "max_context_length", "max_input_tokens", "context_window"}) {
    if (entry != models.end() && tokens_of(member(*entry, field)) > 0)
      served.context = tokens_of(member(*entry, field));
  }
  if (entry != models.end() && tokens_of(member(*entry, "max_model_len")) > 0) {
    served.window = tokens_of(member(*entry, "max_model_len"));
    served.context = served.window;
  }
  if (member(first(models), "owned_by") == "llamacpp" && url.ends_with("/v1")) {
    const Json props = parse_json(ask(model, url.substr(0, url.size() - 3) + "/props").body);
    served.server_version = string_of(member(props, "build_info"));
    const std::int64_t context =
        tokens_of(member(member(props, "default_generation_settings"), "n_ctx"));
    if (context > 0) served.context = context;
    served.slots = tokens_of(member(props, "total_slots"));
    served.has_tools = member(member(props, "chat_template_caps"), "supports_tools") != false;
  }
  return served;
}

}  // namespace

Served probe(const Model& model, Purpose purpose) {
  check_settings(model, purpose);
  const bool ollama = model.provider.is_ollama();
  std::optional<Served> agreed;
  std::vector<std::string> unreachable;
  for (const std::string& url : model.provider.urls) {
    const Response response = ask(model, url + std::string(dialect_of(model).models_path));
    if (response.delivery == Delivery::NotSent) {
      unreachable.push_back(fmt::format("cannot reach {}: {}", url, response.problem));
      continue;
    }
    // A bad key or a passing fault shows in the first call, and stops that lane only.
    Served served;
    const Json list = parse_json(response.body);
    if (response.status == 200 || (ollama && response.status == 404)) {
      served = ollama ? read_ollama(model, purpose, url, list) : read_openai(model, url, list);
    }
    if (!agreed || agreed->digest.empty()) {
      if (agreed) served.slots = std::max(served.slots, agreed->slots);
      agreed = std::move(served);
    } else if (!served.digest.empty() && served.digest != agreed->digest) {
      throw Error(fmt::format("the replicas of `{}` hold different weights", model.id),
                  "pull the same model on each");
    }
  }
  if (!agreed) {
    throw Error(fmt::format("`{}`: {}", model.id, join(unreachable, "; ")),
                ollama ? "start it with `ollama serve`, or name it in OLLAMA_HOST or `--base-url`"
                       : "start the server, or correct `--base-url`");
  }
  agreed->warnings = std::move(unreachable);
  return *agreed;
}

}  // namespace solassay::llm
