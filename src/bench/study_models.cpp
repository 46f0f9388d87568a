#include <fmt/core.h>
#include <algorithm>
#include <optional>
#include <set>

#include "base/limits.h"
#include "bench/base_urls.h"
#include "bench/design.h"
#include "bench/study_files.h"

namespace solassay::bench {
namespace {

constexpr double kHighestPrice = 1e9;

void check_keys(const Config& table) {
  table.allow_keys({"id", "base_url", "key_variable", "temperature", "seed", "max_tokens",
                    "context", "timeout", "schema", "parameters", "bounds", "price", "priced",
                    "retired", "twin", "hosted"});
}

void read_bounds(const Config& table, jobs::Bounds& bounds) {
  table.allow_keys({"findings", "name", "definition", "manifestation", "reasoning"});
  for (auto [key, bound] : {std::pair{"findings", &bounds.findings},
                            {"name", &bounds.name},
                            {"definition", &bounds.definition},
                            {"manifestation", &bounds.manifestation},
                            {"reasoning", &bounds.reasoning}}) {
    if (const Config* v = table.find(key)) *bound = v->integer(1, limits::kTokens);
  }
}

void apply(const Config& table, jobs::Candidate& candidate) {
  llm::Model& model = candidate.model;
  llm::Provider& provider = model.provider;
  if (const Config* v = table.find("temperature")) {
    // `false` leaves it to the service.
    model.temperature =
        v->is_boolean() && !v->boolean() ? std::nullopt : std::optional(v->number(0, 2));
  }
  if (const Config* v = table.find("seed")) model.seed = v->integer(0, 2'000'000'000);
  if (const Config* v = table.find("max_tokens")) model.max_tokens = v->integer(1, limits::kTokens);
  if (const Config* v = table.find("context")) {
    model.context = v->integer(1, limits::kTokens);
    model.is_context_set = true;
  }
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
      if (const Config* tables = file.config.find("provider")) providers().read(*tables);
      if (const Config* table = file.config.find("defaults")) check_keys(*table);
      if (const Config* tables = file.config.find("model")) {
        std::ranges::for_each(tables->entries(), check_keys);
      }
    }
  }

  // Made on first use: libcurl parses their URLs, and a study of tools alone runs without it.
  [[nodiscard]] llm::Providers& providers() const {
    return providers_ ? *providers_ : providers_.emplace();
  }

  // `name` is a model's, or the start of its id up to a slash.
  [[nodiscard]] bool matches(const Mention& model, const std::string& name) const {
    return model.name == name || model.name.starts_with(name + "/") ||
           service_id(model).name.starts_with(name + "/");
  }

  // Whether any file gives the model that setting.
  [[nodiscard]] bool is_set(const Mention& mention, std::string_view key) const {
    return setting_of(mention, key) != nullptr;
  }

  // `[defaults]` must not send one provider's key to another's server.
  void check_shared_settings(const std::vector<Mention>& mentions, std::string_view key) const {
    const Config* defaults = files_.back().config.find("defaults");
    const Config* shared = defaults == nullptr ? nullptr : defaults->find(key);
    if (shared == nullptr) return;
    std::set<std::string> sharers;
    bool has_key = false;
    for (const Mention& mention : mentions) {
      if (setting_of(mention, key) != shared) continue;
      sharers.insert(provider_of(mention).name);
      has_key = has_key || !read(mention).model.key.empty();
    }
    if (sharers.size() <= 1 || !has_key) return;
    throw Error(shared->where(),
                fmt::format("`{}` under `[defaults]` would mix the keys and servers of {}", key,
                            join({sharers.begin(), sharers.end()}, ", ")),
                fmt::format("move it to the provider that it is for: `[provider.\"{}\"]`",
                            *sharers.begin()));
  }

  [[nodiscard]] jobs::Candidate read(const Mention& mention) const {
    const Mention id = service_id(mention);
    jobs::Candidate candidate{.model = {.id = mention.name,
                                        .name = id.name.substr(id.name.find('/') + 1),
                                        .provider = provider_of(mention)},
                              .labelled = id.name != mention.name};
    llm::Model& model = candidate.model;
    const auto refuses = [&](const std::string& prefix) { return model.name.starts_with(prefix); };
    if (std::ranges::any_of(model.provider.no_temperature, refuses)) model.temperature.reset();

    for (const Config* table : tables_of(mention)) apply(*table, candidate);
    if (flags_.timeout) model.deadline = llm::Seconds(*flags_.timeout);
    if (flags_.max_tokens) model.set_max_tokens(*flags_.max_tokens);
    if (flags_.context) model.set_context(*flags_.context);
    model.key = environment(model.provider.key_variable).value_or("");
    return candidate;
  }

