#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "base/file.h"

namespace solassay {

struct Category {
  std::string id;
  std::string name;
};

// A subcategory, such as 1A.
struct Defect {
  std::string id;
  std::string category;  // The digits of `id`.
  std::string name;
  std::string definition;
  std::vector<std::string> accepts;  // Close matches that count on a pair with this defect.
};

class Taxonomy {
 public:
  explicit Taxonomy(TextFile file);

  [[nodiscard]] const TextFile& file() const { return file_; }
  [[nodiscard]] const std::vector<Category>& categories() const { return categories_; }
  [[nodiscard]] const std::vector<Defect>& defects() const { return defects_; }

  // Ids match in any letter case.
  [[nodiscard]] const Defect* find(std::string_view id) const;
  [[nodiscard]] const Defect& at(std::string_view id, const Location& where = {}) const;

 private:
  TextFile file_;
  std::vector<Category> categories_;
  std::vector<Defect> defects_;
};

// Whether the id is of category 11, which the published study does not have.
bool is_protocol_defect(std::string_view id);

// The bundled taxonomy as the study has it, so that a finding is classified among its 52
// subcategories alone. Any other taxonomy stays as it is.
TextFile without_protocol_defects(TextFile taxonomy);

}  // namespace solassay
