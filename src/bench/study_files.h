#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/config.h"
#include "bench/study.h"

// The documents that make up a study, and the parts that are read from all of them.
namespace solassay::bench {

struct StudyFile {
  enum class Origin : std::uint8_t { Defaults, Preset, User };

  Config config;
  Origin origin = Origin::Defaults;
  fs::path folder;

  // Paths are relative to the document.
  [[nodiscard]] fs::path path(const Config& value) const { return folder / value.string(); }
  [[nodiscard]] TextFile read(const Config& value) const;
};

// A name, and where the user wrote it.
struct Mention {
  std::string name;
  Location where;
};

std::vector<StudyFile> read_study_files(const Flags& flags);

// The names under the last `list` key or, if no document has one, those of the user's `tables`.
std::vector<Mention> listed_or_defined(const std::vector<StudyFile>& files, std::string_view list,
                                       std::string_view tables);

std::vector<review::Experiment> read_experiments(const std::vector<StudyFile>& files,
                                                 const Flags& flags);

// Sets the study's tools. Its models and experiments must be set.
void read_tools(const std::vector<StudyFile>& files, const Flags& flags, Study& study);

// Sets the study's models, judge and embedder.
void read_models(const std::vector<StudyFile>& files, const Flags& flags, Study& study);

}  // namespace solassay::bench
