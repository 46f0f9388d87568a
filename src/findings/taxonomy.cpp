#include "findings/taxonomy.h"

#include <fmt/core.h>
#include <algorithm>

#include "base/config.h"
#include "base/embedded.h"
#include "base/text.h"

namespace solassay {

Taxonomy::Taxonomy(TextFile file) : file_(std::move(file)) {
  const Config config = Config::parse(file_);
  config.allow_keys({"category", "defect"});
  for (const Config& entry : config.list("category")) {
    entry.allow_keys({"id", "name"});
    categories_.push_back({entry.at("id").string(), entry.at("name").string()});
  }

  const std::vector<Config> entries = config.list("defect");
  if (entries.empty()) throw Error({file_.name}, "no defects", "add a `[[defect]]` table");
  for (const Config& entry : entries) {
    entry.allow_keys({"id", "name", "definition", "accepts"});
    const std::string id = upper(entry.at("id").string());
    const std::string category = id.substr(0, id.find_first_not_of("0123456789"));
    if (find(id) != nullptr) {
      throw Error(entry.where(), fmt::format("`{}` is defined twice", id), "remove one");
    }
    if (std::ranges::find(categories_, category, &Category::id) == categories_.end()) {
      throw Error(entry.where(), fmt::format("`{}` does not start with a category's number", id),
                  "use an id such as `1A`, and define its `[[category]]`");
    }
    defects_.push_back({id, category, entry.at("name").string(), entry.at("definition").string()});
  }

  for (std::size_t i = 0; i < entries.size(); ++i) {
    for (const Config& id : entries[i].list("accepts")) {
      defects_[i].accepts.push_back(at(id.string(), id.where()).id);
    }
  }
}

const Defect* Taxonomy::find(std::string_view id) const {
  const auto found = std::ranges::find(defects_, upper(trim(id)), &Defect::id);
  return found == defects_.end() ? nullptr : &*found;
}

const Defect& Taxonomy::at(std::string_view id, const Location& where) const {
  if (const Defect* defect = find(id)) return *defect;
  std::vector<std::string> known;
  known.reserve(defects_.size());
  for (const Defect& defect : defects_) known.push_back(defect.id);
  throw Error(where, fmt::format("unknown defect id `{}`", shorten(id, 40)),
              "use one of: " + join(known, ", "));
}

bool is_protocol_defect(std::string_view id) { return id.starts_with("11"); }

TextFile without_protocol_defects(TextFile taxonomy) {
  if (taxonomy.text == embedded("taxonomy.toml").text)
    taxonomy.text.erase(taxonomy.text.find("\n# Defects of whole protocols."));
  return taxonomy;
}

}  // namespace solassay
