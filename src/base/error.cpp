#include "base/error.h"

#include <fmt/core.h>

namespace solassay {
namespace {

std::string located(const Location& where, const std::string& problem) {
  if (where.file.empty()) return problem;
  if (where.line == 0) return fmt::format("{}: {}", where.file, problem);
  return fmt::format("{}:{}: {}", where.file, where.line, problem);
}

}  // namespace

Error::Error(const std::string& problem, const std::string& remedy) : Error({}, problem, remedy) {}

Error::Error(const Location& where, const std::string& problem, const std::string& remedy)
    : std::runtime_error(located(where, problem)), remedy_(remedy) {}

}  // namespace solassay
