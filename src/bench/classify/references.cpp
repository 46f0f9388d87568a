#include "bench/classify/references.h"

#include <algorithm>

#include "base/config.h"
#include "base/embedded.h"
#include "base/text.h"

namespace solassay::bench::classify {
namespace {

// The start of a text says what kind of finding it is, and these fit every embedder's context.
constexpr std::size_t kNameBytes = 200;
constexpr std::size_t kDefinitionBytes = 800;

void read_table(const Config& table, const std::string& defect, std::vector<Reference>& out) {
  table.allow_keys({"synonyms", "examples"});
  for (std::string& name : table.strings("synonyms")) out.push_back({{std::move(name)}, defect});
  for (const Config& example : table.list("examples")) {
    const std::vector<Config> parts = example.elements();
    if (parts.size() != 2) {
      throw Error(example.where(), "an example is not a name and a definition",
                  R"(write `examples = [["name", "definition"]]`)");
    }
    out.push_back({{parts[0].string(), parts[1].string()}, defect});
  }
}

void read_bundled(const Taxonomy& taxonomy, std::vector<Reference>& out) {
  const Taxonomy bundled(embedded("taxonomy.toml"));
  const auto is_shared = [&](const Defect& defect) {
    const Defect* own = taxonomy.find(defect.id);
    return own != nullptr && lower(own->name) == lower(defect.name);
  };
  // What lies outside the bundled taxonomy may well be inside a larger one.
  const bool adds_nothing = std::ranges::all_of(taxonomy.defects(), [&](const Defect& own) {
    return bundled.find(own.id) != nullptr && is_shared(bundled.at(own.id));
  });
  for (const EmbeddedFile& file : embedded_files()) {
    if (!file.path.starts_with("phrasings/")) continue;
    const Config config = Config::parse(embedded(file.path));
    for (const Config& table : config.entries()) {
      const Defect* defect = bundled.find(table.key());
      if (defect != nullptr && is_shared(*defect)) {
        read_table(table, defect->id, out);
      } else if (adds_nothing) {
        read_table(table, "", out);
      }
    }
  }
}

}  // namespace

std::vector<Reference> read_references(const Taxonomy& taxonomy,
                                       const std::vector<TextFile>& phrasings) {
  std::vector<Reference> references;
  for (const Defect& defect : taxonomy.defects()) {
    references.push_back({{defect.name, defect.definition}, defect.id});
  }
  read_bundled(taxonomy, references);
  for (const TextFile& file : phrasings) {
    const Config config = Config::parse(file);
    for (const Config& table : config.entries()) {
      const bool none = lower(table.key()) == "none";
      read_table(table, none ? "" : taxonomy.at(table.key(), table.where()).id, references);
    }
  }
  return references;
}

std::string name_text(const Claim& claim) {
  const std::string name = shorten(claim.name, kNameBytes);
  std::string spaced;
  for (std::size_t i = 0; i < name.size(); ++i) {
    if (i > 0 && is_upper(name[i]) && is_lower(name[i - 1])) spaced += ' ';
    spaced += to_lower(name[i]);
  }
  return join(split(spaced, " _-\t\r\n"), " ");
}

std::string full_text(const Claim& claim) {
  const std::string name = name_text(claim);
  const std::string definition = shorten(trim(claim.definition), kDefinitionBytes);
  return name + (name.empty() || definition.empty() ? "" : ": ") + definition;
}

}  // namespace solassay::bench::classify