 private:
  // The tables that hold a model's settings. Later ones win.
  [[nodiscard]] std::vector<const Config*> tables_of(const Mention& mention) const {
    const std::string id = service_id(mention).name;
    std::string own = provider_of(mention).name;
    own += id.substr(id.find('/'));
    std::vector<const Config*> tables;
    for (const StudyFile& file : files_) {
      tables.insert(tables.end(), {file.config.find("defaults"), table_of(file, own),
                                   id == mention.name ? nullptr : table_of(file, mention.name)});
    }
    std::erase(tables, nullptr);
    return tables;
  }

  [[nodiscard]] const Config* setting_of(const Mention& mention, std::string_view key) const {
    const Config* last = nullptr;
    for (const Config* table : tables_of(mention)) {
      if (const Config* value = table->find(key)) last = value;
    }
    return last;
  }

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
    return providers().at(id.name.substr(0, slash), id.where);
  }

  const std::vector<StudyFile>& files_;
  const Flags& flags_;
  mutable std::optional<llm::Providers> providers_;
};

std::vector<std::string> names_of(const std::vector<Mention>& mentions) {
  std::vector<std::string> names;
  names.reserve(mentions.size());
  for (const Mention& mention : mentions) names.push_back(mention.name);
  return names;
}

// The auditors of that name, or whose ids start so, in the studies that a folder holds.
std::vector<std::string> stored_auditors(const fs::path& folder, const std::string& name) {
  std::vector<std::string> ids;
  if (std::error_code ignored; !fs::exists(store::Store::file_in(folder), ignored)) return ids;
  store::Store store(folder, store::Store::Mode::Read);
  for (const auto& study : all_designs(store)) {
    for (const AuditorEntry& auditor : study.second.auditors) {
      if (auditor.id == name || auditor.id.starts_with(name + "/")) ids.push_back(auditor.id);
    }
  }
  return ids;
}

std::vector<Mention> chosen_models(const std::vector<StudyFile>& files, const Flags& flags,
                                   const ModelReader& reader, const std::vector<Mention>& helpers,
                                   Study& study) {
  std::vector<Mention> all = listed_or_defined(files, "models", "model");
  // The table of an embedder or a judge defines no auditor, also where a flag replaces it.
  for (const Mention& helper : helpers)
    std::erase_if(all, [&](const Mention& m) { return m.name == helper.name; });
  for (const std::string& name : flags.models) all.push_back({name});
  std::vector<Mention> chosen;
  for (const Mention& mention : all) {
    if (std::ranges::find(chosen, mention.name, &Mention::name) == chosen.end()) {
      chosen.push_back(mention);
    }
  }

  const auto exclude = [&](const Mention& out, const std::vector<std::string>& spared) {
    const auto matches = [&](const Mention& m) { return reader.matches(m, out.name); };
    const std::vector<std::string> stored = flags.calls == Flags::Calls::All
                                                ? stored_auditors(study.out, out.name)
                                                : std::vector<std::string>();
    std::ranges::copy(stored, std::back_inserter(study.excluded));
    if (stored.empty() && std::ranges::none_of(all, matches)) {
      throw unknown_name(out.where, "model to exclude", out.name, names_of(all));
    }
    std::erase_if(chosen, [&](const Mention& m) {
      return matches(m) && std::ranges::find(spared, m.name) == spared.end();
    });
  };
  for (const Mention& out : listed_or_defined(files, "exclude", "")) exclude(out, flags.models);
  for (const std::string& name : flags.exclude) exclude({name}, {});
  return chosen;
}

// A price without a model's name is for those that have none, and for the only model of a run.
void apply_price(const std::string& text, const std::vector<Mention>& mentions,
                 const llm::Model* only, std::vector<jobs::Candidate>& candidates) {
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
  for (jobs::Candidate& candidate : candidates) {
    const llm::Model& model = candidate.model;
    if (id.empty() ? model.price && &model != only : model.id != id) continue;
    candidate.model.price = {input, output};
    candidate.priced.clear();
  }
}

void apply_prices(std::vector<std::string> prices, const std::vector<Mention>& mentions,
                  const CalledModels& called, std::vector<jobs::Candidate>& candidates) {
  std::ranges::stable_partition(prices, [](const std::string& p) { return !contains(p, "="); });
  const llm::Model* only = called.chat.size() == 1 ? called.chat.front() : nullptr;
  for (const std::string& price : prices) apply_price(price, mentions, only, candidates);
}

