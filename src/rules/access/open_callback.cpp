#include <array>

#include "analysis/protocol/authority.h"
#include "rules/findings.h"

namespace solassay::rules::open_callback {
namespace {

bool is_hook(const Ast& ast, NodeId function) {
  const Standard* standard =
      standard_named(ast.name(function), ast.callable(function).parameters.size());
  return standard != nullptr && standard->kind == Standard::Kind::Hook;
}

void check(Contract& c, Findings& out) {
  for (const Entry& entry : c.entries()) {
    if (entry.is_creation || !is_hook(c.ast, entry.function) ||
        any(entry.writes, [&](const Effect* write) {
          return c.has(write->subject, Part::Sender) || c.has(write->value, Part::Sender);
        }))
      continue;
    auto& authority = c.get<Authority>();
    const auto believes = [&](const Effect* write) {
      return c.is_made_of(write->value, Part::Input) && authority.opening({&entry, write}) &&
             !authority.is_entitled(entry, write->guards) &&
             !authority.is_paid(entry, write->guards) &&
             !any(c.checks(entry, write->guards),
                  [&](TermId atom) { return c.is_made_of(atom, Part::Sender); });
    };
    const auto write = std::ranges::find_if(entry.writes, believes);
    if (write != entry.writes.end())
      out.at_header(entry, **write,
                    fmt::format("anyone can call {} and have {} set as if tokens had come",
                                out.code(entry.function), c.text((*write)->subject)));
  }
}

}  // namespace

extern const Rule kRule{
    .id = "open-callback",
    .defect = "6B",
    .severity = Severity::High,
    .confidence = Confidence::Medium,
    .title = "A token's callback believes whoever calls it",
    .why =
        "The hook is meant to be called by a token that has just been received or lent. Anyone can "
        "call it directly, with nothing sent.",
    .fix = "Require that `msg.sender` is the token or the lender.",
    .bad = R"sol(
mapping(uint => address) depositor;
function onERC721Received(address, address from, uint id, bytes calldata) external returns (bytes4) {
    depositor[id] = from;
    return msg.sig;
})sol",
    .good = R"sol(
address token;
mapping(uint => address) depositor;
function onERC721Received(address, address from, uint id, bytes calldata) external returns (bytes4) {
    require(msg.sender == token);
    depositor[id] = from;
    return msg.sig;
})sol",
    .supersedes = "open-write",
    .on_contract = check,
};

}  // namespace solassay::rules::open_callback
