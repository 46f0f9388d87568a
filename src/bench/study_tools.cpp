#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "audit/native.h"
#include "base/limits.h"
#include "bench/study_files.h"

namespace solassay::bench {
namespace {

class ToolReader {
 public:
  explicit ToolReader(Study& study) : study_(study) {
    for (const std::string_view name : {audit::kNative, kSlither})
      known_[std::string(name)] = {.name = std::string(name), .is_solidity_only = true};
  }

  void define(const StudyFile& file, const Config& table) {
    table.allow_keys(
        {"command", "version", "format", "rules", "solidity_only", "concurrency", "timeout"});
    Tool& tool = command_named({table.key(), table.where()});
    tool.command = table.string_or("command", tool.command);
    tool.version_command = table.string_or("version", tool.version_command);
    tool.is_solidity_only = table.boolean_or("solidity_only", tool.is_solidity_only);
    if (const Config* v = table.find("format"))
      tool.format = kOutputFormats.parse(v->string(), v->where());
    if (const Config* v = table.find("concurrency"))
      tool.concurrency = static_cast<std::size_t>(v->integer(1, limits::kConcurrency));
    if (const Config* v = table.find("timeout"))
      tool.deadline = llm::Seconds(v->number(0.001, limits::kDeadlineSeconds));
    if (const Config* v = table.find("rules"))
      read_rules(*v, file.origin == StudyFile::Origin::User, tool.rules);
  }

  // `NAME` or `NAME=COMMAND`.
  void choose(const Mention& mention) {
    const std::size_t equals = mention.name.find('=');
    const std::string name(trim(mention.name.substr(0, equals)));
    if (equals != std::string::npos) {
      Tool& tool = command_named({name, mention.where});
      if (!commanded_.insert(lower(name)).second)
        throw Error(mention.where, fmt::format("the tool `{}` is given two commands", name),
                    "give each a name of its own");
      // Another program by a known name keeps only what is known of its rules.
      if (!tool.command.empty()) tool = {.name = tool.name, .rules = tool.rules};
      tool.command = trim(mention.name.substr(equals + 1));
    }
    const std::string key =
        known_.contains(lower(name)) ? lower(name) : replace_all(lower(name), " ", "-");
    if (!known_.contains(key)) {
      std::vector<std::string> names;
      names.reserve(known_.size());
      for (const auto& entry : known_) names.push_back(entry.second.name);
      const Error unknown = unknown_name(mention.where, "tool", name, names);
      throw Error(unknown.what(),
                  unknown.remedy() + " (for any other, write `--tool NAME=COMMAND`)");
    }
    if (known_[key].command.empty() && !is_built_in(key))
      throw Error(mention.where, fmt::format("the tool `{}` has no command", name),
                  "write it like `--tool 'NAME=COMMAND'`");
    if (std::ranges::find(chosen_, key) == chosen_.end()) chosen_.push_back(key);
  }

  void finish(const Flags& flags) {
    for (const std::string& key : chosen_) {
      Tool& tool = study_.tools.emplace_back(known_.at(key));
      if (flags.timeout) tool.deadline = llm::Seconds(*flags.timeout);
      if (flags.concurrency || !tool.concurrency) tool.concurrency = study_.policy.concurrency;
      if (std::ranges::any_of(study_.models,
                              [&](const jobs::Candidate& c) { return c.model.id == tool.name; }))
        throw Error(fmt::format("`{}` is the name of a model and of a tool", tool.name),
                    "rename the tool");
    }
  }

 private:
  static bool is_built_in(std::string_view key) { return key == audit::kNative || key == kSlither; }

  Tool& command_named(const Mention& mention) {
    if (mention.name.empty() || is_built_in(lower(mention.name)))
      throw Error(mention.where, fmt::format("a command cannot be named `{}`", mention.name),
                  "choose another name for it");
    return known_.try_emplace(lower(mention.name), Tool{.name = mention.name}).first->second;
  }

  // A bundled table may name subcategories that the user's taxonomy lacks.
  void read_rules(const Config& table, bool checks_ids, RuleTable& rules) const {
    const std::optional<Taxonomy> taxonomy =
        checks_ids ? std::optional(Taxonomy(study_.taxonomy)) : std::nullopt;
    for (const Config& rule : table.entries()) {
      std::vector<std::string> ids;
      for (const Config& id : rule.elements())
        ids.push_back(taxonomy ? taxonomy->at(id.string(), id.where()).id : id.string());
      rules[rule.key()] = join(ids, " ");
    }
  }

  Study& study_;
  std::map<std::string, Tool> known_;  // By their names in lower case.
  std::set<std::string> commanded_;
  std::vector<std::string> chosen_;
};

}  // namespace

void read_tools(const std::vector<StudyFile>& files, const Flags& flags, Study& study) {
  ToolReader reader(study);
  for (const StudyFile& file : files) {
    const Config* tables = file.config.find("tool");
    const bool chooses_all =
        file.origin == StudyFile::Origin::User && file.config.find("tools") == nullptr;
    for (const Config& table : tables == nullptr ? std::vector<Config>() : tables->entries()) {
      reader.define(file, table);
      if (chooses_all && table.find("command") != nullptr)
        reader.choose({table.key(), table.where()});
    }
    for (const Config& tool : file.config.list("tools"))
      reader.choose({tool.string(), tool.where()});
  }
  for (const std::string& tool : flags.tools) reader.choose({tool});
  // A score with native findings in it means nothing without their own beside it.
  if (!study.models.empty() &&
      std::ranges::any_of(study.experiments, &review::Experiment::merges_native))
    reader.choose({std::string(audit::kNative)});
  reader.finish(flags);
}

}  // namespace solassay::bench
