#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "bench/report/report.h"

// A report for people, in no format yet. All of its text is plain, and untrusted.
namespace solassay::bench::report {

struct Cell {
  std::string text;
  std::optional<double> number;  // For sorting.
  std::string link;              // Within the page.
  std::optional<double> heat;    // A balanced accuracy, to shade by.
};

struct Table {
  std::string title;
  std::string note;
  std::vector<std::string> columns;
  std::size_t text_columns = 1;  // The rest hold numbers.
  bool folded = false;
  std::vector<std::vector<Cell>> rows;
};

struct Section {
  std::string id;
  std::string title;
  std::string lead;
  std::vector<std::string> paragraphs;
  std::vector<Table> tables;
  std::string topic;  // A shorter title, if that one is long.
};

using Document = std::vector<Section>;

enum class Depth : std::uint8_t { Brief, Full };

// What was scored and when, with all that a reader of any score must know.
std::vector<std::string> run_notes(const Report& report);

Document compose(const Report& report, Depth depth);

}  // namespace solassay::bench::report
