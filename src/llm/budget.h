#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>

#include "llm/message.h"
#include "llm/model.h"

namespace solassay::llm {

// What one call cost, in dollars.
struct Charge {
  double dollars = 0;
  bool confirmed = true;  // If not, the reply gave no usage, and this is the call's worst case.
};

// Keeps spending under a cap: a call starts only if its worst case fits beside those in flight.
class Budget {
 public:
  explicit Budget(std::optional<double> cap = {}, double spent = 0) : cap_(cap), spent_(spent) {}

  // The most that a request of this size can cost.
  [[nodiscard]] double worst_case(const Model& model, const Input& input,
                                  std::size_t request_bytes) const;

  // False if it does not fit.
  bool reserve(double dollars);
  Charge settle(const Model& model, double reserved, const std::optional<Usage>& usage);

  [[nodiscard]] std::optional<double> cap() const { return cap_; }
  [[nodiscard]] double spent() const { return spent_; }

 private:
  std::optional<double> cap_;
  double spent_;
  double reserved_ = 0;
  // By model id: how far a service's own charges have exceeded the listed price.
  std::map<std::string, double> markup_;
};

}  // namespace solassay::llm
