#include "review/context/citations.h"

#include <fmt/core.h>
#include <algorithm>
#include <array>
#include <functional>

#include "solidity/syntax/lexer.h"

namespace solassay::review::context {
namespace {

// What follows a number of another file's. A later stage may quote it, and it is already right.
constexpr std::string_view kOfContract = " (in `";
constexpr std::array<std::string_view, 4> kOpeners{"lines ", "line ", "line #", "line: "};
constexpr std::array<std::string_view, 6> kRanges{"-", " - ", "-L", "\u2013", " to ", " through "};
// Only after the plural: "at line 12, 5 ether is sent".
constexpr std::array<std::string_view, 5> kLists{", ", ",", " and ", ", and ", " or "};

// Takes a cited number, and the text after it.
using Rewrite = std::function<std::string(std::string_view digits, std::string_view rest)>;

std::string rewritten(std::string_view text, const Rewrite& rewrite) {
  const std::string folded = lower(text);
  std::string out;
  std::size_t done = 0;  // The end of the last cited number.
  bool is_plural = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (!is_digit(text[at]) || (at > 0 && is_digit(text[at - 1]))) continue;
    const std::size_t end = std::min(text.find_first_not_of("0123456789", at), text.size());
    if (end < text.size() && syntax::continues_word(text[end])) continue;
    // As a word of its own: "deadline 12" cites nothing.
    const auto follows = [&](std::string_view word) {
      return std::string_view(folded).substr(0, at).ends_with(word) &&
             (at == word.size() || !syntax::continues_word(text[at - word.size() - 1]));
    };
    const std::string_view gap = text.substr(done, at - done);
    const bool goes_on = done > 0 && (std::ranges::count(kRanges, gap) > 0 ||
                                      (is_plural && std::ranges::count(kLists, gap) > 0));
    // `L1` and `L2` are chains.
    const bool is_short = follows("l") && text[at - 1] == 'L' && (end - at > 1 || text[at] > '3');
    if (!goes_on && !is_short && std::ranges::none_of(kOpeners, follows)) continue;
    if (!goes_on) is_plural = follows(kOpeners.front());
    out.append(gap).append(rewrite(text.substr(at, end - at), text.substr(end)));
    done = end;
  }
  return out.append(text.substr(done));
}

// Not the file's name, since the text may go back to a model.
std::string_view declaration_at(const syntax::Ast& ast, Spot spot) {
  std::string_view name;
  for (const NodeId item : ast.children(ast.files()[spot.file].root)) {
    if (ast.line(ast[item].span.begin) <= spot.line) name = ast.name(item);
  }
  return name;
}

}  // namespace

std::string with_current_lines(std::string_view text, const syntax::Ast& ast,
                               const PromptContext& shown, std::span<const std::uint32_t> asked,
                               FileId home) {
  const bool by_path = shown.scope.detail == Detail::Protocol;
  if (by_path && std::ranges::equal(asked, shown.numbers)) return std::string(text);
  return rewritten(text, [&](std::string_view digits, std::string_view rest) {
    const double number = parse_number(digits).value_or(0);
    if (rest.starts_with(kOfContract) || asked.empty() || (!by_path && number > asked.back()))
      return std::string(digits);
    const std::optional<Spot> spot = shown.spot_of(static_cast<std::size_t>(number), asked, home);
    if (!spot) return std::string(digits);
    if (spot->file == home) return std::to_string(spot->line);
    return fmt::format("{}{}{}`)", spot->line, kOfContract, declaration_at(ast, *spot));
  });
}

FileId file_named(const ProgramFacts& program_facts, std::string_view written) {
  std::string name(trim(written));
  name = name.substr(0, name.find(" ("));
  if (name.starts_with("./")) name.erase(0, 2);
  std::vector<FileId> endings;
  for (const FileId file : program_facts.ast().files().ids()) {
    if (program_facts.path(file) == name) return file;
    if (program_facts.path(file).ends_with("/" + name)) endings.push_back(file);
  }
  return endings.size() == 1 ? endings.front() : FileId{};
}

std::vector<Spot> cited_lines(std::string_view text, const ProgramFacts& program_facts,
                              FileId home) {
  std::vector<Spot> spots;
  const auto add = [&](FileId file, std::string_view digits) {
    const double number = parse_number(digits).value_or(0);
    if (file && number >= 1 && number <= static_cast<double>(program_facts.line_count(file)))
      spots.push_back({file, static_cast<std::uint32_t>(number)});
  };
  rewritten(text, [&](std::string_view digits, std::string_view /*rest*/) {
    add(home, digits);
    return std::string();
  });
  for (const std::string& word : split(text, " \n`'\"(),;")) {
    const std::size_t colon = word.find(".sol:");
    if (colon == std::string::npos) continue;
    const std::string rest = word.substr(colon + 5);
    add(file_named(program_facts, word.substr(0, colon + 4)),
        rest.substr(0, rest.find_first_not_of("0123456789")));
  }
  return spots;
}

std::string without_line_numbers(std::string_view text) {
  return rewritten(text, [](std::string_view, std::string_view) { return std::string("#"); });
}

}  // namespace solassay::review::context
