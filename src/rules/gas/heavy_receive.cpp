#include "analysis/protocol/contract.h"

#include "rules/findings.h"

namespace solassay::rules::heavy_receive {
namespace {

void check(Contract& c, Findings& out) {
  const auto is = [&](Keyword keyword) {
    return [&c, keyword](const Entry& entry) { return c.ast[entry.function].keyword == keyword; };
  };
  const auto receiver = std::ranges::find_if(
      c.entries(),
      is(any(c.entries(), is(Keyword::Receive)) ? Keyword::Receive : Keyword::Fallback));
  if (receiver == c.entries().end() || !receiver->is_payable || receiver->writes.empty()) return;
  out.at_header(*receiver, *receiver->writes.front(),
                fmt::format("{} writes storage, which 2,300 gas cannot pay for",
                            out.code(receiver->function)));
}

}  // namespace

extern const Rule kRule{
    .id = "heavy-receive",
    .defect = "5B",
    .severity = Severity::Gas,
    .title = "Receiving ether takes more than 2,300 gas",
    .why =
        "A sender that uses `transfer` or `send` gives too little gas for a write to storage, so "
        "its payment fails.",
    .fix = "Only emit an event on receipt, and do the work in a named function.",
    .bad = R"sol(
address last;
receive() external payable { last = msg.sender; })sol",
    .good = R"sol(
event Received(address indexed from);
receive() external payable { emit Received(msg.sender); })sol",
    .on_contract = check,
};

}  // namespace solassay::rules::heavy_receive
