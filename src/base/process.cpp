#include "base/process.h"

#include <sys/wait.h>
#include <unistd.h>
#include <csignal>
#include <fstream>
#include <thread>

#define BOOST_PROCESS_USE_STD_FS
#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/env.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/extend.hpp>
#include <boost/process/io.hpp>
#include <boost/process/start_dir.hpp>

#include "base/error.h"
#include "base/text.h"

namespace solassay {
namespace {

namespace bp = boost::process;

// Files, unlike pipes, never fill up and block a child.
bp::child start(const Command& command, const fs::path& streams) {
  write_text(streams / "in", command.input);
  bp::environment variables =
      command.confinement ? bp::environment() : bp::environment(boost::this_process::environment());
  for (const auto& [name, value] : command.variables) variables[name] = value;
  std::optional<Sandbox> sandbox;
  if (command.confinement) sandbox.emplace(*command.confinement);
  const auto detach = [&](auto& /*executor*/) {
    setpgid(0, 0);
    end_with_parent();
    if (sandbox) sandbox->enter();
  };
  try {
    return bp::child(bp::exe = fs::absolute(command.program).string(), bp::args = command.arguments,
                     bp::start_dir = command.folder.string(), variables,
                     (bp::std_in < streams / "in"), (bp::std_out > streams / "out"),
                     (bp::std_err > streams / "err"), bp::extend::on_exec_setup = detach);
  } catch (const bp::process_error& error) {
    throw Error({command.program.string()}, "cannot run: " + lower(error.code().message()),
                "install the program again, or name another");
  }
}

// Any bytes, since git ends its records with NUL.
std::string output_in(const fs::path& file, const Command& command) {
  const std::uintmax_t bytes = fs::file_size(file);
  if (bytes > limits::kToolOutputBytes) {
    throw Error({command.program.string()},
                "its output is past the limit of " +
                    std::to_string(limits::kToolOutputBytes / limits::kMiB) + " MiB",
                "give it fewer files");
  }
  std::string text(bytes, '\0');
  std::ifstream(file, std::ios::binary).read(text.data(), static_cast<std::streamsize>(bytes));
  return text;
}

}  // namespace

Finished run(const Command& command) {
  using Clock = std::chrono::steady_clock;
  const TempFolder streams;
  bp::child child = start(command, streams.path());
  const pid_t group = child.id();
  Finished finished;
  // Boost's timed wait replaces the SIGCHLD handler, which is not safe beside other threads.
  const auto deadline = Clock::now() + command.deadline;
  while (child.running()) {
    if (Clock::now() >= deadline) {
      finished.timed_out = true;
      kill(-group, SIGKILL);
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  // What it left running must not go on writing its output.
  kill(-group, SIGKILL);
  const int status = child.native_exit_code();
  finished.exit_code = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
  finished.out = output_in(streams.path() / "out", command);
  finished.err = output_in(streams.path() / "err", command);
  return finished;
}

Command shell_command(const std::string& line, const fs::path& folder,
                      std::chrono::milliseconds deadline) {
  const fs::path real = fs::canonical(folder);
  return {.program = "/bin/sh",
          .arguments = {"-c", line},
          .folder = real,
          .variables = {{"PWD", real.string()},
                        {"OLDPWD", real.string()},
                        {"GIT_CEILING_DIRECTORIES", real.parent_path().string()},
                        {"PATH", environment("PATH").value_or("/usr/bin:/bin") + ":" +
                                     (cache_folder() / "bin").string()}},
          .deadline = deadline};
}

std::vector<fs::path> program_folders() {
  std::vector<fs::path> folders;
  for (const std::string& folder : split(environment("PATH").value_or(""), ":")) {
    folders.emplace_back(folder);
  }
  folders.push_back(cache_folder() / "bin");
  return folders;
}

bool is_program(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored) && access(path.c_str(), X_OK) == 0;
}

std::optional<fs::path> find_program(const std::string& name) {
  if (contains(name, "/")) {
    return is_program(name) ? std::optional(fs::absolute(name)) : std::nullopt;
  }
  for (const fs::path& folder : program_folders()) {
    if (is_program(folder / name)) return fs::absolute(folder / name);
  }
  return std::nullopt;
}

}  // namespace solassay
