#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "audit/report.h"
#include "base/json.h"

// An audit's report in each format.
namespace solassay::audit {

enum class Format : std::uint8_t { Text, Json, Sarif, Markdown, Html };
inline constexpr Names<Format, 5> kFormats{"format", {"text", "json", "sarif", "md", "html"}};

struct Place {
  std::string_view file;
  std::uint32_t line = 0;
  std::uint32_t column = 0;
  std::uint32_t end_line = 0;
  std::uint32_t end_column = 0;  // Just past the last character.

  // `file:line`, as a terminal can show it.
  [[nodiscard]] std::string text() const;
};

// The first line of a span, safe to show and cut to a readable length.
struct Excerpt {
  std::string before;
  std::string marked;
  std::string after;
};

struct View {
  const syntax::Ast& ast;
  const Report& report;
  Severity least = Severity::Medium;  // Findings below it are only counted.
  bool has_colour = false;
  std::string title;  // The project and its commit, for a page.

  [[nodiscard]] std::span<const Finding> shown() const;
  [[nodiscard]] std::span<const EntryChange> changes() const;
  [[nodiscard]] std::size_t count(Severity severity) const;
  [[nodiscard]] Place place(Span span) const;
  [[nodiscard]] Excerpt excerpt(Span span) const;
  // The path where it says more than the finding's own place does, and then the notes.
  [[nodiscard]] static std::vector<Remark> remarks(const Finding& finding);
  // Such as `reentrancy, 1A`, or `model, unsure`.
  [[nodiscard]] static std::string tags(const Finding& finding);
  // Who found it, who checked it and why, and where its test is: a line each.
  [[nodiscard]] static std::vector<std::string> history(const Finding& finding);
  // Warnings, what a model's review lacked and, with every severity shown, what it dismissed.
  [[nodiscard]] std::vector<Remark> asides() const;
  // `file:line`, or nothing for a contract that is gone.
  [[nodiscard]] std::string place_of(const EntryChange& change) const;
  // A line for each entry of the baseline that matches nothing.
  [[nodiscard]] std::vector<std::string> stale_lines() const;
  // A few sentences: what was found, what is not shown, and whether all was analysed.
  [[nodiscard]] std::vector<std::string> summary() const;
  [[nodiscard]] Json errors() const;
};

// Empty if nothing was left out.
std::string left_out_text(const Report& report);
// A finding's trail, as JSON and SARIF have it.
Json trail_json(const Finding& finding);
Json left_out_json(const Report& report);

std::string render(const View& view, Format format);

std::string to_text(const View& view);
std::string to_json(const View& view);
std::string to_sarif(const View& view);
std::string to_markdown(const View& view);
std::string to_html(const View& view);

// The rules in full, or as a list. `format` is text, JSON or Markdown.
std::string explain(std::span<const Rule* const> rules, Format format, bool is_list);

}  // namespace solassay::audit
