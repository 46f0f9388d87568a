#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/json.h"
#include "inspect/selection.h"
#include "solidity/ir/module.h"

namespace solassay::inspect {

// A function's blocks, as statements or as instructions. Blocks with no line are left out.
struct Listing {
  struct Line {
    std::string text;
    syntax::FileId file;  // Inlined code may come from another.
    std::uint32_t number = 0;
  };
  struct Block {
    std::uint32_t id = 0;
    std::vector<std::uint32_t> successors;
    std::vector<Line> lines;
  };

  Body body;
  std::string title;
  bool is_exact = true;
  std::vector<Block> blocks;
};

// These give none for a function with no code. `with_ssa` gives instructions.
std::optional<Listing> listing_of(const ir::Module& module, const Body& body, bool with_ssa);
// The instructions that `is_seed` takes, and all that they depend on.
std::optional<Listing> slice_listing(const ir::Module& module, const Body& body,
                                     const std::function<bool(const ir::Inst&)>& is_seed);

Json code_json(const syntax::Ast& ast, const Listing& listing);
std::string code_text(const syntax::Ast& ast, const Listing& listing);
std::string code_dot(const syntax::Ast& ast, const Listing& listing);

}  // namespace solassay::inspect
