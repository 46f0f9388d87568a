#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/lsp/marks.h"

namespace solassay::lsp {

// The open documents, each by its URI, and what is known of them. One that is not open has nothing
// to show.
class Documents {
 public:
  bool shows_all = false;
  fs::path folder = fs::current_path();  // Where a document that has no file is taken to be.

  // An error past the limit on open documents.
  void open(const std::string& uri);
  // It is analysed when its results are next wanted.
  void set_text(const std::string& uri, std::string text, std::optional<std::int64_t> version);
  void close(const std::string& uri);
  // For when files on the disk may have come or gone.
  void reload();

  // The parameters of `publishDiagnostics` for a document whose last ones are out of date, the last
  // edited first. Null if there is none.
  Json next_diagnostics();
  Json hover(const std::string& uri, Point at);
  Json actions(const std::string& uri, const Range& range);
  Json lenses(const std::string& uri);

 private:
  struct Document {
    fs::path path;
    fs::path project;  // Its key among the projects.
    std::optional<std::int64_t> version;
    bool is_too_large = false;
    bool is_analysed = false;
    bool is_published = false;
    std::vector<Mark> marks;
    std::string marked_text;                   // What the marks are of.
    std::optional<std::size_t> fewest_errors;  // Since its findings were last all its own.
  };

  void outdate(const fs::path& file);
  OpenProject& project_of(const Document& document);
  // Null if it is not open.
  Document* analysed(const std::string& uri);
  Marks find_marks(const Document& document);

  std::map<std::string, Document> documents_;
  project::Buffers buffers_;
  std::map<fs::path, std::unique_ptr<OpenProject>> projects_;
  std::string last_edited_;
  std::size_t untitled_ = 0;
};

}  // namespace solassay::lsp
