#include "bench/study_files.h"

#include <algorithm>
#include <ranges>

#include "base/embedded.h"

namespace solassay::bench {
namespace {

StudyFile parse(const TextFile& file, StudyFile::Origin origin, fs::path folder = {}) {
  StudyFile parsed{Config::parse(file), origin, std::move(folder)};
  parsed.config.allow_keys(
      {"presets",     "suite",      "all_pairs",     "limit",       "repeats", "seed",
       "experiments", "experiment", "schema_prompt", "models",      "exclude", "model",
       "defaults",    "provider",   "tools",         "slither",     "solc",    "slither_map",
       "taxonomy",    "embedder",   "classifier",    "concurrency", "tries",   "max_cost",
       "out",         "forge",      "test_timeout",  "tool",        "judge",   "place_prompt",
       "halmos",      "prover"});
  return parsed;
}

StudyFile preset(const Mention& mention) {
  std::vector<std::string> known;
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.path.starts_with("presets/")) known.push_back(fs::path(file.path).stem().string());
  }
  const std::string name = lower(mention.name);
  if (std::ranges::find(known, name) == known.end()) {
    throw unknown_name(mention.where, "preset", mention.name, known);
  }
  return parse(embedded("presets/" + name + ".toml"), StudyFile::Origin::Preset);
}

}  // namespace

TextFile StudyFile::read(const Config& value) const {
  if (origin != Origin::User) return embedded(value.string());
  try {
    return read_lines(path(value));
  } catch (const Error& error) {
    throw Error(value.where(), error.what(), error.remedy());
  }
}

std::vector<StudyFile> read_study_files(const Flags& flags) {
  std::vector<StudyFile> files;
  for (const char* name : {"defaults.toml", "models.toml", "tools.toml"}) {
    files.push_back(parse(embedded(name), StudyFile::Origin::Defaults));
  }
  for (const std::string& name : flags.presets) files.push_back(preset({name}));
  if (flags.study_file) {
    StudyFile own = parse(read_lines(*flags.study_file), StudyFile::Origin::User,
                          fs::path(*flags.study_file).parent_path());
    for (const Config& name : own.config.list("presets")) {
      files.push_back(preset({name.string(), name.where()}));
    }
    files.push_back(std::move(own));
  }
  return files;
}

std::vector<Mention> listed_or_defined(const std::vector<StudyFile>& files, std::string_view list,
                                       std::string_view tables) {
  std::vector<Mention> names;
  for (const StudyFile& file : std::views::reverse(files)) {
    if (file.config.find(list) == nullptr) continue;
    for (const Config& entry : file.config.list(list)) {
      for (std::string& name : split(entry.string(), ",")) {
        names.push_back({std::move(name), entry.where()});
      }
    }
    return names;
  }
  const Config* own = files.back().config.find(tables);
  if (files.back().origin != StudyFile::Origin::User || own == nullptr) return names;
  for (const Config& table : own->entries()) names.push_back({table.key(), table.where()});
  return names;
}

}  // namespace solassay::bench
