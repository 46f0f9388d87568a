#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>

namespace solassay {

struct Location {
  std::string file;      // Empty when the fault is in no file.
  std::size_t line = 0;  // From 1; 0 for the file as a whole.
};

// A fault that the user can mend: bad usage, bad input or a broken environment.
class Error : public std::runtime_error {
 public:
  Error(const std::string& problem, std::string remedy);
  Error(const Location& where, const std::string& problem, std::string remedy);

  [[nodiscard]] const std::string& remedy() const { return remedy_; }

 private:
  std::string remedy_;
};

}  // namespace solassay
