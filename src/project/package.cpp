#include "project/package.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <span>

#include "base/json.h"
#include "base/paths.h"
#include "base/text.h"
#include "project/build_tools.h"

namespace solassay::project {
namespace {

constexpr std::array kHardhatFiles = {"hardhat.config.js",  "hardhat.config.ts",
                                      "hardhat.config.cjs", "hardhat.config.mjs",
                                      "hardhat.config.cts", "hardhat.config.mts"};
constexpr std::array kTruffleFiles = {"truffle-config.js", "truffle.js"};
constexpr std::array kBrownieFiles = {"brownie-config.yaml", "brownie-config.yml"};

bool has_file(const fs::path& folder, const char* name) {
  std::error_code ignored;
  return fs::is_regular_file(folder / name, ignored);
}

std::optional<std::string> first_of(const fs::path& folder, std::span<const char* const> names) {
  const auto found =
      std::ranges::find_if(names, [&](const char* name) { return has_file(folder, name); });
  return found == names.end() ? std::nullopt : std::optional<std::string>(*found);
}

void read_remappings(Package& package) {
  const TextFile file = package.read("remappings.txt");
  std::size_t number = 0;
  for (const std::string_view whole : lines(file.text)) {
    const std::string_view line = trim(whole);
    ++number;
    if (line.empty() || line.starts_with('#') || line.starts_with("//")) continue;
    try {
      package.remappings.push_back(parse_remapping(line, package.root, {file.name, number}));
    } catch (const Error& error) {
      if (!package.fault) package.fault = error;
    }
  }
}

void read_settings(Package& package, Use use) {
  const fs::path& root = package.root;
  const auto attempt = [&](const auto& read) {
    try {
      read();
    } catch (const Error& error) {
      if (!package.fault) package.fault = error;
    }
  };
  if (has_file(root, "remappings.txt")) attempt([&] { read_remappings(package); });
  const bool is_foundry = has_file(root, "foundry.toml");
  if (is_foundry) attempt([&] { read_foundry(package, use); });
  if (const auto file = first_of(root, kBrownieFiles))
    attempt([&] { read_brownie(package, *file); });
  const std::optional<std::string> hardhat = first_of(root, kHardhatFiles);
  for (const auto& file : {hardhat, first_of(root, kTruffleFiles)}) {
    if (file && use == Use::Project) attempt([&] { read_javascript(package, *file); });
  }
  if (!has_file(root, "package.json")) return;
  attempt([&] {
    const Json manifest = parse_json(package.read("package.json").text);
    package.npm_name = string_of(member(manifest, "name"));
    // Hardhat 3 runs only in a package of ES modules.
    package.is_hardhat_3 = hardhat && !is_foundry && member(manifest, "type") == "module";
  });
}

}  // namespace

bool Package::has_source(const fs::path& path) const {
  return std::ranges::any_of(sources, [&](const fs::path& own) { return is_within(path, own); });
}

fs::path Package::folder(const std::string& name) const {
  const fs::path path = (root / name).lexically_normal();
  return path.has_filename() ? path : path.parent_path();
}

TextFile Package::read(const std::string& name) const {
  const fs::path path = folder(name).lexically_proximate(fs::current_path());
  check_link_to_read(path);
  return read_text(path, limits::kSourceBytes);
}

bool has_build_tool(const fs::path& folder) {
  return has_file(folder, "foundry.toml") || first_of(folder, kHardhatFiles) ||
         first_of(folder, kTruffleFiles) || first_of(folder, kBrownieFiles);
}

bool may_be_settings(const fs::path& file) {
  const std::string name = lower(file.filename().native());
  const auto is_in = [&](const auto& names) { return std::ranges::count(names, name) > 0; };
  return name == "foundry.toml" || name == "package.json" || name == "remappings.txt" ||
         is_in(kHardhatFiles) || is_in(kTruffleFiles) || is_in(kBrownieFiles);
}

bool is_package(const fs::path& folder) {
  return has_file(folder, "package.json") || has_file(folder, "remappings.txt") ||
         has_build_tool(folder);
}

Package read_package(const fs::path& root, Use use) {
  Package package{.root = root};
  read_settings(package, use);
  if (!has_file(root, "foundry.toml") && has_file(root, "remappings.txt"))
    package.libraries.push_back(root / "lib");
  if (has_file(root, "soldeer.lock") || has_file(root, "soldeer.toml"))
    package.libraries.push_back(root / "dependencies");

  if (!package.builds_only_sources)
    package.sources.insert(package.sources.end(), {root / "contracts", root / "src"});
  // The project's own sources are never a dependency, even under `libs = ["."]`.
  for (std::vector<fs::path>* folders :
       {&package.libraries, &package.tests, &package.scripts, &package.outputs}) {
    std::erase_if(*folders, [&](const fs::path& folder) {
      return std::ranges::any_of(package.sources,
                                 [&](const fs::path& own) { return is_within(own, folder); });
    });
  }
  std::erase_if(package.sources, [](const fs::path& folder) {
    std::error_code ignored;
    return !fs::is_directory(folder, ignored);
  });
  // Forge would build nothing, so the contracts are built in some other way.
  if (package.sources.empty()) package.builds_only_sources = false;
  return package;
}

}  // namespace solassay::project
