#include "review/proofs/sandbox.h"

#include <algorithm>
#include <array>
#include <fstream>
#include <set>

#include "base/text.h"

namespace solassay::review::proofs {
namespace {

// Not all of /usr, where container images keep projects; nor /etc, or /proc, which has our keys.
constexpr std::array<std::string_view, 17> kSystem{
    "/bin", "/lib", "/lib64", "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/libexec",
    "/usr/local/bin", "/usr/local/lib", "/etc/ld.so.cache", "/dev/urandom",
    // Node.js does not start without these.
    "/usr/share/nodejs", "/etc/ssl/openssl.cnf",
    // Package managers that keep their own C library.
    "/nix/store", "/gnu/store", "/home/linuxbrew/.linuxbrew/Cellar",
    "/home/linuxbrew/.linuxbrew/lib"};
constexpr std::array<std::string_view, 5> kScriptExtensions{".js", ".cjs", ".mjs", ".py", ".sh"};
// A wrapper is a few lines.
constexpr std::size_t kWrapperBytes = 8192;

// As a shell would split them, with what a backslash escapes. None unless the file is a script.
std::vector<std::string> words_of_script(const fs::path& file) {
  std::string text(kWrapperBytes, '\0');
  std::ifstream in(file, std::ios::binary);
  text.resize(static_cast<std::size_t>(in.read(text.data(), kWrapperBytes).gcount()));
  if (!text.starts_with("#!")) return {};
  std::vector<std::string> words(1);
  char quote = 0;
  for (std::size_t at = 2; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '\\' && at + 1 < text.size()) {
      words.back() += text[++at];
    } else if (c == '\n' || (quote == 0 && (is_space(c) || c == ';' || c == '='))) {
      words.emplace_back();
      quote = 0;
    } else if ((c == '"' || c == '\'') && (quote == 0 || quote == c)) {
      quote = quote == 0 ? c : '\0';
    } else {
      words.back() += c;
    }
  }
  return words;
}

// Forge and solc are often wrappers, such as `exec node solc.js`. This follows one to the programs
// and scripts that it names, and never to a file of data.
class ProgramFiles {
 public:
  void add(const fs::path& path) {
    std::error_code fault;
    const fs::path real = fs::canonical(path, fault);
    if (!fault) add_python_around(path, real);
    if (fault || !seen_.insert(real).second) return;
    add_packages_around(real);
    const bool is_script = fs::is_regular_file(real, fault) &&
                           std::ranges::count(kScriptExtensions, real.extension().string()) > 0;
    if (!is_script && !is_program(real)) return;
    found.push_back(real);
    if (std::ranges::count(kSystem, real.parent_path().native()) == 0)
      add_libraries(real.parent_path() / "../lib");
    for (const std::string& word : words_of_script(real)) {
      if (word.starts_with('/')) {
        add(word);
      } else if (const auto program = contains(word, "/") ? std::nullopt : find_program(word)) {
        add(*program);
      }
    }
  }

  std::vector<fs::path> found{kSystem.begin(), kSystem.end()};

 private:
  // An npm package loads the packages beside it.
  void add_packages_around(const fs::path& path) {
    fs::path folder;
    for (const fs::path& part : path) {
      folder /= part;
      if (part != "node_modules") continue;
      found.push_back(folder);
      return;
    }
  }

  // A virtual environment's interpreter is a link, and loads packages from both ends of it.
  void add_python_around(const fs::path& link, const fs::path& real) {
    if (!real.filename().string().starts_with("python")) return;
    const fs::path environment = link.parent_path().parent_path();
    if (std::error_code ignored; fs::is_regular_file(environment / "pyvenv.cfg", ignored)) {
      for (const char* part : {"pyvenv.cfg", "bin", "lib"}) found.push_back(environment / part);
    }
    found.push_back(real.parent_path() / "../lib" / real.filename());
  }

  // Where conda and the like put a program's shared libraries. In a project, `lib` has sources.
  void add_libraries(const fs::path& folder) {
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
      const std::string name = entry.path().filename();
      if (entry.is_regular_file(ignored) && (name.ends_with(".so") || contains(name, ".so.")))
        found.push_back(entry.path());
    }
  }

  std::set<fs::path> seen_;
};

}  // namespace

Finished run_confined(Command command, const std::vector<fs::path>& helpers) {
  ProgramFiles files;
  files.add(command.program);
  for (const fs::path& helper : helpers) files.add(helper);
  const std::string first =
      command.variables.contains("PATH") ? command.variables["PATH"] + ":" : "";
  command.variables = {{"PATH", first + environment("PATH").value_or("/usr/bin:/bin")},
                       {"HOME", command.folder.string()},
                       {"TMPDIR", command.folder.string()}};
  command.confinement = {command.folder, std::move(files.found), limits::kTestMemoryBytes};
  return run(command);
}

std::string confined_version(const fs::path& program) {
  const TempFolder folder;
  const Finished finished =
      run_confined({.program = program, .arguments = {"--version"}, .folder = folder.path()});
  if (finished.exit_code == 0) return finished.out;
  throw Error({program.string()},
              "does not run in the sandbox for tests: " + shorten(trim(finished.err), 300),
              "name the program itself with `--forge` or `--solc`, and not a version manager's "
              "shim; or leave out `--prove`");
}

}  // namespace solassay::review::proofs
