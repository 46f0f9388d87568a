#include "solidity/syntax/lexer.h"

#include "property.h"
#include "solidity/syntax/pragma.h"

namespace solassay::syntax {
namespace {

// The tokens' texts, between bars.
std::string pieces(std::string_view source) {
  std::vector<std::string> texts;
  for (const Token& token : lex(source)) texts.emplace_back(token.text(source));
  texts.pop_back();
  return join(texts, "|");
}

TEST(Lexer, TakesTheLongestOperator) {
  EXPECT_EQ(pieces("a>>>=b**-c=>d->e:=f"), "a|>>>=|b|**|-|c|=>|d|->|e|:=|f");
}

TEST(Lexer, ReadsEveryFormOfNumber) {
  EXPECT_EQ(pieces("1_000 .5 2.5e-3 0x1e-3 1.add"), "1_000|.5|2.5e-3|0x1e|-|3|1|.|add");
}

TEST(Lexer, CommentsAndStringsHideEachOther) {
  EXPECT_EQ(pieces(R"(x "//\"" /* ' */ '/*' // ")"), R"(x|"//\""|/* ' */|'/*'|// ")");
  EXPECT_EQ(pieces("/*/ a */b/**/c"), "/*/ a */|b|/**/|c");
}

TEST(Lexer, APrefixBelongsToItsString) {
  EXPECT_EQ(lex("hex'00'")[0].kind, TokenKind::HexString);
  EXPECT_EQ(lex("unicode\"é\"")[0].kind, TokenKind::UnicodeString);
  EXPECT_EQ(pieces("hexa'00'"), "hexa|'00'");
}

TEST(Lexer, BadTextIsATokenAndLexingGoesOn) {
  EXPECT_EQ(lex("'open\nx")[0].kind, TokenKind::UnclosedString);
  EXPECT_EQ(pieces("'open\nx # y"), "'open|x|#|y");
  EXPECT_EQ(lex("/* open")[0].kind, TokenKind::UnclosedComment);
}

RC_GTEST_PROP(Lexer, OnlyWhiteSpaceIsLeftOut, ()) {
  const std::string alphabet("\"'\\/*\n\r .0xe_-=<>;a\0\xff", 21);
  const auto source = *rc::gen::container<std::string>(rc::gen::elementOf(alphabet)) +
                      *rc::gen::element<std::string>("", "pragma ", "hex") +
                      *rc::gen::container<std::string>(rc::gen::elementOf(alphabet));
  std::size_t done = 0;
  for (const Token& token : lex(source)) {
    RC_ASSERT(token.offset >= done);
    RC_ASSERT(trim(std::string_view(source).substr(done, token.offset - done)).empty());
    done = token.end();
  }
  RC_ASSERT(done == source.size());
}

TEST(Pragma, RangesAreFoundOutsideCommentsAndStrings) {
  const auto ranges = version_ranges(R"(// pragma solidity 0.4.0;
      pragma abicoder v2; pragma solidity >=0.6.0 /* or so */ <0.8.0;
      string constant s = "pragma solidity 0.5.0;";)");
  ASSERT_EQ(ranges.size(), 1U);
  EXPECT_TRUE(range_allows(ranges[0], {0, 7, 6}));
  EXPECT_FALSE(range_allows(ranges[0], {0, 8, 0}));
}

TEST(Pragma, RangesMeanWhatTheyDoToSolc) {
  const Version version{0, 8, 17};
  for (const char* range : {"0.8.17", "=0.8.17", "^0.8.0", "^ 0.8", "~0.8.3", "0.8", "0.8.x", "*",
                            ">=0.4.22<0.9.0", "0.7.0 - 0.8", "^0.6.0 || ^0.8.0", "<=0.8"}) {
    EXPECT_TRUE(range_allows(range, version)) << range;
  }
  for (const char* range :
       {"0.8.1", "^0.7.0", "^0.8.18", "~0.7", ">0.8", "<0.8.17", ">=0.8.0 <0.8.9", "", "latest"}) {
    EXPECT_FALSE(range_allows(range, version)) << range;
  }
}

}  // namespace
}  // namespace solassay::syntax
