#include <fmt/core.h>

#include "base/csv.h"
#include "base/text.h"
#include "jobs/reply.h"
#include "llm/url.h"
#include "property.h"
#include "review/stages/template.h"

namespace solassay {
namespace {

Review review_of(std::string text) { return jobs::read_review({.text = std::move(text)}); }

std::string one_finding() {
  return R"({"findings": [{"name": "a }", "definition": "\"{", "manifestation": "c"}]})";
}

TEST(Reply, NullFindingsMeanNone) {
  const Review review = review_of(R"({"findings": null})");
  EXPECT_EQ(review.outcome, Outcome::Answered);
  EXPECT_TRUE(review.findings.empty());
  EXPECT_FALSE(review.repaired);
}

TEST(Reply, JsonIsRecoveredAndCountedAsRepaired) {
  for (const char* form : {"```json\n@\n```", "In `f() { x; }` I found: @ Done.",
                           R"(<think>{"findings": []}</think>@)", R"({"findings": []} No: @)"}) {
    const Review review = review_of(replace_all(form, "@", one_finding()));
    EXPECT_TRUE(review.repaired) << form;
    EXPECT_EQ(review.findings, review_of(one_finding()).findings) << form;
    EXPECT_EQ(review.findings.size(), 1U) << form;
  }
}

TEST(Reply, WhatIsNoAnswerIsNeverClean) {
  for (const char* text :
       {"No issues.", "{}", "[]", "null", R"({"findings": "none"})", R"({"findings": [{}]})",
        R"({"findings": [null]})", R"(<think>{"findings": []})",
        R"(Like {"findings": []}: {"findings": [{"name": "Reen)"}) {
    EXPECT_EQ(review_of(text).outcome, Outcome::Invalid) << text;
  }
}

RC_GTEST_PROP(Reply, ACutAnswerIsInvalid, ()) {
  const std::string whole = one_finding();
  RC_ASSERT(review_of(whole.substr(0, test::pick<std::size_t>(0, whole.size() - 1))).outcome ==
            Outcome::Invalid);
}

TEST(Template, ATokenInsideAValueStaysText) {
  const review::Template text("{{a}} {{b}}", {});
  EXPECT_EQ(text.render({{"a", "{{b}}"}, {"b", "{{a}}"}}), "{{b}} {{a}}");
  EXPECT_THROW(std::ignore = text.render({{"a", ""}}), Error);
}

RC_GTEST_PROP(Csv, CellsComeBackAsWritten, ()) {
  const auto inside = rc::gen::container<std::string>(rc::gen::elementOf(std::string("a,;\" |")));
  const std::string first = fmt::format("x{}x", *inside);
  const std::string second = fmt::format("y{}y", *inside);
  const CsvTable table({"t.csv", csv_line({"one", "two"}) + csv_line({first, second})},
                       {"one", "two"});
  RC_ASSERT(table.rows().size() == 1U);
  RC_ASSERT(table.text(table.rows()[0], "one") == first);
  RC_ASSERT(table.text(table.rows()[0], "two") == second);
}

TEST(Csv, FormulasAreDisarmedAndNumbersAreNot) {
  EXPECT_EQ(trim(csv_line({"=1+1", "@a", "-a", "+a", "-0.5"})), "'=1+1,'@a,'-a,'+a,-0.5");
}

RC_GTEST_PROP(Printable, HasNoControlByte, (const std::string& text)) {
  for (const char c : printable(text))
    RC_ASSERT(static_cast<unsigned char>(c) >= 0x20 && c != 0x7F);
}

TEST(Url, OllamaHostIsReadAsOllamaReadsIt) {
  EXPECT_EQ(llm::ollama_url("0.0.0.0"), "http://127.0.0.1:11434");
  EXPECT_EQ(llm::ollama_url(":9"), "http://127.0.0.1:9");
  EXPECT_EQ(llm::ollama_url("[::1]"), "http://[::1]:11434");
  EXPECT_EQ(llm::ollama_url("https://gpu.example/ollama/"), "https://gpu.example/ollama");
}

TEST(Url, OneThatCouldHoldASecretIsRefused) {
  EXPECT_THROW(llm::base_url("http://me:key@example.test/v1"), Error);
  EXPECT_THROW(llm::base_url("http://example.test/v1?key=1"), Error);
  EXPECT_THROW(llm::base_url("file:///v1"), Error);
}

TEST(Url, ANameThatOnlyStartsLikeLoopbackIsNot) {
  EXPECT_TRUE(llm::is_loopback("http://127.0.0.2:1/v1"));
  EXPECT_FALSE(llm::is_loopback("http://127.0.0.1.example.test/v1"));
}

}  // namespace
}  // namespace solassay
