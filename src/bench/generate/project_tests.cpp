#include "bench/generate/project_tests.h"

#include <fmt/format.h>

#include "base/paths.h"
#include "base/text.h"
#include "project/load.h"

namespace solassay::bench::generate {

ProjectTests::ProjectTests(const fs::path& source, const std::string& command,
                           std::chrono::milliseconds deadline)
    : top_(project::top_of(source)) {
  for (fs::recursive_directory_iterator entry(top_), end; entry != end; ++entry) {
    const fs::path& path = entry->path();
    const bool is_installed = path.filename() == "node_modules";
    if (is_installed || path.filename() == ".git" || path == fs::canonical(copy_.path())) {
      entry.disable_recursion_pending();
      if (is_installed) fs::create_directory_symlink(path, copy_of(path));
    } else if (entry->is_symlink()) {
      fs::copy_symlink(path, copy_of(path));
    } else if (entry->is_directory()) {
      fs::create_directory(copy_of(path));
    } else if (entry->is_regular_file()) {
      fs::copy_file(path, copy_of(path));
    }
  }
  const fs::path here = fs::current_path();
  command_ = shell_command(
      command, copy_of(is_within(here, top_) ? here : project::root_of(source)), deadline);
  const Finished finished = run(command_);
  if (finished.exit_code == 0) return;
  const std::vector<std::string> said = split(finished.out + "\n" + finished.err, "\n");
  throw Error(finished.timed_out
                  ? "the tests run past the deadline with no mutant"
                  : fmt::format("the tests fail with no mutant, in a copy of the project: {}",
                                said.empty() ? "" : shorten(said.back(), 300)),
              "give `--check` a command that passes, and raise `--timeout` if it needs longer");
}

fs::path ProjectTests::copy_of(const fs::path& real) const {
  const fs::path path = fs::absolute(real).lexically_normal();
  if (!is_within(path, top_))
    throw Error({real.string()}, "outside the project whose tests are run",
                "name the sources of one project");
  return (copy_.path() / path.lexically_relative(top_)).lexically_normal();
}

std::string ProjectTests::run_with(const std::vector<TextFile>& files) const {
  for (const TextFile& file : files) {
    const fs::path copy = copy_of(file.name);
    // A folder of packages is the user's own, through a link.
    if (!is_within(fs::canonical(copy), fs::canonical(copy_.path())))
      throw Error({file.name}, "an installed package cannot be changed for `--check`",
                  "run it in that package's own folder");
    write_text(copy, file.text);
  }
  const Finished finished = run(command_);
  for (const TextFile& file : files)
    fs::copy_file(file.name, copy_of(file.name), fs::copy_options::overwrite_existing);
  if (finished.timed_out) return "timeout";
  return finished.exit_code == 0 ? "missed" : "noticed";
}

}  // namespace solassay::bench::generate
