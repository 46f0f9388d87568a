#pragma once

#include <cstdint>
#include <string>

#include "base/names.h"
#include "bench/score/questions.h"
#include "bench/score/verdict.h"
#include "store/store.h"

namespace solassay::bench::report {

enum class Format : std::uint8_t { Table, Json, Csv, Markdown, Html };
inline constexpr Names<Format, 5> kFormats{"format", {"table", "json", "csv", "md", "html"}};

// Results with all that is concluded from them under one policy.
struct Report {
  // A table of counts can only be scored under `Policy::Paper`.
  Report(const score::Results& scored, score::Policy wanted);

  const score::Results& results;
  score::Policy policy;
  score::Verdict verdict;
  std::vector<score::Question> questions;

  // `policy` first, then the other if the results allow it.
  [[nodiscard]] std::vector<score::Policy> policies() const;
};

// For output that has only these two forms.
void require_table_or_json(Format format);

// Those of `Results::runs`. The page takes sources, prompts and replies from them.
using Stores = std::vector<store::Store*>;

// A terminal's table is one screen unless `full`.
std::string render(const Report& report, Format format, const Stores& stores = {},
                   bool full = false);

}  // namespace solassay::bench::report
