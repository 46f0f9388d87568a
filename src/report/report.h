#pragma once

#include <cstdint>
#include <string>

#include "base/names.h"
#include "scoring/questions.h"
#include "scoring/verdict.h"
#include "store/store.h"

namespace solassay::report {

enum class Format : std::uint8_t { Table, Json, Csv, Markdown, Html };
inline constexpr Names<Format, 5> kFormats{"format", {"table", "json", "csv", "md", "html"}};

// Results with all that is concluded from them under one policy.
struct Report {
  // A table of counts can only be scored under `Policy::Paper`.
  Report(const scoring::Results& scored, scoring::Policy wanted);

  const scoring::Results& results;
  scoring::Policy policy;
  scoring::Verdict verdict;
  std::vector<scoring::Question> questions;

  // `policy` first, then the other if the results allow it.
  [[nodiscard]] std::vector<scoring::Policy> policies() const;
};

// For output that has only these two forms.
void require_table_or_json(Format format);

// The page takes sources, prompts and replies from the store, if there is one.
std::string render(const Report& report, Format format, store::Store* store);

}  // namespace solassay::report
