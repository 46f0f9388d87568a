#include "bench/classify/references.h"

#include <algorithm>

#include <nlohmann/json.hpp>
#include "base/config.h"
#include "base/embedded.h"
#include "base/hash.h"
#include "base/json.h"
#include "base/text.h"

namespace solassay::bench::classify {
namespace {

// The start of a text says what kind of finding it is, and these fit every embedder's context.
constexpr std::size_t kNameBytes = 200;
constexpr std::size_t kDefinitionBytes = 800;
constexpr std::string_view kPhrasingsFolder = "phrasings/";
constexpr std::string_view kLabelledFolder = "labelled-findings/";

void read_table(const Config& table, const std::string& defect, std::vector<Reference>& out) {
  table.allow_keys({"synonyms", "examples"});
  for (std::string& name : table.strings("synonyms")) out.push_back({{std::move(name)}, defect});
  for (const Config& example : table.list("examples")) {
    const std::vector<Config> parts = example.elements();
    if (parts.size() != 2 && parts.size() != 3) {
      throw Error(example.where(),
                  "an example is not a name, a definition and perhaps a manifestation",
                  R"(write `examples = [["name", "definition"]]`)");
    }
    out.push_back(
        {{parts[0].string(), parts[1].string(), parts.size() == 3 ? parts[2].string() : ""},
         defect});
  }
}

void read_labelled(const TextFile& file,
                   const std::function<void(Claim, const std::string&, const Location&)>& add) {
  Location where{file.name};
  for (const std::string_view line : lines(file.text)) {
    ++where.line;
    if (trim(line).empty()) continue;
    const Json parsed = parse_json(line);
    Json object = Json::object();
    for (const auto& item : parsed.items()) object[lower(trim(item.key()))] = item.value();
    const Json& label = member(object, "label");
    if (!member(object, "name").is_string() || !object.contains("label") ||
        !(label.is_string() || label.is_null()))
      throw Error(where, "the line is not a finding with a `name` and a `label`",
                  R"(write one object a line, like {"name": "...", "label": "1A"})");
    const std::string id(trim(string_of(label)));
    add({string_of(object["name"]), string_of(object["definition"]),
         string_of(object["manifestation"])},
        lower(id) == "none" || lower(id) == "null" ? "" : id, where);
  }
}

void read_bundled(const Taxonomy& taxonomy, Method method, std::vector<Reference>& out) {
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
    if (file.path.starts_with(kLabelledFolder) && method == Method::Linear) {
      read_labelled(embedded(file.path),
                    [&](Claim claim, const std::string& id, const Location& /*where*/) {
                      const bool is_known = !id.empty() && is_shared(bundled.at(id));
                      if (is_known || adds_nothing)
                        out.push_back({std::move(claim), is_known ? id : ""});
                    });
    }
    if (!file.path.starts_with(kPhrasingsFolder)) continue;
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

std::vector<Reference> read_references(const Taxonomy& taxonomy, const Settings& settings) {
  std::vector<Reference> references;
  for (const Defect& defect : taxonomy.defects()) {
    references.push_back({{defect.name, defect.definition}, defect.id});
  }
  read_bundled(taxonomy, settings.method, references);
  for (const TextFile& file : settings.phrasings) {
    if (lower(file.name).ends_with(".jsonl")) {
      read_labelled(file, [&](Claim claim, const std::string& id, const Location& where) {
        references.push_back({std::move(claim), id.empty() ? "" : taxonomy.at(id, where).id});
      });
      continue;
    }
    const Config config = Config::parse(file);
    for (const Config& table : config.entries()) {
      const bool none = lower(table.key()) == "none";
      read_table(table, none ? "" : taxonomy.at(table.key(), table.where()).id, references);
    }
  }
  return references;
}

std::string bundled_references_hash() {
  std::string hash;
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.path.starts_with(kPhrasingsFolder) || file.path.starts_with(kLabelledFolder))
      hash = hash_of({hash, file.text});
  }
  return hash;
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

std::string whole_text(const Claim& claim) {
  return std::string(
      trim(shorten(full_text(claim) + " " + claim.manifestation, kNameBytes + kDefinitionBytes)));
}

}  // namespace solassay::bench::classify
