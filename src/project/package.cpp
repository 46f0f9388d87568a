#include "project/package.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "base/config.h"
#include "base/json.h"
#include "base/text.h"

namespace solassay::project {
namespace {

bool has_file(const fs::path& folder, const char* name) {
  std::error_code ignored;
  return fs::is_regular_file(folder / name, ignored);
}

TextFile read_in(const fs::path& folder, const char* name) {
  return read_text(fs::proximate(folder / name), limits::kSourceBytes);
}

fs::path folder_in(const fs::path& root, const std::string& name) {
  const fs::path path = (root / name).lexically_normal();
  return path.has_filename() ? path : path.parent_path();
}

Remapping parse_remapping(std::string_view line, const fs::path& root, const Location& where) {
  const std::size_t equals = line.find('=');
  std::string_view prefix = trim(line.substr(0, equals));
  std::string context;
  // The colon of `https://` belongs to the prefix.
  if (const std::size_t colon = prefix.find(':');
      colon != std::string_view::npos && !prefix.substr(colon).starts_with("://")) {
    if (colon > 0) context = (root / prefix.substr(0, colon)).lexically_normal().string();
    prefix.remove_prefix(colon + 1);
  }
  if (equals == std::string_view::npos || prefix.empty()) {
    throw Error(where, "`" + printable(line) + "` is no remapping",
                "write `prefix=folder`, such as `solmate/=lib/solmate/src/`");
  }
  std::string target = (root / trim(line.substr(equals + 1))).lexically_normal().string();
  // Forge completes a slash that only one side has.
  std::string from(prefix);
  if (from.ends_with('/') && !target.ends_with('/')) target += '/';
  if (target.ends_with('/') && !from.ends_with('/')) from += '/';
  return {context, from, target};
}

void read_remappings(Package& package) {
  const TextFile file = read_in(package.root, "remappings.txt");
  std::size_t number = 0;
  for (const std::string_view whole : lines(file.text)) {
    const std::string_view line = trim(whole);
    ++number;
    if (line.empty() || line.starts_with('#') || line.starts_with("//")) continue;
    package.remappings.push_back(parse_remapping(line, package.root, {file.name, number}));
  }
}

// A key of the profile that FOUNDRY_PROFILE names, or else of the default one.
const Config* setting(const Config& file, std::string_view key) {
  const Config* profiles = file.find("profile");
  for (const std::string& name :
       {environment("FOUNDRY_PROFILE").value_or("default"), std::string("default")}) {
    // Early versions of Foundry had no `profile.` before the name.
    for (const Config* holder : {profiles, &file}) {
      const Config* profile = holder == nullptr ? nullptr : holder->find(name);
      const Config* value =
          profile == nullptr || !profile->is_table() ? nullptr : profile->find(key);
      if (value != nullptr) return value;
    }
  }
  return nullptr;
}

void read_foundry(Package& package) {
  const Config file = Config::parse(read_in(package.root, "foundry.toml"));
  const auto add = [&](std::vector<fs::path>& folders, std::string_view key,
                       const std::string& usual) {
    const Config* value = setting(file, key);
    if (value == nullptr) {
      if (!usual.empty()) folders.push_back(package.root / usual);
      return;
    }
    for (const Config& name : value->elements())
      folders.push_back(folder_in(package.root, name.string()));
  };
  add(package.libraries, "libs", "lib");
  add(package.tests, "test", "test");
  add(package.scripts, "script", "script");
  add(package.outputs, "out", "out");
  add(package.outputs, "cache_path", "cache");
  add(package.include_paths, "include_paths", "");
  if (file.find("dependencies") != nullptr)
    package.libraries.push_back(package.root / "dependencies");

  // The project's own sources are never a dependency, even under `libs = ["."]`.
  std::vector<fs::path> sources;
  add(sources, "src", "src");
  for (std::vector<fs::path>* folders :
       {&package.libraries, &package.tests, &package.scripts, &package.outputs}) {
    std::erase_if(*folders, [&](const fs::path& folder) {
      return std::ranges::any_of(sources,
                                 [&](const fs::path& own) { return is_within(own, folder); });
    });
  }
  if (const Config* remappings = setting(file, "remappings")) {
    for (const Config& line : remappings->elements()) {
      package.remappings.push_back(parse_remapping(line.string(), package.root, line.where()));
    }
  }
}

bool is_hardhat(const fs::path& folder) {
  constexpr std::array kFiles = {"hardhat.config.js", "hardhat.config.ts", "hardhat.config.cjs",
                                 "hardhat.config.mjs", "truffle-config.js"};
  return std::ranges::any_of(kFiles, [&](const char* name) { return has_file(folder, name); });
}

}  // namespace

bool is_package(const fs::path& folder) {
  return has_file(folder, "foundry.toml") || has_file(folder, "package.json") ||
         has_file(folder, "remappings.txt") || is_hardhat(folder);
}

Package read_package(const fs::path& root) {
  Package package{.root = root};
  const bool has_remappings = has_file(root, "remappings.txt");
  if (has_remappings) read_remappings(package);
  if (has_file(root, "foundry.toml")) {
    read_foundry(package);
  } else if (has_remappings) {
    package.libraries = {root / "lib"};
  }
  if (has_file(root, "soldeer.lock") || has_file(root, "soldeer.toml")) {
    package.libraries.push_back(root / "dependencies");
  }
  if (is_hardhat(root)) {
    package.outputs.insert(package.outputs.end(), {root / "artifacts", root / "cache"});
    package.scripts.push_back(root / "scripts");
  }
  if (has_file(root, "package.json")) {
    package.npm_name = string_of(member(parse_json(read_in(root, "package.json").text), "name"));
  }
  return package;
}

bool is_within(const fs::path& path, const fs::path& folder) {
  const std::string& inner = path.native();
  const std::string& outer = folder.native();
  return inner.starts_with(outer) &&
         (inner.size() == outer.size() || outer.ends_with('/') || inner[outer.size()] == '/');
}

}  // namespace solassay::project
