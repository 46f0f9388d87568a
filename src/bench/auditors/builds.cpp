#include "bench/auditors/builds.h"

#include <fmt/format.h>

#include <map>
#include <set>

namespace solassay::bench {
namespace {

using review::proofs::Compiler;
using review::proofs::Compilers;
using syntax::FileId;

const Compiler& compiler_for(const Case& code, const std::set<FileId>& files,
                             const Compilers& compilers, const std::string& name) {
  std::set<std::string> ranges;
  std::optional<unsigned> series;
  for (const FileId id : files) {
    const CaseFile& file = code.files[id.index];
    for (std::string& range : syntax::version_ranges(*file.text)) ranges.insert(std::move(range));
    if (const auto version = syntax::Version::find_in(file.version))
      series = std::min(series.value_or(version->series()), version->series());
  }
  // A project that pins 0.7 under a wide pragma has overflows that 0.8 would stop.
  const auto allowed = syntax::allowed_versions({ranges.begin(), ranges.end()});
  if (series && !allowed.empty() && *series < allowed.front().series())
    ranges.insert(fmt::format("^0.{}.0", *series));
  TextFile pragmas{name, ""};
  for (const std::string& range : ranges)
    pragmas.text += fmt::format("pragma solidity {};\n", range);
  return compilers.for_source(pragmas);
}

Build build_of(const Case& code, const Compiler& compiler, const std::set<FileId>& files) {
  Build build{compiler};
  for (const FileId id : files) build.files.push_back(&code.files[id.index]);
  return build;
}

}  // namespace

std::vector<Build> builds_of(const Case& code, const Compilers& compilers,
                             const std::string& name) {
  std::set<FileId> all;
  for (std::size_t i = 0; i < code.files.size(); ++i) all.insert(FileId::at(i));
  try {
    return {build_of(code, compiler_for(code, all, compilers, name), all)};
  } catch (const Error&) {
    if (all.size() == 1) throw;
  }
  const syntax::Ast ast = code.parse();
  std::map<const Compiler*, std::set<FileId>> groups;
  for (const FileId id : all) {
    if (!code.files[id.index].in_scope) continue;
    std::set<FileId> files = with_all_imports(ast, id);
    groups[&compiler_for(code, files, compilers, name)].merge(files);
  }
  std::vector<Build> builds;
  builds.reserve(groups.size());
  for (const auto& [compiler, files] : groups) builds.push_back(build_of(code, *compiler, files));
  return builds;
}

}  // namespace solassay::bench
