#include "project/bundle.h"

#include <fmt/core.h>
#include <algorithm>
#include <atomic>

#include "base/parallel.h"
#include "base/text.h"
#include "project/explorer.h"
#include "project/layout.h"

namespace solassay::project {
namespace {

using syntax::FileId;
using syntax::Role;
using syntax::Unit;

// Finds the source that an import names, by solc's rules.
class BundleImports {
 public:
  BundleImports(const TextFile& file, const CompilerInput& input) {
    constexpr std::size_t kMostRemappings = 1000;
    if (input.remappings.size() > kMostRemappings)
      throw Error({file.name}, "it is past the limit of 1,000 remappings",
                  "remove those that no import uses");
    for (const std::string& line : input.remappings) {
      const std::size_t equals = line.find('=');
      if (equals == std::string::npos) continue;
      const std::size_t colon = line.substr(0, equals).find(':');
      const std::size_t start = colon == std::string::npos ? 0 : colon + 1;
      remappings_.push_back({line.substr(0, start > 0 ? colon : 0),
                             line.substr(start, equals - start), line.substr(equals + 1)});
    }
    for (const auto& source : input.sources) {
      const FileId id = FileId::at(exact_.size());
      exact_.emplace(source.first, id);
      normal_.emplace(normal(source.first), id);
    }
  }

  // None if the bundle lacks it.
  [[nodiscard]] FileId find(const std::string& written, const std::string& importer) const {
    const bool is_relative = written.starts_with("./") || written.starts_with("../");
    std::string name =
        is_relative ? (fs::path(importer).parent_path() / written).lexically_normal().native()
                    : written;
    const Remapping* best = nullptr;
    const auto rank = [](const Remapping& one) {
      return std::pair(one.context.size(), one.prefix.size());
    };
    for (const Remapping& one : remappings_) {
      if (importer.starts_with(one.context) && name.starts_with(one.prefix) &&
          (best == nullptr || rank(one) >= rank(*best)))
        best = &one;
    }
    if (best != nullptr) name = best->target + name.substr(best->prefix.size());
    if (const auto found = exact_.find(name); found != exact_.end()) return found->second;
    const auto found = normal_.find(normal(name));
    return found == normal_.end() ? FileId{} : found->second;
  }

 private:
  // Explorers differ on a leading `/` or `./`.
  static std::string normal(const std::string& name) {
    return fs::path(name).lexically_normal().relative_path();
  }

  std::vector<Remapping> remappings_;
  std::map<std::string, FileId> exact_;
  std::map<std::string, FileId> normal_;
};

void parse_all(std::vector<Unit>& units, const std::string& compiler) {
  const std::vector<std::string> compilers = split(compiler, " ");
  std::atomic<std::size_t> nodes = 0;
  parallel_for(units.size(), [&](std::size_t i) {
    units[i].tree = syntax::parse(units[i].text, compilers);
    nodes += units[i].tree.nodes.size();
    if (nodes > limits::kProjectNodes)
      throw Error(
          fmt::format("the sources are past the limit of {} syntax nodes", limits::kProjectNodes),
          "give fewer files at a time");
  });
}

bool declares(const Unit& unit, std::string_view contract) {
  return std::ranges::any_of(unit.tree.nodes, [&](const syntax::Node& node) {
    return node.kind == syntax::NodeKind::Contract &&
           std::string_view(unit.text).substr(node.name.begin, node.name.end - node.name.begin) ==
               contract;
  });
}

// What was verified is the code to audit, even if it lies in a package or among the tests.
std::vector<Standing> standings_of(const std::vector<Unit>& units, const std::string& contract) {
  std::vector<Standing> standings;
  std::vector<Standing> verified;
  for (const Unit& unit : units) {
    standings.push_back(standing_by_name(unit.name));
    if (declares(unit, contract)) verified.push_back(standings.back());
  }
  const auto is_source = [](const Standing& one) { return one.role == Role::Source; };
  if (std::ranges::any_of(verified.empty() ? standings : verified, is_source)) return standings;
  for (Standing& standing : standings) {
    if (verified.empty() || standing.cause == verified.front().cause) standing = {};
  }
  return standings;
}

}  // namespace

bool names_bundle(const std::vector<fs::path>& paths) {
  const auto bundle = std::ranges::find_if(paths, [](const fs::path& path) {
    return lower(path.extension().native()) == ".json" && !fs::is_directory(path);
  });
  if (bundle != paths.end() && paths.size() > 1)
    throw Error({bundle->string()}, "it holds a whole program, and cannot be read with other paths",
                "name it alone");
  return bundle != paths.end();
}

Sources load_bundle(const TextFile& file, const PathRules& rules) {
  CompilerInput input = read_compiler_input(file);
  const BundleImports imports(file, input);
  std::vector<Unit> units;
  units.reserve(input.sources.size());
  for (auto& [name, text] : input.sources) units.push_back({.name = name, .text = std::move(text)});
  parse_all(units, input.compiler);

  std::vector<Standing> standings = standings_of(units, input.contract);
  std::map<std::pair<Reason, std::string>, std::size_t> counts;
  for (std::size_t i = 0; i < units.size(); ++i) {
    Unit& unit = units[i];
    for (const syntax::ImportPath& import : unit.tree.imports) {
      unit.imported.push_back(imports.find(import.path, unit.name));
      if (unit.imported.back()) continue;
      unit.tree.diagnostics.push_back(
          {unit.tree.nodes[import.node].span, syntax::Problem::Import,
           fmt::format("cannot find the import `{}`", printable(shorten(import.path, 200))),
           "add it to the file's `sources`, or a remapping to its `settings`"});
    }
    Standing& standing = standings[i];
    const fs::path name = fs::path(unit.name).relative_path();
    if (rules.includes(rules.folder / name)) standing = {};
    if (standing.role == Role::Source && (rules.refuses(rules.refused_from / name) ||
                                          rules.excludes(rules.folder / name, rules.folder)))
      standing = {nullptr, Role::Excluded, unit.name};
    unit.role = standing.role;
    unit.requested = unit.role == Role::Source;
    if (unit.role == Role::Dependency) {
      counts[{Reason::Dependencies, standing.cause}] = 0;
    } else if (!unit.requested) {
      ++counts[{reason_for(unit.role), standing.cause}];
    }
  }
  if (!input.implementation.empty()) {
    const auto proxy = std::ranges::find_if(
        units, [&](const Unit& unit) { return declares(unit, input.contract); });
    (proxy == units.end() ? units.front() : *proxy)
        .tree.diagnostics.push_back({{},
                                     syntax::Problem::Read,
                                     "this is a proxy, and its logic is not in the reply",
                                     "save the reply for its implementation, " +
                                         printable(shorten(input.implementation, 60))});
  }
  Sources sources{.ast = syntax::Ast(std::move(units)), .root = fs::current_path()};
  for (const auto& [key, files] : counts)
    sources.left_out.push_back({key.first, key.second, files});
  return sources;
}

}  // namespace solassay::project
