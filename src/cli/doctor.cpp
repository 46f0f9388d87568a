#include "bench/doctor.h"

#include <fmt/core.h>

#include "cli/commands.h"

namespace solassay::cli {

Exit run_doctor(const bench::Flags& flags) {
  bool failed = false;
  bench::examine(bench::read_study(flags), [&](const bench::Check& check) {
    failed = failed || check.health == bench::Health::Failed;
    print(fmt::format("{:<5} {}: {}\n", bench::kHealths[check.health], printable(check.subject),
                      printable(check.found)));
    if (!check.remedy.empty()) print(fmt::format("      help: {}\n", printable(check.remedy)));
  });
  return failed ? Exit::BadInput : Exit::Done;
}

}  // namespace solassay::cli
