#include "project/layout.h"

#include <algorithm>
#include <array>

#include "base/paths.h"
#include "base/text.h"

namespace solassay::project {
namespace {

using syntax::Role;

constexpr std::array kTestWords = {"test", "tests", "testing"};
constexpr std::array kMockWords = {"mock",  "mocks", "mockup", "mockups", "fake",
                                   "fakes", "stub",  "stubs",  "harness", "harnesses"};
// Protocols go by some of these words too, so only the whole name counts.
constexpr std::array kHarnessFolders = {"certora", "crytic", "echidna", "fuzz",
                                        "fuzzing", "halmos", "medusa"};

bool has(const auto& all, const auto& one) { return std::ranges::find(all, one) != all.end(); }

// Those of `test-helpers`, `z_mocks` or `TestContracts`, in lower case.
std::vector<std::string> words_of(std::string_view name) {
  std::string spaced;
  for (std::size_t i = 0; i < name.size(); ++i) {
    if (i > 0 && is_upper(name[i]) && is_lower(name[i - 1])) spaced += ' ';
    spaced += is_letter(name[i]) ? to_lower(name[i]) : ' ';
  }
  return split(spaced, " ");
}

Role role_by_name(const fs::path& folder, bool is_on_disk = true) {
  const std::vector<std::string> words = words_of(folder.filename().native());
  if (words.empty()) return Role::Source;
  const auto is_in = [&](const auto& list) {
    // A whole project may be called `stress-test`.
    return (has(list, words.front()) || has(list, words.back())) &&
           (words.size() == 1 || !is_on_disk || !has_build_tool(folder));
  };
  if (is_in(kTestWords)) return Role::Test;
  const bool is_mock = is_in(kMockWords) || (words.size() == 1 && has(kHarnessFolders, words[0]));
  return is_mock ? Role::Mock : Role::Source;
}

bool leads_to_sources(const fs::path& folder, const Package& project) {
  return std::ranges::any_of(project.sources,
                             [&](const fs::path& own) { return is_within(own, folder); });
}

// Whether the path is the first step off the way from the root to the sources.
bool leaves_build(const fs::path& path, const Package& project) {
  return project.builds_only_sources && !project.has_source(path) &&
         leads_to_sources(path.parent_path(), project);
}

Standing with_role(Standing standing, Role role, const fs::path& cause) {
  // `test/mocks` is among the tests, and `specs/harness` says more than `specs` does.
  if (role != Role::Source &&
      (standing.role == Role::Source || (standing.role == Role::Unbuilt && role != Role::Unbuilt)))
    return {standing.project, role, cause};
  return standing;
}

}  // namespace

std::optional<Reason> why_unsearched(const fs::path& folder, const Package& project) {
  if (leads_to_sources(folder, project)) return std::nullopt;
  if (folder.filename() == "node_modules" || has(project.libraries, folder))
    return Reason::Dependencies;
  if (has(project.outputs, folder)) return Reason::Output;
  if (folder.filename().native().starts_with('.')) return Reason::Hidden;
  return std::nullopt;
}

Standing standing_of_folder(const fs::path& folder, Standing above) {
  const Package& project = *above.project;
  if (leads_to_sources(folder, project)) return above;
  Role role = has(project.tests, folder) ? Role::Test : role_by_name(folder);
  if (role == Role::Source && has(project.scripts, folder)) role = Role::Script;
  if (role == Role::Source && leaves_build(folder, project)) role = Role::Unbuilt;
  return with_role(std::move(above), role, folder);
}

Standing standing_of_file(const fs::path& file, Standing above) {
  const std::string name = lower(file.filename().native());
  Role role = leaves_build(file, *above.project) ? Role::Unbuilt : Role::Source;
  if (name.ends_with(".t.sol")) role = Role::Test;
  if (name.ends_with(".s.sol")) role = Role::Script;
  return with_role(std::move(above), role, file);
}

Role role_of_import(const fs::path& file, const Package& project) {
  if (!is_within(file, project.root)) return Role::Dependency;
  Standing standing{&project};
  fs::path folder = project.root;
  for (const fs::path& part : file.lexically_relative(project.root).parent_path()) {
    folder /= part;
    if (why_unsearched(folder, project)) return Role::Dependency;
    standing = standing_of_folder(folder, std::move(standing));
  }
  const Role role = standing_of_file(file, std::move(standing)).role;
  if (role > Role::Unbuilt) return role;
  // Beside the sources lies what was copied in, as often as not.
  return project.sources.empty() || project.has_source(file) ? Role::Source : Role::Dependency;
}

Standing standing_by_name(const fs::path& name) {
  const Package nowhere;
  fs::path folder;
  for (const fs::path& part : name.relative_path().parent_path()) {
    const std::string& word = part.native();
    const bool is_installed = word == "lib" || word == "dependencies" || word == "npm" ||
                              word == "hardhat" || word == "forge-std" || word.ends_with(':');
    const bool is_first = folder.empty();
    folder /= part;
    if (word == "node_modules" || word.starts_with('@') || (is_first && is_installed))
      return {nullptr, Role::Dependency, folder};
    if (const Role role = role_by_name(folder, false); role != Role::Source)
      return {nullptr, role, folder};
  }
  Standing standing = standing_of_file(name, {&nowhere});
  standing.project = nullptr;
  return standing;
}

Reason reason_for(Role role) {
  // clang-format off
  switch (role) {
    case Role::Test: return Reason::Test;
    case Role::Mock: return Reason::Mock;
    case Role::Script: return Reason::Script;
    case Role::Excluded: return Reason::Excluded;
    case Role::Dependency: return Reason::Console;
    case Role::Source: case Role::Unbuilt: break;
  }
  // clang-format on
  return Reason::Unbuilt;
}

bool is_console(const fs::path& file, std::string_view text) {
  // The address that it calls spells `console.log`.
  return contains(lower(file.filename().native()), "console") &&
         contains(lower(text), "636f6e736f6c652e6c6f67");
}

}  // namespace solassay::project
