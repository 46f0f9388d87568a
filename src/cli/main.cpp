#include <csignal>
#include <exception>
#include <filesystem>

#include "base/system.h"
#include "cli/commands.h"

int main(int argc, char** argv) {
  namespace cli = solassay::cli;
  solassay::tune_allocator();
  // A closed pipe or a full quota then fails the write, which is reported where it happens.
  for (const int signal : {SIGPIPE, SIGXFSZ}) static_cast<void>(std::signal(signal, SIG_IGN));
  cli::Console console;
  try {
    return static_cast<int>(cli::dispatch(argc, argv, console));
  } catch (const solassay::Error& error) {
    console.complain(error.what(), error.remedy());
  } catch (const std::filesystem::filesystem_error& error) {
    console.complain(error.path1().string() + ": " + error.code().message(),
                     "check the path and its permissions");
  } catch (const std::exception& error) {
    console.complain(error.what(), "this is a fault in solassay; all that was stored is whole");
  }
  return static_cast<int>(cli::Exit::BadInput);
}
