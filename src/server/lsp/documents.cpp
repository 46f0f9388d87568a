#include "server/lsp/documents.h"

#include <fmt/core.h>
#include <algorithm>
#include <nlohmann/json.hpp>

#include "audit/formats/render.h"
#include "project/package.h"

namespace solassay::lsp {

void Documents::open(const std::string& uri) {
  close(uri);
  if (documents_.size() >= limits::kOpenDocuments)
    throw Error(fmt::format("more than {} documents are open", limits::kOpenDocuments),
                "close some");
  const fs::path path = path_of(uri).value_or(folder / fmt::format("untitled-{}.sol", ++untitled_));
  std::error_code ignored;
  const fs::path root = fs::exists(path, ignored) ? project::root_of(path) : path;
  documents_[uri] = {.path = path, .project = project::is_package(root) ? root : path};
  projects_.erase(documents_[uri].project);
}

void Documents::set_text(const std::string& uri, std::string text,
                         std::optional<std::int64_t> version) {
  const auto found = documents_.find(uri);
  if (found == documents_.end()) return;
  Document& document = found->second;
  document.version = version;
  document.is_too_large = text.size() > limits::kSourceBytes;
  buffers_[document.path] = document.is_too_large ? "" : plain_text(std::move(text));
  last_edited_ = uri;
  outdate(document.path);
}

void Documents::close(const std::string& uri) {
  const auto closed = documents_.extract(uri);
  if (closed.empty()) return;
  const fs::path& path = closed.mapped().path;
  outdate(path);
  std::erase_if(projects_, [&](const auto& entry) {
    return entry.first == closed.mapped().project || entry.second->find(path);
  });
  if (std::ranges::none_of(documents_,
                           [&](const auto& entry) { return entry.second.path == path; }))
    buffers_.erase(path);
}

void Documents::reload() {
  projects_.clear();
  outdate({});
}

// Every document whose program has the file, or is not loaded.
void Documents::outdate(const fs::path& file) {
  for (auto& [uri, document] : documents_) {
    const auto project = projects_.find(document.project);
    if (document.path == file || project == projects_.end() || project->second->find(file))
      document.is_analysed = document.is_published = false;
  }
}

OpenProject& Documents::project_of(const Document& document) {
  const auto known = projects_.find(document.project);
  if (known != projects_.end() && known->second->update(buffers_)) return *known->second;
  projects_.erase(document.project);
  return *projects_
              .emplace(document.project, std::make_unique<OpenProject>(document.path, buffers_))
              .first->second;
}

Marks Documents::find_marks(const Document& document) {
  const auto refusal = [](const std::string& why) {
    return Marks{{{{}, Level::Warning, "not analysed: " + printable(why)}}};
  };
  if (document.is_too_large)
    return refusal(fmt::format("the file is larger than the limit of {} MiB; split it",
                               limits::kSourceBytes / limits::kMiB));
  try {
    OpenProject& project = project_of(document);
    const syntax::FileId file = project.find(document.path);
    return file ? marks_of(project, file, shows_all, buffers_) : Marks();
  } catch (const Error& error) {
    return refusal(fmt::format("{}; {}", error.what(), error.remedy()));
  } catch (const fs::filesystem_error& error) {
    return refusal(error.path1().string() + ": " + error.code().message());
  }
}

Documents::Document* Documents::analysed(const std::string& uri) {
  const auto found = documents_.find(uri);
  if (found == documents_.end()) return nullptr;
  Document& document = found->second;
  if (document.is_analysed) return &document;
  Marks marks = find_marks(document);
  const std::string& text = buffers_[document.path];
  // A line that is half typed hides what its function does, so the earlier findings stay until it
  // is whole.
  if (marks.errors > document.fewest_errors.value_or(marks.errors)) {
    keep_findings(document.marks, Edit(document.marked_text, text), marks.all);
  } else {
    document.fewest_errors = marks.errors;
  }
  document.marks = std::move(marks.all);
  document.marked_text = text;
  document.is_analysed = true;
  return &document;
}

Json Documents::next_diagnostics() {
  auto next = documents_.find(last_edited_);
  if (next == documents_.end() || next->second.is_published)
    next = std::ranges::find_if(documents_,
                                [](const auto& entry) { return !entry.second.is_published; });
  if (next == documents_.end()) return nullptr;
  Document& document = *analysed(next->first);
  document.is_published = true;
  Json out = {{"uri", next->first}, {"diagnostics", Json::array()}};
  if (document.version) out["version"] = *document.version;
  for (const Mark& mark : document.marks)
    out["diagnostics"].push_back(diagnostic_json(mark, next->first));
  return out;
}

Json Documents::hover(const std::string& uri, Point at) {
  const Document* document = analysed(uri);
  if (document == nullptr) return nullptr;
  std::vector<const Rule*> rules;
  for (const Mark& mark : document->marks) {
    if (mark.rule != nullptr && mark.range.start <= at && at <= mark.range.end &&
        std::ranges::count(rules, mark.rule) == 0)
      rules.push_back(mark.rule);
  }
  if (rules.empty()) return nullptr;
  return {
      {"contents",
       {{"kind", "markdown"}, {"value", audit::explain(rules, audit::Format::Markdown, false)}}}};
}

Json Documents::actions(const std::string& uri, const Range& range) {
  Json out = Json::array();
  const Document* document = analysed(uri);
  if (document == nullptr) return out;
  const std::vector<std::string_view> text = lines(document->marked_text);
  for (const Mark& mark : document->marks) {
    const Point start{mark.range.start.line};
    if (mark.rule == nullptr || mark.range.end.line < range.start.line ||
        start.line > range.end.line || start.line >= std::ssize(text))
      continue;
    const std::string_view line = text[static_cast<std::size_t>(start.line)];
    const std::string comment =
        fmt::format("{}// solassay-disable-next-line {}: TODO say why this is safe{}",
                    line.substr(0, line.find_first_not_of(" \t")), mark.rule->id,
                    contains(document->marked_text, "\r\n") ? "\r\n" : "\n");
    Json changes;
    changes[uri] = Json::array({{{"range", range_json({start, start})}, {"newText", comment}}});
    out.push_back({{"title", fmt::format("Suppress {} here", mark.rule->id)},
                   {"kind", "quickfix"},
                   {"diagnostics", Json::array({diagnostic_json(mark, uri)})},
                   {"edit", {{"changes", std::move(changes)}}}});
  }
  return out;
}

Json Documents::lenses(const std::string& uri) {
  const Document* document = analysed(uri);
  if (document == nullptr || !projects_.contains(document->project)) return Json::array();
  OpenProject& project = project_of(*document);
  const syntax::FileId file = project.find(document->path);
  return file ? lenses_json(project, file) : Json::array();
}

}  // namespace solassay::lsp
