#include "review/context/claims.h"

#include <fmt/core.h>
#include <algorithm>
#include <array>

#include "review/context/citations.h"
#include "review/context/neighbours.h"
#include "solidity/syntax/lexer.h"

namespace solassay::review::context {
namespace {

using syntax::Ast;
using syntax::NodeKind;

// What a kind of defect needs. Phrases are between bars, in lower case with spaces for hyphens.
// Each starts a word.
struct Premise {
  Feature feature;
  bool is_local;  // Else any function of the file may supply it.
  std::string_view phrases;
  std::string_view unless;
  std::string_view lack;
};

// A check that is said to be missing is rightly absent, and a proxy's code is elsewhere.
constexpr std::string_view kAbsence = "missing|lack|absen|without|no |not ";
constexpr std::array<Premise, 9> kPremises{{
    {Feature::Call, true, "reentr|re entr|checks effects", "cross|read only|readonly",
     "makes no external call"},
    {Feature::Call, true,
     "unchecked call|unchecked external call|unchecked low level|unchecked send", "",
     "makes no external call"},
    {Feature::Arithmetic, true,
     "integer overflow|integer underflow|arithmetic overflow|arithmetic underflow", "",
     "does no arithmetic and no conversion"},
    {Feature::Origin, false, "tx.origin|tx origin", kAbsence, "never reads `tx.origin`"},
    {Feature::Time, false, "timestamp depend|timestamp manip|block.timestamp", kAbsence,
     "never reads the block's time"},
    {Feature::Delegation, false, "delegatecall|delegate call",
     "collision|proxy|implementation|initiali|library|protect|guard", "makes no `delegatecall`"},
    {Feature::Destruction, false, "selfdestruct|self destruct|suicid",
     "forc|balance|library|implementation|delegate|deprecat|missing|lack|no ",
     "has no `selfdestruct`"},
    {Feature::Loop, false, "unbounded loop|costly loop|infinite loop|in a loop|inside a loop", "",
     "has no loop"},
    {Feature::Division, false, "division by zero|divide by zero", "", "never divides"},
}};

bool has_any(std::string_view text, std::string_view phrases) {
  for (std::size_t from = 0; from < phrases.size();) {
    const std::size_t to = std::min(phrases.find('|', from), phrases.size());
    const std::string_view phrase = phrases.substr(from, to - from);
    if (contains(" " + std::string(text),
                 is_letter(phrase.front()) ? " " + std::string(phrase) : std::string(phrase)))
      return true;
    from = to + 1;
  }
  return false;
}

std::vector<std::string> words_of(std::string_view text) {
  std::string spaced(text);
  std::ranges::replace_if(spaced, [](char c) { return !syntax::continues_word(c); }, ' ');
  return split(spaced, " ");
}

bool is_code(const Ast& ast, NodeId id) {
  return ast.kind(id) == NodeKind::Function || ast.kind(id) == NodeKind::Modifier;
}

bool holds(const Ast& ast, NodeId id, Spot spot) {
  const Span span = ast[id].span;
  return ast.file_of(id) == spot.file && ast.line(span.begin) <= spot.line &&
         spot.line <= ast.line(span.end);
}

// The declarations whose first line the part shows.
std::vector<NodeId> shown_in(const Ast& ast, const PromptContext& part) {
  std::set<Spot> spots;
  for (const PromptContext::Line& line : part.lines) spots.insert(line.spot);
  std::vector<NodeId> found;
  for (const FileId file : part.files()) {
    std::ranges::copy_if(declarations_in(ast, file), std::back_inserter(found), [&](NodeId id) {
      return spots.contains(Spot::at(ast, ast[id].span.begin));
    });
  }
  return found;
}

// The functions that the text names, as in `Vault.take(uint256)`. None if it names something else
// that exists, or nothing. No list at all if it is made up.
std::optional<std::vector<NodeId>> named(const Ast& ast, const Seen& seen, std::string_view text) {
  constexpr std::array kFillers = {"none",   "n",        "a",        "null",    "global",
                                   "pragma", "contract", "function", "modifier"};
  std::vector<NodeId> shown = shown_in(ast, seen.part);
  for (const FileId file : ast.files().ids()) {
    if (seen.has_used_tools)
      std::ranges::copy(declarations_in(ast, file), std::back_inserter(shown));
  }
  std::vector<NodeId> functions;
  bool is_made_up = false;
  for (const std::string& word : words_of(lower(text.substr(0, text.find('('))))) {
    bool exists = std::ranges::find(kFillers, word) != kFillers.end();
    for (const NodeId id : shown) {
      const bool is_creation =
          word == "creation" && ast[id].keyword == syntax::Keyword::Constructor;
      if (!is_creation && lower(ast.short_name(id)) != word && lower(ast.name(id)) != word)
        continue;
      exists = true;
      if (is_code(ast, id) && std::ranges::count(functions, id) == 0) functions.push_back(id);
    }
    is_made_up = is_made_up || (!exists && word != "creation");
  }
  if (functions.empty() && is_made_up) return std::nullopt;
  return functions;
}

// The site, or for one in a dependency, the project's own code that leads to it.
std::optional<Site> in_project(const Ast& ast, const PromptContext& part, const Site& site) {
  if (ast.files()[site.spot.file].requested) return site;
  for (const Root* root : part.scope.roots) {
    const auto own = std::ranges::find_if(
        root->code, [&](NodeId id) { return ast.files()[ast.file_of(id)].requested; });
    if (own != root->code.end() && root->runs(site.function))
      return Site::at(ast, Spot::at(ast, ast[*own].span.begin));
  }
  return std::nullopt;
}

Site site_in(const ProgramFacts& program_facts, const PromptContext& part,
             const std::vector<NodeId>& functions, Spot spot) {
  const Ast& ast = program_facts.ast();
  const Site exact = Site::at(ast, spot);
  if (functions.empty()) return exact;
  for (const NodeId function : functions) {
    if (holds(ast, function, spot)) return {spot, function};
  }
  const auto leads_there = [&](const Root* root) {
    return root->runs(exact.function) &&
           std::ranges::any_of(functions, [&](NodeId id) { return root->declaration == id; });
  };
  if (std::ranges::any_of(part.scope.roots, leads_there)) return exact;
  // An interface may declare the name before a contract gives it a body.
  const auto bodied =
      std::ranges::find_if(functions, [&](NodeId id) { return !!ast.callable(id).body; });
  const NodeId function = bodied == functions.end() ? functions.front() : *bodied;
  return {Spot::at(ast, ast[function].span.begin), function};
}

}  // namespace

Site Site::at(const Ast& ast, Spot spot) {
  for (const NodeId id : declarations_in(ast, spot.file)) {
    if (is_code(ast, id) && holds(ast, id, spot)) return {spot, id};
  }
  return {spot};
}

std::optional<Spot> spot_cited(const ProgramFacts& program_facts, const Seen& seen,
                               const LineRange& cited, FileId likeliest) {
  const PromptContext& part = seen.part;
  if (part.scope.detail != Detail::Protocol) return part.spot_of(cited.first, seen.asked, {});
  const FileId named_file = file_named(program_facts, cited.file);
  const FileId file = named_file ? named_file : likeliest;
  if (const std::optional<Spot> spot = part.spot_of(cited.first, seen.asked, file)) return spot;
  if (seen.has_used_tools && cited.first >= 1 && cited.first <= program_facts.line_count(file))
    return Spot{file, static_cast<std::uint32_t>(cited.first)};
  for (const FileId other : named_file ? std::vector<FileId>() : part.files()) {
    if (const std::optional<Spot> spot = part.spot_of(cited.first, seen.asked, other)) return spot;
  }
  return std::nullopt;
}

Located locate(const ProgramFacts& program_facts, const Seen& seen, const Claim& finding) {
  const PromptContext& part = seen.part;
  auto functions = named(program_facts.ast(), seen, finding.function);
  if (!functions)
    return {.problem = fmt::format("there is no function `{}`", shorten(finding.function, 80))};
  const Ast& ast = program_facts.ast();
  const auto place_of = [&](Spot spot) {
    return LineRange::at(ast.files()[spot.file].name, spot.line);
  };
  const LineRange cited =
      LineRange::at(finding.places.empty() ? "" : finding.places.front().file, finding.line);
  // Several files may have a function of that name, and a line of that number.
  const FileId named_file = file_named(program_facts, cited.file);
  std::ranges::stable_partition(*functions, [&](NodeId id) {
    const std::optional<Spot> own = spot_cited(program_facts, seen, cited, ast.file_of(id));
    return named_file ? ast.file_of(id) == named_file : own && holds(ast, id, *own);
  });
  const std::optional<Spot> spot =
      spot_cited(program_facts, seen, cited,
                 functions->empty() ? part.scope.file : ast.file_of(functions->front()));
  Located located;
  if (spot) located.site = in_project(ast, part, site_in(program_facts, part, *functions, *spot));
  if (located.site) {
    located.places = {place_of(located.site->spot)};
  } else {
    located.problem = spot ? "it is in a dependency, outside what the project's code runs"
                           : fmt::format("the code has no line {}", finding.line);
  }
  for (const NodeId function : *functions) {
    const auto leads_there = [&](const Root* root) {
      return root->declaration == function && (!located.site || root->runs(located.site->function));
    };
    // Without a line, the name alone says where it is.
    if (std::ranges::any_of(part.scope.roots, leads_there) ||
        (!spot && ast.file_of(function) == part.scope.file))
      located.places.push_back(place_of(Spot::at(ast, ast[function].span.begin)));
  }
  return located;
}

std::string contradiction(const ProgramFacts& program_facts, const Claim& finding,
                          const Site& site) {
  const Ast& ast = program_facts.ast();
  const std::vector<const Root*> roots = roots_about(program_facts, finding, site);
  std::string name = replace_all(lower(finding.name), "-", " ");
  for (const char* twin : {" and underflow", " or underflow", "/underflow", " / underflow"})
    name = replace_all(name, twin, "");
  // Of two kinds, the other may be true.
  if (roots.empty() || has_any(name, "and |or |&|,|;|/")) return {};

  Features local;
  for (const Root* root : roots) local |= root->features;
  for (const Root* root : roots_elsewhere(program_facts, finding, site, {}, nullptr))
    local |= root->features;
  Features around = local | program_facts.features(site.spot.file);
  for (const Root* root : callees_of(program_facts, roots)) around |= root->features;
  for (const Premise& premise : kPremises) {
    const Features has = premise.is_local ? local : around;
    if (has.test(static_cast<std::size_t>(premise.feature)) || !has_any(name, premise.phrases) ||
        has_any(name, premise.unless))
      continue;
    return premise.is_local ? fmt::format("`{}` {}, nor does what it runs",
                                          ast.short_name(site.function), premise.lack)
                            : fmt::format("the file's code {}", premise.lack);
  }
  return {};
}

std::vector<const Root*> roots_about(const ProgramFacts& program_facts, const Claim& finding,
                                     const Site& site) {
  const std::vector<Root>& all = program_facts.roots(site.spot.file);
  std::vector<const Root*> found;
  if (std::ranges::none_of(all, [&](const Root& root) { return root.runs(site.function); }))
    return found;
  const std::vector<std::string> words = words_of(finding.manifestation);
  const auto bears = [&](NodeId id) {
    return id == site.function ||
           (program_facts.ast().kind(id) == NodeKind::Function &&
            std::ranges::find(words, program_facts.ast().short_name(id)) != words.end());
  };
  for (const Root& root : all) {
    if (std::ranges::any_of(root.code, bears)) found.push_back(&root);
  }
  return found;
}

std::vector<const Root*> roots_elsewhere(const ProgramFacts& program_facts, const Claim& finding,
                                         const Site& site, const std::vector<Spot>& cited,
                                         const PromptContext* part) {
  const Ast& ast = program_facts.ast();
  const std::vector<std::string> all_words = words_of(finding.name + " " + finding.manifestation);
  const std::set<std::string, std::less<>> words(all_words.begin(), all_words.end());
  std::vector<const Root*> found;
  for (const FileId file : ast.files().ids()) {
    if (file == site.spot.file) continue;
    for (const Root& root : program_facts.roots(file)) {
      const bool is_known = (root.contract && words.contains(ast.name(root.contract))) ||
                            words.contains(fs::path(program_facts.path(file)).stem().native());
      const bool is_named =
          ast.kind(root.declaration) == NodeKind::Function &&
          words.contains(ast.short_name(root.declaration)) &&
          (is_known ||
           (part != nullptr &&
            part->number_of(Spot::at(ast, ast[root.declaration].span.begin), true) != 0));
      if (is_named || std::ranges::any_of(cited, [&](Spot spot) {
            return is_code(ast, root.declaration) && holds(ast, root.declaration, spot);
          }))
        found.push_back(&root);
    }
  }
  return found;
}

}  // namespace solassay::review::context
