#pragma once

#include <string>
#include <vector>

#include "auditors/desk.h"
#include "bench/agenda.h"

namespace solassay::bench {

// Answers one model's questions from a store, and puts the rest on an agenda.
class StoredDesk final : public auditors::Desk {
 public:
  struct Step {
    store::JobId job{};
    std::string title;
  };

  // `asker` gives the model and the repeat. `forge` is null if no test will be run.
  StoredDesk(store::Store& store, Agenda& agenda, Call asker, const prove::Forge* forge)
      : store_(store), agenda_(agenda), asker_(asker), forge_(forge) {}

  auditors::Answer ask(const auditors::Question& question) override;
  std::optional<prove::Proof> run(const prove::Trial& trial) override;

  std::vector<Step> steps;  // The jobs that were consulted, each once.

 private:
  void note(store::JobId job, std::string title);

  store::Store& store_;
  Agenda& agenda_;
  Call asker_;
  const prove::Forge* forge_;
};

}  // namespace solassay::bench
