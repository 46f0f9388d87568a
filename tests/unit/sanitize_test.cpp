#include "sanitize/sanitize.h"

#include <fmt/core.h>

#include "base/embedded.h"
#include "property.h"
#include "solidity/syntax/lexer.h"

namespace solassay::sanitize {
namespace {

std::string at(Level level, const std::string& source) {
  return sanitize(TextFile{"A.sol", source}, {.level = level}).text;
}

// A source at level `full`, token beside token.
class Renamed {
 public:
  explicit Renamed(const std::string& source) : text_(at(Level::Full, source)) {
    const auto before = syntax::lex(source);
    const auto after = syntax::lex(text_);
    EXPECT_EQ(before.size(), after.size());
    for (std::size_t i = 0; i < std::min(before.size(), after.size()); ++i) {
      uses_[std::string(before[i].text(source))].emplace(after[i].text(text_));
    }
  }

  // What a token became, which must be the same at every use.
  [[nodiscard]] std::string of(const std::string& token) const {
    EXPECT_EQ(uses_.at(token).size(), 1U) << token << " in " << text_;
    return *uses_.at(token).begin();
  }
  void expect_kept(std::string_view tokens) const {
    for (const std::string& token : split(tokens, " ")) EXPECT_EQ(of(token), token);
  }
  void expect_changed(std::string_view tokens) const {
    for (const std::string& token : split(tokens, " ")) EXPECT_NE(of(token), token);
  }

 private:
  std::string text_;
  std::map<std::string, std::set<std::string>> uses_;
};

TEST(Sanitize, CommentsLeaveOnlyTheirLinesAndTheLicence) {
  EXPECT_EQ(at(Level::Comments,
               "// SPDX-License-Identifier: MIT unsafe!\nuint/* a */x; // bug\n/* a\r\n b */\n"),
            "// SPDX-License-Identifier: MIT\nuint x;\n\r\n\n");
}

TEST(Sanitize, BuiltInsStayAndTheAuthorsNamesGo) {
  const Renamed text(R"(pragma solidity ^0.8.0;
    contract Vault { enum Phase { Open } struct Slot { uint owed; } event Paid(address who);
      error Late(); uint[] queue; modifier guard() { _; }
      function drain(address payable to) external guard {
        queue.push(block.timestamp + queue.length + 1 ether);
        to.transfer(address(this).balance + type(uint8).max);
        to.call{value: msg.value, gas: 1}(abi.encode(keccak256(msg.data), tx.origin));
        assembly { let word := mload(0x40) sstore(queue.slot, word) } } })");
  text.expect_kept("push timestamp length ether transfer balance max call value gas");
  text.expect_kept("encode keccak256 data origin mload sstore slot _");
  text.expect_changed("Vault Phase Open Slot owed Paid who Late queue guard drain to word");
}

TEST(Sanitize, AMemberSpeltLikeABuiltInOneIsToldApartByItsType) {
  const std::string text =
      at(Level::Full, R"(contract A { struct S { uint balance; uint length; } S s;
      function f(address a, bytes memory b) public { s.balance = a.balance; s.length = b.length; } })");
  for (const std::string_view word : {"balance", "length"}) {
    EXPECT_NE(text.find(word), std::string::npos);
    EXPECT_EQ(text.find(word), text.rfind(word)) << text;
  }
}

TEST(Sanitize, OnlyWhatAMissingImportMayDeclareStays) {
  const Renamed text(R"(pragma solidity ^0.8.0; import "gone.sol";
      contract Mine is Theirs { struct Debt { uint owed; } Debt debt;
        function hook() public override guard { debt.owed = Other(debt.owed).quote({size: 1}); } })");
  text.expect_kept("Theirs hook guard Other quote size");
  text.expect_changed("Mine Debt owed debt");
}

TEST(Sanitize, CodeThatDoesNotParseStillLosesItsNames) {
  const Renamed text(R"(contract Vault { uint owed;
      function drain(uint x { owed = msg.sender.balance; secret = 1; } })");
  text.expect_kept("msg sender balance function");
  text.expect_changed("Vault owed drain secret");
}

TEST(Sanitize, ShadowingSurvives) {
  const Renamed text(R"(contract A { uint total;
      function f(uint total) public { uint now = total; uint assert = now; } })");
  text.expect_changed("total");
  text.expect_kept("now assert");
}

TEST(Sanitize, AnOldConstructorStaysOneAndANearMissStaysNear) {
  const Renamed text(R"(pragma solidity ^0.4.0;
      contract Wallet { function Wallet() {} }
      contract Missing { function missing() {} }
      contract Lottery { function Lotery() {} })");
  text.expect_changed("Wallet Missing missing Lottery Lotery");
  EXPECT_NE(text.of("missing"), text.of("Missing"));
  EXPECT_EQ(lower(text.of("missing")), lower(text.of("Missing")));
  EXPECT_EQ(edit_distance(text.of("Lotery"), text.of("Lottery")), 1U);
}

TEST(Sanitize, ATokenKeepsItsStandardInterface) {
  const Renamed text(R"(contract Coin { event Transfer(address indexed a, address b, uint c);
      function balanceOf(address) external returns (uint) {} function stealAll() external {}
      function transferFrom(address, address, uint) external returns (bool) {} })");
  text.expect_kept("Transfer balanceOf transferFrom");
  text.expect_changed("Coin stealAll");
}

TEST(Sanitize, ASignatureInAStringFollowsItsFunction) {
  const Renamed text(R"sol(contract A { function payOut(uint256 x) public {
      abi.encodeWithSignature("payOut(uint256)", x); keccak256("elsewhere(address)"); } })sol");
  EXPECT_EQ(text.of("\"payOut(uint256)\""), fmt::format("\"{}(uint256)\"", text.of("payOut")));
  text.expect_kept("\"elsewhere(address)\"");
}

TEST(Sanitize, AMessageKeepsItsQuotesAndLengthButNotItsWords) {
  const Renamed text(R"(contract A { function f() public {
      require(false, 'no reentry'); revert("only the owner"); g(hex"ab", ""); } })");
  for (const std::string message : {"'no reentry'", "\"only the owner\""}) {
    const std::string blurred = text.of(message);
    EXPECT_EQ(blurred.size(), message.size());
    EXPECT_EQ(blurred.front(), message.front());
    EXPECT_GT(edit_distance(blurred, message), message.size() / 2);
  }
  text.expect_kept(R"(hex"ab" "")");
}

TEST(Sanitize, ANewNameDoesNotDependOnItsNeighbours) {
  EXPECT_EQ(Renamed("contract A { uint owed; }").of("owed"),
            Renamed("contract B { bool lock; uint more; uint owed; }").of("owed"));
}

RC_GTEST_PROP(Sanitize, EveryTokenStaysOnItsLine, ()) {
  std::vector<std::string> paths;
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.path.ends_with(".sol")) paths.emplace_back(file.path);
  }
  const TextFile file = embedded(*rc::gen::elementOf(paths));
  const auto layout = [](std::string_view source) {
    std::vector<std::pair<int, std::size_t>> places;
    for (const syntax::Token& token : syntax::lex(source)) {
      if (token.is_comment()) continue;
      places.emplace_back(static_cast<int>(token.kind), syntax::line_at(source, token.offset));
    }
    return places;
  };
  const Options options{
      .level = *rc::gen::element(Level::Comments, Level::Contracts, Level::Full, Level::Misleading),
      .seed = *rc::gen::arbitrary<std::uint64_t>()};
  RC_ASSERT(layout(sanitize(file, options).text) == layout(file.text));
}

}  // namespace
}  // namespace solassay::sanitize
