#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/file.h"
#include "bench/auditors/command.h"
#include "bench/classify/classifier.h"
#include "jobs/candidate.h"
#include "llm/lane.h"
#include "llm/model.h"
#include "review/proofs/prover.h"
#include "review/stages/experiment.h"

namespace solassay::bench {

// All that a run is to do, with every default filled in.
struct Study {
  std::optional<fs::path> suite;  // Else the bundled one.
  bool all_pairs = false;
  std::optional<std::size_t> limit;
  std::size_t repeats = 1;
  std::uint64_t seed = 0;
  std::vector<review::Experiment> experiments;
  std::vector<jobs::Candidate> models;
  std::vector<Tool> tools;
  std::vector<std::string> excluded;  // The auditors that it names to leave out.
  std::optional<jobs::Candidate> judge;
  TextFile taxonomy;
  std::optional<TextFile> own_slither_map;
  classify::Settings classifier;
  std::optional<jobs::Candidate> chat_classifier;  // It takes the place of that one's method.

  std::string slither = "slither";
  std::string forge = "forge";
  std::string halmos = "halmos";
  review::proofs::Engine engine = review::proofs::Engine::Forge;
  llm::Seconds test_deadline{120};
  std::vector<std::string> solc;
  llm::Policy policy;
  std::optional<double> max_cost;
  fs::path out = "solassay-run";

  [[nodiscard]] TextFile slither_map() const;
  [[nodiscard]] bool has_tool(std::string_view name) const;
  // As a tool, or to ground a model.
  [[nodiscard]] bool needs_slither() const;
  [[nodiscard]] bool needs_forge() const;
  [[nodiscard]] review::proofs::Prover prover() const;
};

// What the command line says. It wins over the study file, and adds to its models and tools.
struct Flags {
  // Which of a study's models the command calls. Only those take a `--base-url` without a name.
  enum class Calls : std::uint8_t { All, NamedModels, Classifier, Judge };

  Calls calls = Calls::All;
  std::optional<std::string> study_file;
  std::vector<std::string> presets;
  std::optional<std::string> suite;
  bool all_pairs = false;
  std::optional<std::size_t> limit;
  std::optional<std::size_t> repeats;
  std::optional<std::uint64_t> seed;
  std::vector<std::string> experiments;  // Each may be a list between commas.
  std::vector<std::string> models;
  std::vector<std::string> exclude;
  std::vector<std::string> tools;  // `NAME` or `NAME=COMMAND`.
  std::optional<std::string> judge;
  std::vector<std::string> base_urls;  // `URL`, `PROVIDER=URL` or `MODEL=URL`.
  std::vector<std::string> prices;     // `IN/OUT` or `MODEL=IN/OUT`.
  std::optional<double> timeout;
  std::optional<std::int64_t> max_tokens;
  std::optional<std::int64_t> context;
  std::optional<std::string> taxonomy;
  std::optional<std::string> embedder;
  std::optional<std::string> classifier;
  std::optional<double> name_threshold;
  std::optional<double> definition_threshold;
  std::optional<std::string> slither;
  bool prove = false;  // Adds the experiment of that name.
  std::optional<std::string> forge;
  std::optional<std::string> halmos;
  std::optional<std::string> prover;
  std::optional<double> test_timeout;
  std::vector<std::string> solc;
  std::optional<std::size_t> concurrency;
  std::optional<int> tries;
  std::optional<double> max_cost;
  std::optional<std::string> out;
};

// Reads the bundled defaults, the presets, the study file and the flags, in that order.
Study read_study(const Flags& flags);

}  // namespace solassay::bench
