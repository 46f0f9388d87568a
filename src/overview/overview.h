#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "inspect/surface.h"

// The page that an auditor reads first.
namespace solassay::overview {

enum class Format : std::uint8_t { Text, Json, Markdown, Html };
inline constexpr Names<Format, 4> kFormats{"format", {"text", "json", "md", "html"}};

struct Overview {
  const sema::Program& program;
  std::string title;
  std::vector<inspect::Surface> contracts;
  std::vector<syntax::Diagnostic> errors;
  std::string left_out;  // A sentence, or nothing.

  [[nodiscard]] std::string name_of(NodeId contract) const {
    return std::string(program.ast().name(contract));
  }
};

// `trusted` is as in `analysis::Protocol`.
Overview survey(const sema::Program& program, std::string title,
                const std::vector<std::string>& trusted);

std::string render(const Overview& overview, Format format);

}  // namespace solassay::overview
