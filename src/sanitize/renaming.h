#pragma once

#include <map>
#include <string>
#include <string_view>

#include "sanitize/options.h"
#include "sanitize/outline.h"

namespace solassay::sanitize {

// One new name for each old one, across files that are compiled together. Going by spelling
// rather than by declaration is what keeps shadowing, overloads and overrides as they were.
class Renaming {
 public:
  // `open` says that the files import others that are not among them.
  Renaming(Vocabulary names, bool open, const Options& options);

  [[nodiscard]] std::string rename(std::string_view word, Role role) const;
  [[nodiscard]] const NewNames& new_names() const { return new_names_; }
  [[nodiscard]] bool declares_member(std::string_view word) const {
    return all_.members.contains(word);
  }
  [[nodiscard]] bool declares_contract(std::string_view word) const {
    return all_.contracts.contains(word);
  }

 private:
  void pin_standard_names();
  void choose_names(const NameSet& old_names, const Options& options);

  Vocabulary all_;
  NewNames new_names_;
};

}  // namespace solassay::sanitize
