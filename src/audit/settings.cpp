#include "audit/settings.h"

#include <algorithm>

#include "base/config.h"
#include "base/paths.h"
#include "rules/catalogue.h"

namespace solassay::audit {
namespace {

// The settings may be a stranger's, and `--write-baseline` writes there.
fs::path baseline_in(const Config& value, const fs::path& file) {
  const fs::path path = file.parent_path() / value.string();
  const fs::path folder = fs::canonical(fs::absolute(file).parent_path());
  const fs::path top = repository_of(folder).value_or(folder);
  const fs::path place = place_to_write(path, top);
  if (!is_within(place, top) || std::ranges::count(place, ".git") > 0)
    throw Error(value.where(), "the baseline lies outside the repository's files",
                "keep it in the repository, or name it with `--baseline`");
  return path;
}

std::optional<Severity> severity_or(std::string_view absent, std::string_view text,
                                    const Location& where) {
  if (lower(trim(text)) == absent) return std::nullopt;
  if (const auto severity = kSeverities.find(text)) return severity;
  std::vector<std::string> known(kSeverities.spellings.begin(), kSeverities.spellings.end());
  known.emplace_back(absent);
  throw unknown_name(where, "severity", text, known);
}

void read_rules(const Config& table, Settings& settings) {
  // A rule's own line wins over that of its subcategory.
  for (const bool is_subcategory : {true, false}) {
    for (const Config& entry : table.entries()) {
      if ((!entry.key().empty() && is_digit(entry.key().front())) != is_subcategory) continue;
      for (const Rule* rule : rules_named(entry.key(), entry.where()))
        settings.severities[rule] = severity_or("off", entry.string(), entry.where());
    }
  }
}

}  // namespace

bool Settings::runs(const Rule& rule) const {
  if (!only.empty()) return std::ranges::count(only, &rule) > 0;
  const auto found = severities.find(&rule);
  return found == severities.end() || found->second;
}

std::optional<fs::path> find_settings(const fs::path& folder) {
  for (fs::path at = fs::weakly_canonical(folder);; at = at.parent_path()) {
    if (fs::exists(at / "solassay.toml"))
      return (at / "solassay.toml").lexically_proximate(fs::current_path());
    if (at == at.parent_path() || fs::exists(at / ".git")) return std::nullopt;
  }
}

Settings read_settings(const fs::path& path, std::optional<fs::path> baseline) {
  check_link_to_read(path);
  const Config config = Config::parse(read_text(path));
  config.allow_keys({"fail_on", "fail_on_model", "baseline", "rules", "paths", "roles"});
  Settings settings{.paths = {.folder = fs::canonical(fs::absolute(path).parent_path())}};
  if (const Config* value = config.find("fail_on"))
    settings.fail_on = parse_threshold(value->string(), value->where());
  settings.fail_on_model = config.boolean_or("fail_on_model", false);
  if (baseline) {
    settings.baseline = std::move(baseline);
  } else if (const Config* value = config.find("baseline")) {
    settings.baseline = baseline_in(*value, path);
  }
  if (const Config* table = config.find("rules")) read_rules(*table, settings);
  if (const Config* table = config.find("paths")) {
    table->allow_keys({"include", "exclude"});
    settings.paths.include = table->strings("include");
    settings.paths.exclude = table->strings("exclude");
  }
  if (const Config* table = config.find("roles")) {
    table->allow_keys({"trusted"});
    settings.trusted = table->strings("trusted");
  }
  return settings;
}

std::optional<Severity> parse_threshold(std::string_view text, const Location& where) {
  return severity_or("none", text, where);
}

std::vector<const Rule*> find_rules(std::string_view name) {
  const std::string wanted = lower(trim(name));
  std::vector<const Rule*> found;
  std::ranges::copy_if(rules::catalogue(), std::back_inserter(found), [&](const Rule* rule) {
    return rule->id == wanted || lower(rule->defect) == wanted;
  });
  return found;
}

std::vector<const Rule*> rules_named(std::string_view name, const Location& where) {
  std::vector<const Rule*> found = find_rules(name);
  if (!found.empty()) return found;
  const auto all = rules::catalogue();
  const Rule* nearest = std::ranges::min(all, {}, [&](const Rule* rule) {
    return edit_distance(rule->id, lower(name.substr(0, 60)));
  });
  throw Error(
      where, "there is no rule `" + shorten(name, 60) + "`",
      "the nearest is `" + std::string(nearest->id) + "`; `solassay explain` lists them all");
}

}  // namespace solassay::audit