// The last is the one in use.
std::vector<Mention> mentions_of(const std::vector<StudyFile>& files, std::string_view key,
                                 const std::optional<std::string>& flag) {
  std::vector<Mention> mentions;
  for (const StudyFile& file : files) {
    if (const Config* v = file.config.find(key)) mentions.push_back({v->string(), v->where()});
  }
  if (flag) mentions.push_back({*flag});
  return mentions;
}

// The chat model that is the classifier's method, if one is.
std::vector<Mention> chat_classifier_of(const std::vector<StudyFile>& files, const Flags& flags) {
  std::optional<Mention> method;
  for (const StudyFile& file : files) {
    const Config* table = file.config.find("classifier");
    if (const Config* v = table == nullptr ? nullptr : table->find("method"))
      method = {v->string(), v->where()};
  }
  if (flags.classifier) method = {*flags.classifier};
  return method && contains(method->name, "/") ? std::vector{*method} : std::vector<Mention>();
}

enum class Role : std::uint8_t { Auditor, Judge, Classifier, Embedder };

CalledModels called_models(const Flags& flags, std::vector<jobs::Candidate>& all,
                           const std::vector<Role>& roles) {
  CalledModels called;
  for (std::size_t i = 0; i < all.size(); ++i) {
    llm::Model& model = all[i].model;
    const bool classifies = roles[i] == Role::Classifier || roles[i] == Role::Embedder;
    const bool is_called = flags.calls == Flags::Calls::All ||
                           (flags.calls == Flags::Calls::Judge && roles[i] == Role::Judge) ||
                           (classifies ? flags.calls == Flags::Calls::Classifier
                                       : std::ranges::count(flags.models, model.id) > 0);
    if (is_called && roles[i] == Role::Embedder) {
      called.embedder = &model;
    } else if (is_called) {
      called.chat.push_back(&model);
    }
  }
  return called;
}

}  // namespace

void read_models(const std::vector<StudyFile>& files, const Flags& flags, Study& study) {
  const std::vector<Mention> embedders = mentions_of(files, "embedder", flags.embedder);
  const std::vector<Mention> judges = mentions_of(files, "judge", flags.judge);
  std::vector<Mention> helpers = embedders;
  const std::vector<Mention> classifiers = chat_classifier_of(files, flags);
  // A judge or a classifier may be among the models that are listed.
  if (files.back().config.find("models") == nullptr) {
    helpers.insert(helpers.end(), judges.begin(), judges.end());
    helpers.insert(helpers.end(), classifiers.begin(), classifiers.end());
  }
  const ModelReader reader(files, flags);
  std::vector<Mention> all = chosen_models(files, flags, reader, helpers, study);
  const std::size_t auditors = all.size();
  std::vector<Role> roles(auditors, Role::Auditor);
  for (const auto& [role, mentions] : {std::pair{Role::Judge, &judges},
                                       {Role::Classifier, &classifiers},
                                       {Role::Embedder, &embedders}}) {
    if (mentions->empty()) continue;
    all.push_back(mentions->back());
    roles.push_back(role);
  }
  for (const Mention& mention : all) study.models.push_back(reader.read(mention));

  const CalledModels called = called_models(flags, study.models, roles);
  std::vector<Mention> in_use;
  std::vector<Mention> unmoved;
  std::set<const llm::Model*> moved;
  if (!flags.base_urls.empty())
    moved = apply_base_urls(flags.base_urls, reader.providers(), names_of(all), called);
  for (std::size_t i = 0; i < all.size(); ++i) {
    llm::Model& model = study.models[i].model;
    // Ollama's cloud takes `format` and does not enforce it.
    if (model.provider.is_ollama() && model.is_ollama_cloud() && !reader.is_set(all[i], "schema"))
      model.provider.schema = llm::SchemaMode::Both;
    if (&model != called.embedder && std::ranges::count(called.chat, &model) == 0) continue;
    in_use.push_back(all[i]);
    if (!moved.contains(&model)) unmoved.push_back(all[i]);
  }
  reader.check_shared_settings(in_use, "key_variable");
  reader.check_shared_settings(unmoved, "base_url");
  apply_prices(flags.prices, all, called, study.models);
  for (std::size_t i = auditors; i < roles.size(); ++i) {
    if (roles[i] == Role::Embedder) {
      study.classifier.embedder = study.models[i].model;
    } else {
      (roles[i] == Role::Judge ? study.judge : study.chat_classifier) = study.models[i];
    }
  }
  study.models.resize(auditors);
}

}  // namespace solassay::bench
