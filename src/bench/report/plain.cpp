#include "bench/report/plain.h"

#include <fmt/core.h>
#include <algorithm>

#include "base/markdown.h"

namespace solassay::bench::report {
namespace {

constexpr std::size_t kLineWidth = 100;

// The header, then the rows.
template <class Escape>
std::vector<std::vector<std::string>> grid_of(const Table& table, const Escape& escape) {
  std::vector<std::vector<std::string>> grid(1);
  for (const std::string& column : table.columns) grid.back().push_back(escape(column));
  for (const std::vector<Cell>& row : table.rows) {
    grid.emplace_back();
    for (const Cell& cell : row) grid.back().push_back(escape(cell.text));
  }
  return grid;
}

std::string to_markdown(const Table& table) {
  std::string out = table.title.empty() ? "" : "### " + markdown_text(table.title) + "\n\n";
  if (!table.note.empty()) out += markdown_text(table.note) + "\n\n";
  auto grid = grid_of(table, markdown_text);
  std::vector<std::string> rule(table.columns.size(), "--:");
  std::fill_n(rule.begin(), table.text_columns, "---");
  grid.insert(grid.begin() + 1, std::move(rule));
  for (const std::vector<std::string>& line : grid) out += "| " + join(line, " | ") + " |\n";
  return out + '\n';
}

}  // namespace

std::string wrapped(const std::string& text, std::size_t indent) {
  std::string out;
  std::size_t column = 0;
  for (const std::string& word : split(printable(text), " ")) {
    const bool fits = column + 1 + width_of(word) <= kLineWidth;
    if (column > 0) {
      out += fits ? " " : "\n" + std::string(indent, ' ');
      column = fits ? column + 1 : indent;
    }
    column += width_of(word);
    out += word;
  }
  return out + '\n';
}

std::string to_terminal(const Table& table) {
  const auto grid = grid_of(table, printable);
  std::vector<std::size_t> widths(table.columns.size());
  for (const std::vector<std::string>& line : grid) {
    for (std::size_t i = 0; i < line.size(); ++i)
      widths[i] = std::max(widths[i], width_of(line[i]));
  }
  std::string out;
  if (!table.title.empty())
    out = wrapped(table.title + (table.note.empty() ? "" : ". " + table.note));
  for (const std::vector<std::string>& line : grid) {
    for (std::size_t i = 0; i < line.size(); ++i) {
      const std::string padding(widths[i] - width_of(line[i]), ' ');
      out += "  " + (i < table.text_columns ? line[i] + padding : padding + line[i]);
    }
    out.erase(out.find_last_not_of(' ') + 1);
    out += '\n';
  }
  return out;
}

std::string to_terminal(const Document& document) {
  std::vector<std::string> blocks;
  for (const Section& section : document) {
    if (!section.paragraphs.empty() || !section.lead.empty()) {
      blocks.push_back(wrapped(section.title + (section.lead.empty() ? "" : ": " + section.lead)) +
                       wrapped(join(section.paragraphs, " ")));
    }
    for (const Table& table : section.tables) blocks.push_back(to_terminal(table));
  }
  return join(blocks, "\n");
}

std::string to_markdown(const Document& document) {
  std::string out = "# solassay report\n\n";
  for (const Section& section : document) {
    out += "## " + markdown_text(section.title) + "\n\n";
    if (!section.lead.empty()) out += "**" + markdown_text(section.lead) + "**\n\n";
    for (const std::string& paragraph : section.paragraphs)
      out += markdown_text(paragraph) + "\n\n";
    for (const Table& table : section.tables) out += to_markdown(table);
  }
  out.pop_back();
  return out;
}

}  // namespace solassay::bench::report
