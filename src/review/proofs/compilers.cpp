#include "review/proofs/compilers.h"

#include <fmt/core.h>
#include <algorithm>

#include "base/error.h"
#include "base/process.h"
#include "base/text.h"
#include "review/proofs/sandbox.h"

namespace solassay::review::proofs {
namespace {

using syntax::Version;

std::optional<Version> version_of(const fs::path& program) {
  // Asking takes up to a second.
  if (const auto named = Version::find_in(program.filename().string())) return named;
  return Version::find_in(
      run({.program = program, .arguments = {"--version"}, .deadline = std::chrono::seconds(30)})
          .out);
}

std::vector<fs::path> entries_of(const fs::path& folder) {
  std::error_code ignored;
  std::vector<fs::path> entries(fs::directory_iterator(folder, ignored), {});
  std::ranges::sort(entries);
  return entries;
}

std::vector<fs::path> installed() {
  std::vector<fs::path> folders = program_folders();
  const fs::path home = environment("HOME").value_or("/");
  for (const char* manager : {".solc-select/artifacts", ".svm", ".local/share/svm"}) {
    std::ranges::move(entries_of(home / manager), std::back_inserter(folders));
  }
  std::vector<fs::path> programs;
  for (const fs::path& folder : folders) {
    for (const fs::path& entry : entries_of(folder)) {
      const std::string name = entry.filename().string();
      const bool is_solc = name == "solc" || (name.starts_with("solc-") && Version::find_in(name));
      if (is_solc && is_program(entry)) programs.push_back(fs::absolute(entry));
    }
  }
  return programs;
}

}  // namespace

Compilers::Compilers(const std::vector<std::string>& named) {
  for (const std::string& name : named) {
    const auto program = find_program(name);
    const auto version = program ? version_of(*program) : std::nullopt;
    if (!program || !version) {
      throw Error(fmt::format("`{}` is not a solc that runs", name), "correct `--solc`");
    }
    compilers_.push_back({*program, *version});
  }
  if (named.empty()) {
    for (const fs::path& program : installed()) {
      if (const auto version = version_of(program)) compilers_.push_back({program, *version});
    }
  }
  std::ranges::stable_sort(compilers_, std::greater{}, &Compiler::version);
}

Compilers Compilers::for_tests(const std::vector<std::string>& named) {
  Compilers usable(named);
  std::vector<Compiler>& all = usable.compilers_;
  for (auto next = all.begin(); next != all.end();) {
    try {
      confined_version(next->program);
      ++next;
    } catch (const Error&) {
      if (!named.empty() || all.size() == 1) throw;
      next = all.erase(next);
    }
  }
  return usable;
}

const Compiler& Compilers::for_source(const TextFile& source) const {
  const std::vector<std::string> ranges = syntax::version_ranges(source.text);
  std::vector<std::string> versions;
  for (const Compiler& compiler : compilers_) {
    const auto allows = [&](const std::string& range) {
      return syntax::range_allows(range, compiler.version);
    };
    if (std::ranges::all_of(ranges, allows)) return compiler;
    versions.push_back(compiler.version.text());
  }
  throw Error({source.name},
              fmt::format("there is no solc for `{}`; found: {}",
                          ranges.empty() ? "any version" : join(ranges, " and "),
                          versions.empty() ? "none" : join(versions, ", ")),
              "install it with `solc-select install VERSION`, or name it with `--solc`");
}

}  // namespace solassay::review::proofs
