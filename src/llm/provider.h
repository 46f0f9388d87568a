#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <map>
#include "base/config.h"
#include "llm/message.h"

namespace solassay::llm {

// How a model is held to the reply's schema.
enum class SchemaMode : std::uint8_t {
  Parameter,
  Both,      // For servers that may ignore the parameter.
  JsonMode,  // The service promises JSON, and the system prompt gives its shape.
  Prompt,
};
inline constexpr Names<SchemaMode, 4> kSchemaModes{"schema mode",
                                                   {"parameter", "both", "json-mode", "prompt"}};

// A service's exception to the usual meaning of an HTTP status.
struct ErrorRule {
  std::optional<int> status;
  std::vector<std::string> phrases;  // The body has one of these, in any letter case.
  bool needs_retry_after = false;
  Fault fault = Fault::Rejected;
};

// All that differs between services of one dialect. `data/providers.toml` explains each field.
struct Provider {
  std::string name;
  std::string dialect = "openai";
  std::vector<std::string> urls;
  std::string key_variable;
  bool hosted = true;
  std::string token_field = "max_tokens";
  std::string seed_field = "seed";
  SchemaMode schema = SchemaMode::Parameter;
  bool schema_bounds = false;
  bool stream = false;
  std::string parameters = "{}";  // A JSON object.
  std::vector<std::string> no_temperature;
  std::map<std::string, std::int64_t> contexts;  // By the start of a model's name.
  std::int64_t uncapped_reasoning = 0;
  std::size_t concurrency = 64;
  bool one_model = false;
  bool lists_every_model = false;
  std::size_t embedding_batch = 64;
  std::vector<ErrorRule> errors;

  // Ollama loads a model on demand, and has pages of its own that describe one.
  [[nodiscard]] bool is_ollama() const { return dialect == "ollama"; }
};

class Providers {
 public:
  // The bundled ones.
  Providers();

  // Adds the `[provider.NAME]` tables. One that names a known provider changes the keys it has.
  void read(const Config& tables);

  [[nodiscard]] const std::vector<Provider>& all() const { return providers_; }
  [[nodiscard]] const Provider* find(std::string_view name) const;
  [[nodiscard]] const Provider& at(std::string_view name, const Location& where = {}) const;

 private:
  std::vector<Provider> providers_;
};

// The URLs under `base_url`: one, or a list of replicas.
std::vector<std::string> read_urls(const Config& table);
// Two JSON objects as one; the second wins.
std::string merge_parameters(const std::string& base, const Config& table);

}  // namespace solassay::llm
