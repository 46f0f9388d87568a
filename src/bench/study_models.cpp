#include <fmt/core.h>
#include <algorithm>
#include <map>

#include "base/limits.h"
#include "bench/study_files.h"
#include "llm/url.h"

namespace solassay::bench {
namespace {

constexpr double kHighestPrice = 1e9;

void check_keys(const Config& table) {
  table.allow_keys({"id", "base_url", "key_variable", "temperature", "seed", "max_tokens",
                    "context", "timeout", "schema", "parameters", "bounds", "price", "priced",
                    "retired", "twin", "hosted"});
}

void read_bounds(const Config& table, auditors::Bounds& bounds) {
  table.allow_keys({"findings", "name", "definition", "manifestation", "reasoning"});
  for (auto [key, bound] : {std::pair{"findings", &bounds.findings},
                            {"name", &bounds.name},
                            {"definition", &bounds.definition},
                            {"manifestation", &bounds.manifestation},
                            {"reasoning", &bounds.reasoning}}) {
    if (const Config* v = table.find(key)) *bound = v->integer(1, limits::kTokens);
  }
}

void apply(const Config& table, Candidate& candidate) {
  llm::Model& model = candidate.model;
  llm::Provider& provider = model.provider;
  if (const Config* v = table.find("temperature")) {
    // `false` leaves it to the service.
    model.temperature =
        v->is_boolean() && !v->boolean() ? std::nullopt : std::optional(v->number(0, 2));
  }
  if (const Config* v = table.find("seed")) model.seed = v->integer(0, 2'000'000'000);
  if (const Config* v = table.find("max_tokens")) model.max_tokens = v->integer(1, limits::kTokens);
  if (const Config* v = table.find("context")) model.context = v->integer(1, limits::kTokens);
  if (const Config* v = table.find("timeout")) {
    model.deadline = llm::Seconds(v->number(0.001, limits::kDeadlineSeconds));
  }
  if (const Config* v = table.find("schema")) {
    provider.schema = llm::kSchemaModes.parse(v->string(), v->where());
  }
  if (const Config* v = table.find("parameters")) {
    provider.parameters = llm::merge_parameters(provider.parameters, *v);
  }
  if (const Config* v = table.find("bounds")) {
    read_bounds(*v, candidate.bounds);
    provider.schema_bounds = provider.schema_bounds || provider.name == "compatible";
  }
  if (const Config* v = table.find("price")) {
    v->allow_keys({"input", "output"});
    model.price = {v->at("input").number(0, kHighestPrice),
                   v->at("output").number(0, kHighestPrice)};
    candidate.priced.clear();
  }
  if (table.find("base_url") != nullptr) provider.urls = llm::read_urls(table);
  provider.key_variable = table.string_or("key_variable", provider.key_variable);
  provider.hosted = table.boolean_or("hosted", provider.hosted);
  candidate.priced = table.string_or("priced", candidate.priced);
  candidate.retired = table.string_or("retired", candidate.retired);
  candidate.twin = table.string_or("twin", candidate.twin);
}

const Config* table_of(const StudyFile& file, std::string_view id) {
  const Config* tables = file.config.find("model");
  return tables == nullptr ? nullptr : tables->find(id);
}

class ModelReader {
 public:
  ModelReader(const std::vector<StudyFile>& files, const Flags& flags)
      : files_(files), flags_(flags) {
    for (const StudyFile& file : files) {
      if (const Config* tables = file.config.find("provider")) providers_.read(*tables);
      if (const Config* table = file.config.find("defaults")) check_keys(*table);
      if (const Config* tables = file.config.find("model")) {
        std::ranges::for_each(tables->entries(), check_keys);
      }
    }
  }

  // A bare URL serves `compatible` if that is in use, and otherwise the providers of `served`.
  void place(const std::vector<Mention>& all, const std::vector<Mention>& served) {
    std::vector<std::string> bare;
    for (const std::string& text : flags_.base_urls) {
      const std::size_t equals = text.find('=');
      if (equals == std::string::npos || equals > text.find("://")) {
        bare.push_back(llm::base_url(text));
      } else {
        urls_[providers_.at(text.substr(0, equals)).name].push_back(
            llm::base_url(text.substr(equals + 1)));
      }
    }
    if (bare.empty()) return;
    const auto is_compatible = [&](const Mention& m) {
      return provider_of(m).name == "compatible";
    };
    if (std::ranges::any_of(all, is_compatible)) {
      std::ranges::copy(bare, std::back_inserter(urls_["compatible"]));
      return;
    }
    for (const Mention& mention : served) urls_.try_emplace(provider_of(mention).name, bare);
  }

  [[nodiscard]] Candidate read(const Mention& mention) const {
    const Mention id = service_id(mention);
    Candidate candidate{.model = {.id = mention.name,
                                  .name = id.name.substr(id.name.find('/') + 1),
                                  .provider = provider_of(mention)},
                        .labelled = id.name != mention.name};
    llm::Model& model = candidate.model;
    if (const auto urls = urls_.find(model.provider.name); urls != urls_.end()) {
      model.provider.urls = urls->second;
    }
    const auto refuses = [&](const std::string& prefix) { return model.name.starts_with(prefix); };
    if (std::ranges::any_of(model.provider.no_temperature, refuses)) model.temperature.reset();

    for (const StudyFile& file : files_) {
      const Config* own = candidate.labelled ? table_of(file, mention.name) : nullptr;
      for (const Config* table : {file.config.find("defaults"),
                                  table_of(file, model.provider.name + "/" + model.name), own}) {
        if (table != nullptr) apply(*table, candidate);
      }
    }
    if (flags_.timeout) model.deadline = llm::Seconds(*flags_.timeout);
    model.max_tokens = flags_.max_tokens.value_or(model.max_tokens);
    model.context = flags_.context.value_or(model.context);
    model.key = environment(model.provider.key_variable).value_or("");
    return candidate;
  }

 private:
  // `provider/name`, which a label's table gives as `id`.
  [[nodiscard]] Mention service_id(const Mention& mention) const {
    const Config* table = table_of(files_.back(), mention.name);
    const Config* id = table == nullptr ? nullptr : table->find("id");
    return id == nullptr ? mention : Mention{id->string(), id->where()};
  }

  [[nodiscard]] const llm::Provider& provider_of(const Mention& mention) const {
    const Mention id = service_id(mention);
    const std::size_t slash = id.name.find('/');
    if (slash == std::string::npos || slash + 1 == id.name.size()) {
      throw Error(id.where, fmt::format("`{}` is not PROVIDER/NAME", id.name),
                  "write it like `ollama/gpt-oss:20b`");
    }
    return providers_.at(id.name.substr(0, slash), id.where);
  }

  const std::vector<StudyFile>& files_;
  const Flags& flags_;
  llm::Providers providers_;
  std::map<std::string, std::vector<std::string>> urls_;
};

std::vector<std::string> names_of(const std::vector<Mention>& mentions) {
  std::vector<std::string> names;
  names.reserve(mentions.size());
  for (const Mention& mention : mentions) names.push_back(mention.name);
  return names;
}

std::vector<Mention> chosen_models(const std::vector<StudyFile>& files, const Flags& flags,
                                   const std::optional<Mention>& embedder) {
  std::vector<Mention> all = listed_or_defined(files, "models", "model");
  if (embedder) std::erase_if(all, [&](const Mention& m) { return m.name == embedder->name; });
  for (const std::string& name : flags.models) all.push_back({name});
  std::vector<Mention> chosen;
  for (const Mention& mention : all) {
    if (std::ranges::find(chosen, mention.name, &Mention::name) == chosen.end()) {
      chosen.push_back(mention);
    }
  }

  std::vector<Mention> excluded = listed_or_defined(files, "exclude", "");
  for (const std::string& name : flags.exclude) excluded.push_back({name});
  for (const Mention& out : excluded) {
    const auto matches = [&](const Mention& m) {
      return m.name == out.name || m.name.starts_with(out.name + "/");
    };
    if (std::ranges::none_of(all, matches)) {
      throw unknown_name(out.where, "model to exclude", out.name, names_of(all));
    }
    std::erase_if(chosen, matches);
  }
  return chosen;
}

void apply_price(const std::string& text, const std::vector<Mention>& mentions,
                 std::vector<Candidate>& candidates) {
  const std::size_t equals = text.rfind('=');
  const std::string id = equals == std::string::npos ? "" : text.substr(0, equals);
  const std::vector<std::string> parts = split(text.substr(equals + 1), "/,");
  const double input = parts.size() == 2 ? parse_number(parts[0]).value_or(-1) : -1;
  const double output = parts.size() == 2 ? parse_number(parts[1]).value_or(-1) : -1;
  if (input < 0 || output < 0) {
    throw Error(fmt::format("`{}` is not a price", text),
                "write dollars for a million tokens in and out, like `--price MODEL=0.20/0.80`");
  }
  if (!id.empty() && std::ranges::find(mentions, id, &Mention::name) == mentions.end()) {
    throw unknown_name({}, "model to price", id, names_of(mentions));
  }
  for (Candidate& candidate : candidates) {
    if (id.empty() ? candidate.model.price.has_value() : candidate.model.id != id) continue;
    candidate.model.price = {input, output};
    candidate.priced.clear();
  }
}

}  // namespace

void read_models(const std::vector<StudyFile>& files, const Flags& flags, Study& study) {
  std::optional<Mention> embedder;
  for (const StudyFile& file : files) {
    if (const Config* v = file.config.find("embedder")) embedder = {v->string(), v->where()};
  }
  if (flags.embedder) embedder = {*flags.embedder};
  const std::vector<Mention> models = chosen_models(files, flags, embedder);
  std::vector<Mention> all = models;
  if (embedder) all.push_back(*embedder);

  ModelReader reader(files, flags);
  reader.place(all, models.empty() ? all : models);
  for (const Mention& mention : all) study.models.push_back(reader.read(mention));
  for (const std::string& price : flags.prices) apply_price(price, all, study.models);
  if (!embedder) return;
  study.classifier.embedder = std::move(study.models.back().model);
  study.models.pop_back();
}

}  // namespace solassay::bench
