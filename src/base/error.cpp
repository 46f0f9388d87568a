#include "base/error.h"

#include <fmt/core.h>
#include <utility>

namespace solassay {
namespace {

std::string located(const Location& where, const std::string& problem) {
  if (where.file.empty()) return problem;
  if (where.line == 0) return fmt::format("{}: {}", where.file, problem);
  return fmt::format("{}:{}: {}", where.file, where.line, problem);
}

}  // namespace

Error::Error(const std::string& problem, std::string remedy)
    : Error({}, problem, std::move(remedy)) {}

Error::Error(const Location& where, const std::string& problem, std::string remedy)
    : std::runtime_error(located(where, problem)), remedy_(std::move(remedy)) {}

}  // namespace solassay
