#include <fmt/core.h>
#include <algorithm>
#include <array>

#include "base/limits.h"
#include "bench/study_files.h"

namespace solassay::bench {
namespace {

using review::Experiment;
using review::Template;

constexpr std::int64_t kMostToolTurns = 50;

// A string, or `{ file = "path" }`.
review::Template read_template(const StudyFile& file, const Config& value) {
  if (!value.is_table()) return {value.string(), value.where()};
  value.allow_keys({"file"});
  TextFile text = file.read(value.at("file"));
  text.text.erase(text.text.find_last_not_of('\n') + 1);
  return {std::move(text.text), {text.name, 1}};
}

void read_tokens(const StudyFile& file, const Config& table, review::Experiment& experiment) {
  for (const Config& token : table.entries()) {
    const std::string name = lower(token.key());
    constexpr std::array kBuiltIn = {"contract", "slither", "schema", "facts", "claim",
                                     "solc",     "path",    "target", "repair"};
    if (std::ranges::find(kBuiltIn, name) != kBuiltIn.end()) {
      throw Error(token.where(), fmt::format("the token `{}` is built in", name), "rename yours");
    }
    experiment.tokens[name] = read_template(file, token).text();
  }
}

review::Experiment* find(std::vector<review::Experiment>& experiments, std::string_view id) {
  const auto found = std::ranges::find_if(
      experiments, [&](const review::Experiment& known) { return lower(known.id) == lower(id); });
  return found == experiments.end() ? nullptr : &*found;
}

review::Experiment& at(std::vector<review::Experiment>& experiments, const Mention& mention) {
  if (review::Experiment* found = find(experiments, mention.name)) return *found;
  std::vector<std::string> known;
  known.reserve(experiments.size());
  for (const review::Experiment& experiment : experiments) known.push_back(experiment.id);
  throw unknown_name(mention.where, "experiment", mention.name, known);
}

void check(const Config& table, const review::Experiment& experiment) {
  const auto refuse = [&](bool is_wrong, std::string_view fault, const char* remedy) {
    if (is_wrong)
      throw Error(table.where(), fmt::format("experiment `{}` {}", table.key(), fault), remedy);
  };
  refuse(experiment.is_staged() && experiment.is_grounded(), "has both Slither's report and stages",
         "`{{slither}}` goes with none of `{{facts}}`, `verify`, `prove` and `native`");
  refuse(experiment.tool_turns > 0 && !experiment.shows_protocol,
         "has tools, and shows no paths to call them with",
         "add `protocol = true`, or set `tool_turns = 0`");
  // Rendering finds the unknown tokens.
  static_cast<void>(experiment.prompt_hash());
  refuse(experiment.user.text().empty() || !experiment.uses("contract"), "never shows the contract",
         "give it a `user` template with `{{contract}}` in it");
  refuse(experiment.plants > 0 && !experiment.is_grounded(), "has no report to plant findings in",
         "add `{{slither}}` to its `user` template");
  refuse((experiment.verifies() && !experiment.verify.uses("claim")) ||
             (experiment.proves() && !experiment.prove.uses("claim")),
         "has a later stage that never shows the finding",
         "add `{{claim}}` to `verify` and `prove`");
}

void define(const StudyFile& file, const Config& table,
            std::vector<review::Experiment>& experiments) {
  table.allow_keys({"like", "title", "level", "system", "user", "verify", "prove", "repair",
                    "repairs", "native", "plants", "tokens", "protocol", "tool_turns"});
  if (find(experiments, table.key()) == nullptr) experiments.push_back({.id = table.key()});
  review::Experiment& experiment = *find(experiments, table.key());
  if (const Config* like = table.find("like")) {
    experiment = at(experiments, {like->string(), like->where()});
    experiment.id = table.key();
    experiment.title.clear();
  }
  experiment.title = table.string_or("title", experiment.title);
  if (const Config* v = table.find("level")) {
    experiment.level = sanitize::kLevels.parse(v->string(), v->where());
  }
  for (auto [key, stage] : {std::pair{"system", &experiment.system},
                            {"user", &experiment.user},
                            {"verify", &experiment.verify},
                            {"prove", &experiment.prove},
                            {"repair", &experiment.repair}}) {
    if (const Config* v = table.find(key)) *stage = read_template(file, *v);
  }
  for (auto [key, count] : {std::pair{"repairs", &experiment.repairs},
                            {"plants", &experiment.plants},
                            {"tool_turns", &experiment.tool_turns}}) {
    if (const Config* v = table.find(key))
      *count = static_cast<std::size_t>(
          v->integer(0, count == &experiment.tool_turns ? kMostToolTurns : limits::kRepairs));
  }
  experiment.merges_native = table.boolean_or("native", experiment.merges_native);
  experiment.shows_protocol = table.boolean_or("protocol", experiment.shows_protocol);
  if (const Config* v = table.find("tokens")) read_tokens(file, *v, experiment);
  check(table, experiment);
}

}  // namespace

std::vector<review::Experiment> read_experiments(const std::vector<StudyFile>& files,
                                                 const Flags& flags) {
  std::vector<review::Experiment> defined;
  review::Template schema_prompt;
  review::Template place_prompt;
  for (const StudyFile& file : files) {
    if (const Config* v = file.config.find("schema_prompt"))
      schema_prompt = read_template(file, *v);
    if (const Config* v = file.config.find("place_prompt")) place_prompt = read_template(file, *v);
    if (const Config* tables = file.config.find("experiment")) {
      // `like` names one that stands above.
      std::vector<Config> in_order = tables->entries();
      std::ranges::stable_sort(in_order, {},
                               [](const Config& table) { return table.where().line; });
      for (const Config& table : in_order) define(file, table, defined);
    }
  }

  std::vector<Mention> wanted;
  for (const std::string& list : flags.experiments) {
    for (std::string& id : split(list, ",; ")) wanted.push_back({std::move(id)});
  }
  if (wanted.empty()) wanted = listed_or_defined(files, "experiments", "experiment");
  if (flags.prove) wanted.push_back({"prove"});
  if (wanted.empty()) wanted = {{"2"}};

  std::vector<review::Experiment> chosen;
  for (const Mention& mention : wanted) {
    if (find(chosen, mention.name) != nullptr) continue;
    chosen.push_back(at(defined, mention));
    chosen.back().schema_prompt = schema_prompt;
    chosen.back().place_prompt = place_prompt;
    static_cast<void>(chosen.back().with_places().prompt_hash());
  }
  return chosen;
}

}  // namespace solassay::bench
