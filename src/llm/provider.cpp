#include "llm/provider.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/embedded.h"
#include "base/limits.h"
#include "llm/dialect.h"
#include "llm/url.h"

namespace solassay::llm {
namespace {

ErrorRule read_rule(const Config& table) {
  table.allow_keys({"status", "says", "with_retry_after", "is"});
  const Config& fault = table.at("is");
  ErrorRule rule{.needs_retry_after = table.boolean_or("with_retry_after", false),
                 .fault = kFaults.parse(fault.string(), fault.where())};
  if (rule.fault == Fault::None) {
    throw Error(fault.where(), "an error rule cannot mean `" + fault.string() + "`",
                "use `transient`, `throttled`, `rejected`, `refused` or `account`");
  }
  if (const Config* status = table.find("status")) {
    rule.status = static_cast<int>(status->integer(100, 599));
  }
  for (const std::string& phrase : table.strings("says")) rule.phrases.push_back(lower(phrase));
  return rule;
}

void read_into(Provider& provider, const Config& table) {
  table.allow_keys({"dialect", "base_url", "key_variable", "hosted", "token_field", "seed_field",
                    "schema", "schema_bounds", "stream", "parameters", "no_temperature",
                    "uncapped_reasoning", "concurrency", "one_model", "lists_every_model",
                    "embedding_batch", "errors", "contexts"});
  if (const Config* v = table.find("dialect")) {
    provider.dialect = dialect_named(v->string(), v->where()).name;
  }
  if (const Config* v = table.find("schema")) {
    provider.schema = kSchemaModes.parse(v->string(), v->where());
  }
  if (const Config* v = table.find("parameters")) {
    provider.parameters = merge_parameters(provider.parameters, *v);
  }
  if (const Config* v = table.find("uncapped_reasoning")) {
    provider.uncapped_reasoning = v->integer(0, limits::kTokens);
  }
  if (const Config* v = table.find("concurrency")) {
    provider.concurrency = static_cast<std::size_t>(v->integer(1, limits::kConcurrency));
  }
  if (const Config* v = table.find("embedding_batch")) {
    provider.embedding_batch = static_cast<std::size_t>(v->integer(0, 2048));
  }
  if (const Config* v = table.find("contexts")) {
    for (const Config& size : v->entries())
      provider.contexts[size.key()] = size.integer(1, limits::kTokens);
  }
  if (table.find("base_url") != nullptr) provider.urls = read_urls(table);
  if (table.find("no_temperature") != nullptr) {
    provider.no_temperature = table.strings("no_temperature");
  }
  provider.key_variable = table.string_or("key_variable", provider.key_variable);
  provider.hosted = table.boolean_or("hosted", provider.hosted);
  provider.token_field = table.string_or("token_field", provider.token_field);
  provider.seed_field = table.string_or("seed_field", provider.seed_field);
  provider.schema_bounds = table.boolean_or("schema_bounds", provider.schema_bounds);
  provider.stream = table.boolean_or("stream", provider.stream);
  provider.one_model = table.boolean_or("one_model", provider.one_model);
  provider.lists_every_model = table.boolean_or("lists_every_model", provider.lists_every_model);

  std::vector<ErrorRule> rules;
  for (const Config& rule : table.list("errors")) rules.push_back(read_rule(rule));
  provider.errors.insert(provider.errors.begin(), rules.begin(), rules.end());
}

}  // namespace

Providers::Providers() {
  read(Config::parse(embedded("providers.toml")).at("provider"));
  if (const auto host = environment("OLLAMA_HOST")) {
    std::ranges::find(providers_, "ollama", &Provider::name)->urls = {ollama_url(*host)};
  }
}

void Providers::read(const Config& tables) {
  for (const Config& table : tables.entries()) {
    const std::string name = lower(table.key());
    if (find(name) == nullptr) providers_.push_back({.name = name});
    read_into(*std::ranges::find(providers_, name, &Provider::name), table);
  }
}

const Provider* Providers::find(std::string_view name) const {
  const auto found = std::ranges::find(providers_, lower(name), &Provider::name);
  return found == providers_.end() ? nullptr : &*found;
}

const Provider& Providers::at(std::string_view name, const Location& where) const {
  if (const Provider* provider = find(name)) return *provider;
  std::vector<std::string> known;
  known.reserve(providers_.size());
  for (const Provider& provider : providers_) known.push_back(provider.name);
  throw unknown_name(where, "provider", name, known);
}

std::vector<std::string> read_urls(const Config& table) {
  std::vector<std::string> urls;
  for (const Config& url : table.list("base_url")) {
    urls.push_back(base_url(url.string(), url.where()));
  }
  return urls;
}

std::string merge_parameters(const std::string& base, const Config& table) {
  Json merged = parse_json(base);
  for (const Config& entry : table.entries()) merged.merge_patch({{entry.key(), entry.json()}});
  return to_text(merged);
}

}  // namespace solassay::llm
