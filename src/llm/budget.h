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
  bool confirmed = true;  // If not, some of its usage is unknown, and is counted at its worst.
};

// The most that one call can use and cost.
struct WorstCase {
  double input_tokens = 0;
  double output_tokens = 0;
  double dollars = 0;
};

// Keeps spending under a cap: a call starts only if its worst case fits beside those in flight.
class Budget {
 public:
  explicit Budget(std::optional<double> cap = {}, double spent = 0) : cap_(cap), spent_(spent) {}

  [[nodiscard]] WorstCase worst_case(const Model& model, const Input& input,
                                     std::size_t request_bytes) const;

  // False if it does not fit.
  bool reserve(double dollars);
  // A charge is never less than the model's price gives, whatever cost the reply states.
  Charge settle(const Model& model, const WorstCase& reserved, const Reply& reply);

  [[nodiscard]] std::optional<double> cap() const { return cap_; }
  [[nodiscard]] double spent() const { return spent_; }

 private:
  // How far a service's own charges have passed what a model's price gives.
  struct Excess {
    double markup = 1;
    double dearest_unpriced = 0;  // Of calls that the price took for free.
  };

  std::optional<double> cap_;
  double spent_;
  double reserved_ = 0;
  std::map<std::string, Excess> excess_;  // By model id.
};

}  // namespace solassay::llm
