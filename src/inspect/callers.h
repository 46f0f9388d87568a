#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "analysis/protocol/contract.h"

// Who gets to a point of an entry point, in the source's names.
namespace solassay::inspect {

struct Callers {
  analysis::Reach reach = analysis::Reach::Anyone;
  // The caller needs one role of each list.
  std::vector<std::vector<std::string>> roles;
  // The other checks of who calls or signs, such as `msg.sender == onBehalf || isAuthorized[…]`.
  std::vector<std::string> conditions;

  // Such as "`owner` or `guardian`", or "anyone, if `…`".
  [[nodiscard]] std::string text() const;
  [[nodiscard]] bool is_open() const { return reach <= analysis::Reach::Takeable; }
  friend bool operator==(const Callers&, const Callers&) = default;
};

struct NamedRole {
  std::string name;
  analysis::TermId place;  // None if another contract or the code holds it.
  std::string key;         // The constant under which its members are listed, if there is one.
};

// `roles` also gets each role that the answer names.
Callers callers_at(analysis::Contract& c, const analysis::Entry& entry, analysis::GuardId at,
                   std::vector<NamedRole>& roles);

// A value or a place, without its conversions. A slot that assembly reads goes by its constant, and
// a namespace's variable by its own name.
std::string name_of(const analysis::Contract& c, analysis::TermId value);

// Between backticks, as messages quote code.
std::string quoted_code(std::string_view code);
// Each of them so, between commas. Those past `most` are counted.
std::string quoted_list(const std::vector<std::string>& names, std::size_t most = SIZE_MAX);

}  // namespace solassay::inspect
