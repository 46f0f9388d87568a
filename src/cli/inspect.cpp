#include "inspect/inspect.h"

#include "base/parallel.h"
#include "cli/commands.h"
#include "project/load.h"

namespace solassay::cli {

Exit run_inspect(const InspectOptions& options, Console& console) {
  const inspect::Request request{inspect::kViews.parse(options.show),
                                 inspect::kFormats.parse(options.format), options.contract,
                                 options.function};
  const auto threads = limit_threads(options.threads);
  const sema::Program program(project::load({options.paths.begin(), options.paths.end()}));
  const inspect::Result result = inspect::show(program, request);
  print(result.output);
  for (const std::string_view line : lines(result.errors)) {
    if (!line.empty()) console.note(std::string(line));
  }
  return result.is_complete ? Exit::Done : Exit::Incomplete;
}

}  // namespace solassay::cli
