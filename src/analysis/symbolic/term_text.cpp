#include "analysis/symbolic/term_text.h"

#include <algorithm>
#include <map>
#include <set>
#include "base/text.h"
#include "solidity/ir/text.h"
#include "solidity/sema/type_text.h"

namespace solassay::analysis {
namespace {

constexpr std::size_t kMostTextBytes = 200;

class Writer {
 public:
  explicit Writer(const Terms& terms)
      : terms_(terms), program_(terms.program()), ast_(program_.ast()) {}

  void write(TermId id) {
    if (!id || out.size() > kMostTextBytes) return;
    const std::size_t begin = out.size();
    write_plainly(id);
    const Term& term = terms_[id];
    if (term.is(TermKind::Load) || term.is(TermKind::Result) || term.is(Builtin::Balance))
      tell_apart(id, begin);
  }

  // Two readings of one thing have one text, so a second pass says which is the earlier.
  std::map<std::string, std::set<std::uint32_t>> readings;

  void tell_apart(TermId id, std::size_t begin) {
    std::set<std::uint32_t>& times = readings[out.substr(begin)];
    times.insert(terms_[id].time());
    if (times.size() > 1)
      out = out.substr(0, begin) + (terms_[id].time() == *times.begin() ? "earlier(" : "later(") +
            out.substr(begin) + ")";
  }

  void write_plainly(TermId id) {
    const Term& term = terms_[id];
    if (const NodeId label = terms_.label_of(id)) {
      out += words_of(label);
      return;
    }
    // clang-format off
    switch (term.kind) {
      case TermKind::Constant: out += ir::constant_text(program_, *terms_.number(id), {}); break;
      case TermKind::Environment: out += ir::builtin_text(term.builtin); break;
      case TermKind::Parameter: case TermKind::State: case TermKind::Named: case TermKind::Opaque: case TermKind::Unknown: case TermKind::Result:
        out += source_of(term);
        break;
      case TermKind::List: infix(term.a, term.b ? ", " : "", term.b); break;
      case TermKind::Choice: choice(term); break;
      case TermKind::Every: call("each pass", term.a, {}); break;
      case TermKind::Not: out += '!'; operand(term.a); break;
      case TermKind::And: logic(term, " && "); break;
      case TermKind::Or: logic(term, " || "); break;
      case TermKind::Unary: out += syntax::spelling(term.token); operand(term.a); break;
      case TermKind::Binary: operand(term.a); out += " " + std::string(syntax::spelling(term.token)) + " "; operand(term.b); break;
      case TermKind::Convert: call(sema::short_type_text(program_, term.type), term.a, {}); break;
      case TermKind::Apply:
        if (term.is(Builtin::Balance)) infix(term.a, ".balance", {});
        else call(ir::builtin_text(term.builtin), term.a, {});
        break;
      case TermKind::Load: write(term.a); break;
      case TermKind::Slot: call(term.tag == 0 ? "sload" : "tload", term.a, {}); break;
      case TermKind::Field: infix(holder_of(term), "." + std::string(ast_.name(term.declaration)), {}); break;
      case TermKind::Element: infix(term.a, "[", term.b); out += ']'; break;
      case TermKind::Length: infix(term.a, ".length", {}); break;
      case TermKind::SlotOf: infix(term.a, ".slot", {}); break;
    }
    // clang-format on
  }

  std::string out;

 private:
  // A struct of one field only wraps a slot, whose constant says more than the pointer's name.
  [[nodiscard]] TermId holder_of(const Term& field) const {
    const TermId slot = terms_[field.a].slot_number();
    const bool is_named = terms_.number(slot) != nullptr && terms_.label_of(slot);
    return is_named && ast_.children(ast_.parent(field.declaration)).size() == 1 ? slot : field.a;
  }

  [[nodiscard]] std::string source_of(const Term& term) const {
    const NodeId node = term.declaration;
    if (!node && program_.types()[term.type].is(sema::TypeKind::StringLiteral)) {
      return '"' + ir::excerpt(program_.types().literal_text(term.type), 40) + '"';
    }
    return node ? words_of(node) : "…";
  }

  [[nodiscard]] std::string words_of(NodeId node) const {
    const bool is_declaration = ast_.kind(node) <= syntax::NodeKind::Variable ||
                                ast_.kind(node) == syntax::NodeKind::YulVariable;
    return is_declaration && ast_.symbol(node) ? std::string(ast_.name(node))
                                               : ir::excerpt(ast_.text(node), 60);
  }

  void choice(const Term& term) {
    out += '(';
    infix(term.a, " or ", term.b);
    out += ')';
  }

  void infix(TermId a, std::string_view between, TermId b) {
    write(a);
    out += between;
    write(b);
  }

  void call(const std::string& name, TermId a, TermId b) {
    out += name + "(";
    infix(a, b ? ", " : "", b);
    out += ')';
  }

  void grouped(TermId id, bool needs_group) {
    if (needs_group) {
      call("", id, {});
      return;
    }
    write(id);
  }

  void operand(TermId id) {
    grouped(id, terms_[id].is(TermKind::Binary) || terms_[id].is(TermKind::And) ||
                    terms_[id].is(TermKind::Or));
  }

  void logic(const Term& term, std::string_view op) {
    const TermKind other = term.is(TermKind::And) ? TermKind::Or : TermKind::And;
    grouped(term.a, terms_[term.a].is(other));
    out += op;
    grouped(term.b, terms_[term.b].is(other));
  }

  const Terms& terms_;
  const Program& program_;
  const syntax::Ast& ast_;
};

}  // namespace

std::string term_text(const Terms& terms, TermId id) {
  Writer writer(terms);
  writer.write(id);
  if (std::ranges::any_of(writer.readings,
                          [](const auto& entry) { return entry.second.size() > 1; })) {
    writer.out.clear();
    writer.write(id);
  }
  return shorten(writer.out, kMostTextBytes);
}

}  // namespace solassay::analysis
