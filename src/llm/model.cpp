#include "llm/model.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "llm/url.h"

namespace solassay::llm {
namespace {

// Those members of a request's `parameters` that limit the reply.
std::vector<Json*> reply_limits(Json& parameters, const Provider& provider) {
  std::vector<Json*> limits;
  for (const std::string& field :
       {provider.token_field, std::string("max_tokens"), std::string("max_completion_tokens")}) {
    if (parameters.contains(field)) limits.push_back(&parameters[field]);
  }
  if (member(parameters, "options").contains("num_predict"))
    limits.push_back(&parameters["options"]["num_predict"]);
  return limits;
}

}  // namespace

bool Model::is_local() const {
  // `compatible` can be anything, so only its address tells.
  if (provider.name == "compatible" && std::ranges::all_of(provider.urls, is_loopback)) return true;
  return !provider.hosted && !is_ollama_cloud();
}

bool Model::is_ollama_cloud() const {
  return name.ends_with("-cloud") || name.ends_with(":cloud") ||
         std::ranges::any_of(provider.urls,
                             [](const std::string& url) { return contains(url, "//ollama.com"); });
}

std::optional<Price> Model::billed_at() const {
  // An address on loopback tells nothing here: it may be a gateway to a paid service.
  return price || provider.hosted || is_ollama_cloud() ? price : Price{};
}

std::optional<std::int64_t> Model::listed_context() const {
  std::optional<std::int64_t> tokens;
  // The longest prefix comes last.
  for (const auto& [prefix, size] : provider.contexts) {
    if (name.starts_with(prefix)) tokens = size;
  }
  return tokens;
}

double Model::most_output_tokens() const {
  Json parameters = parse_json(provider.parameters);
  auto most = static_cast<double>(max_tokens);
  for (const Json* limit : reply_limits(parameters, provider)) {
    // To llama.cpp and Ollama, -1 means until the context is full.
    const double tokens = number_of(*limit).value_or(0);
    most = std::max(most, tokens < 0 ? static_cast<double>(context) : tokens);
  }
  const double choices = std::max(1.0, number_of(member(parameters, "n")).value_or(1));
  return choices * (most + static_cast<double>(provider.uncapped_reasoning));
}

void Model::set_max_tokens(std::int64_t tokens) {
  max_tokens = tokens;
  Json parameters = parse_json(provider.parameters);
  for (Json* limit : reply_limits(parameters, provider)) *limit = tokens;
  provider.parameters = to_text(parameters);
}

void Model::set_context(std::int64_t tokens) {
  context = tokens;
  is_context_set = true;
  Json parameters = parse_json(provider.parameters);
  if (member(parameters, "options").contains("num_ctx")) parameters["options"]["num_ctx"] = tokens;
  provider.parameters = to_text(parameters);
}

}  // namespace solassay::llm
