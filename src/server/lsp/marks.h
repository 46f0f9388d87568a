#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "server/lsp/open_project.h"
#include "server/lsp/places.h"

// What the editor shows in one file.
namespace solassay::lsp {

// The protocol's numbers.
enum class Level : std::uint8_t { Error = 1, Warning, Information, Hint };

// A finding, a warning about a comment, or a reason why some code was not analysed.
struct Mark {
  struct Related {
    fs::path file;  // Empty for the mark's own.
    Range range;
    std::string message;
  };

  Range range;
  Level level = Level::Information;
  std::string message;
  const Rule* rule = nullptr;
  std::vector<Related> related;
};

struct Marks {
  std::vector<Mark> all;
  std::size_t errors = 0;  // In the file itself.
};

// `shows_all` adds the findings below medium. Errors in other open files are left to those.
Marks marks_of(OpenProject& project, syntax::FileId file, bool shows_all,
               const project::Buffers& open);

// Adds the earlier findings that the edit did not touch, and that `marks` lacks.
void keep_findings(const std::vector<Mark>& earlier, const Edit& edit, std::vector<Mark>& marks);

Json diagnostic_json(const Mark& mark, const std::string& uri);
// For the entry points that the file declares.
Json lenses_json(OpenProject& project, syntax::FileId file);

}  // namespace solassay::lsp
