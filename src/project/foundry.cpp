// `foundry.toml` and Forge's environment variables, as `forge config` settles them.
#include <algorithm>

#include "base/config.h"
#include "base/text.h"
#include "project/build_tools.h"
#include "solidity/syntax/pragma.h"

namespace solassay::project {
namespace {

struct Value {
  std::string text;
  Location where;
};
using Values = std::vector<Value>;

const Config* key_of(const Config& file, const std::string& profile, const std::string& key) {
  // Early versions of Foundry had no `profile.` before the name.
  for (const Config* holder : {file.find("profile"), &file}) {
    const Config* table = holder == nullptr ? nullptr : holder->find(profile);
    if (table == nullptr || !table->is_table()) continue;
    for (const std::string& spelling : {key, replace_all(key, "_", "-")}) {
      if (const Config* value = table->find(spelling)) return value;
    }
  }
  return nullptr;
}

class Profile {
 public:
  Profile(const Package& package, Use use)
      : use_(use), file_(Config::parse(package.read("foundry.toml"))) {
    // Forge follows only the chosen profile's `extends`, and only one step.
    const Config* extends = key_of(file_, name_, "extends");
    if (extends == nullptr) return;
    const std::string path = (extends->is_table() ? extends->at("path") : *extends).string();
    std::error_code ignored;
    if (!lower(path).ends_with(".toml") || !fs::is_regular_file(package.folder(path), ignored))
      throw Error(extends->where(), "`extends` names no `.toml` file", "correct the path");
    base_ = Config::parse(package.read(path));
    extends_arrays_ =
        !extends->is_table() || extends->string_or("strategy", "extend-arrays") == "extend-arrays";
  }

  [[nodiscard]] bool has_table(std::string_view key) const {
    return file_.find(key) != nullptr || (base_ && base_->find(key) != nullptr);
  }

  // As one value or `[a, b]`, in `FOUNDRY_KEY` or `DAPP_KEY`.
  [[nodiscard]] std::optional<Value> variable(const std::string& key) const {
    for (const std::string& name : {"FOUNDRY_" + upper(key), "DAPP_" + upper(key)}) {
      const std::optional<std::string> text = environment(name);
      if (text && use_ == Use::Project) return Value{*text, {name}};
    }
    return std::nullopt;
  }

  // A base's elements come first.
  [[nodiscard]] std::optional<Values> written(const std::string& key, bool is_list) const {
    for (const std::string& profile : {name_, std::string("default")}) {
      const Config* own = key_of(file_, profile, key);
      const Config* inherited = base_ && (own == nullptr || (is_list && extends_arrays_))
                                    ? key_of(*base_, profile, key)
                                    : nullptr;
      if (own == nullptr && inherited == nullptr) continue;
      Values values;
      for (const Config* setting : {inherited, own}) {
        if (setting == nullptr) continue;
        for (const Config& element : setting->elements())
          values.push_back({element.string(), element.where()});
      }
      return values;
    }
    return std::nullopt;
  }

  [[nodiscard]] std::vector<std::string> get(const std::string& key, bool is_list,
                                             std::vector<std::string> usual = {}) const {
    if (const std::optional<Value> given = variable(key))
      return given->text.starts_with('[') ? split(given->text, "[],\"'") : std::vector{given->text};
    const std::optional<Values> values = written(key, is_list);
    if (!values) return usual;
    std::vector<std::string> texts;
    for (const Value& value : *values) texts.push_back(value.text);
    return texts;
  }

 private:
  Use use_;
  std::string name_ = environment("FOUNDRY_PROFILE").value_or("default");
  Config file_;
  std::optional<Config> base_;
  bool extends_arrays_ = true;
};

// The environment's win over `remappings.txt`, and that over `foundry.toml`.
void add_remappings(const Profile& profile, Package& package) {
  if (const std::optional<Value> given = profile.variable("remappings")) {
    std::vector<Remapping> first;
    for (const std::string& line : split(given->text, "\n"))
      first.push_back(parse_remapping(line, package.root, given->where));
    package.remappings.insert(package.remappings.begin(), first.begin(), first.end());
  }
  for (const Value& line : profile.written("remappings", true).value_or(Values()))
    package.remappings.push_back(parse_remapping(line.text, package.root, line.where));
}

}  // namespace

void read_foundry(Package& package, Use use) {
  const Profile profile(package, use);
  const auto add = [&](std::vector<fs::path>& folders, const std::vector<std::string>& names) {
    for (const std::string& name : names) folders.push_back(package.folder(name));
  };
  std::error_code ignored;
  const bool has_src = fs::is_directory(package.root / "src", ignored);
  add(package.sources, profile.get("src", false, {has_src ? "src" : "contracts"}));
  add(package.libraries, profile.get("libs", true, {"lib"}));
  add(package.tests, profile.get("test", false, {"test"}));
  add(package.scripts, profile.get("script", false, {"script"}));
  add(package.outputs, profile.get("out", false, {"out"}));
  add(package.outputs, profile.get("cache_path", false, {"cache"}));
  add(package.include_paths, profile.get("include_paths", true));
  if (profile.has_table("dependencies")) add(package.libraries, {"dependencies"});
  package.builds_only_sources = true;
  package.skipped = profile.get("skip", true);

  // `solc` may be a program's path, which often has the version in it.
  const std::optional<Value> given = profile.variable("solc_version");
  for (const std::string& solc :
       given ? std::vector{given->text}
             : profile.get("solc", false, profile.get("solc_version", false))) {
    if (const auto version = syntax::Version::find_in(solc))
      package.compilers.push_back(version->text());
  }
  add_remappings(profile, package);
}

}  // namespace solassay::project
