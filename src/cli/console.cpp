#include "cli/console.h"

#include <fmt/core.h>
#include <unistd.h>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <system_error>

#include "base/text.h"
#include "cli/commands.h"

namespace solassay::cli {
namespace {

constexpr std::chrono::milliseconds kRedrawEvery{100};
constexpr std::chrono::milliseconds kLogEvery{10'000};

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): a handler can reach no other.
StopFlag stop_requested{false};

// Safe in a signal handler. If standard error is gone, nobody is left to tell.
void write_error(std::string_view text) {
  [[maybe_unused]] const auto written = write(STDERR_FILENO, text.data(), text.size());
}

extern "C" void on_interrupt(int /*signal*/) {
  if (stop_requested.exchange(true)) _exit(static_cast<int>(Exit::Incomplete));
  write_error("\nStopping after the calls in flight. Press Ctrl-C again to stop at once.\n");
}

}  // namespace

void print(std::string_view text) {
  const bool written = std::fwrite(text.data(), 1, text.size(), stdout) == text.size();
  // A reader such as `head` may have seen enough.
  if ((written && std::fflush(stdout) == 0) || errno == EPIPE) return;
  throw Error("cannot write the output: " + lower(std::generic_category().message(errno)),
              "free some space, or send it elsewhere");
}

Console::Console()
    : is_terminal_(isatty(STDERR_FILENO) != 0 && environment("TERM").value_or("dumb") != "dumb") {}

void Console::note(const std::string& line) {
  clear_progress();
  write_error(printable(line) + '\n');
}

void Console::complain(const std::string& problem, const std::string& remedy) {
  note("error: " + problem);
  if (!remedy.empty()) note("  help: " + remedy);
}

void Console::progress(const jobs::Progress& progress) {
  const auto now = std::chrono::steady_clock::now();
  const bool finished = progress.done == progress.total;
  if (!finished && now - last_time_ < (is_terminal_ ? kRedrawEvery : kLogEvery)) return;
  std::string line = fmt::format("{}: {} of {} done, {} failed", progress.stage, progress.done,
                                 progress.total, progress.failed);
  if (progress.spent > 0) line += fmt::format(", ${:.4f} spent", progress.spent);
  if (std::exchange(last_counts_, line) == line && finished) return;
  if (progress.time_left && !finished) {
    line += fmt::format(", about {} left", duration_text(progress.time_left->count()));
  }
  last_time_ = now;
  if (!is_terminal_ || finished) {
    note(line);
    return;
  }
  write_error("\r" + line + "\x1b[K");
  progress_shown_ = true;
}

void Console::clear_progress() {
  if (std::exchange(progress_shown_, false)) write_error("\r\x1b[K");
}

jobs::Observer Console::observe() {
  for (const int signal : {SIGINT, SIGTERM}) static_cast<void>(std::signal(signal, on_interrupt));
  return {stop_requested, std::bind_front(&Console::note, this),
          std::bind_front(&Console::progress, this)};
}

}  // namespace solassay::cli
