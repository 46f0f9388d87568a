#include "inspect/callers.h"

#include "analysis/symbolic/term_text.h"

namespace solassay::inspect {
namespace {

using analysis::Reach;
using analysis::Term;
using analysis::TermId;
using analysis::TermKind;
using syntax::TokenKind;

class RoleNamer {
 public:
  explicit RoleNamer(analysis::Contract& contract) : c_(contract) {}

  // Those of which any one gets past the condition.
  void add(TermId condition, std::vector<NamedRole>& roles) {
    const analysis::Access& access = c_.facts().access();
    for (const TermId atom : c_.atoms(condition)) {
      if (c_[atom].is(TermKind::Every)) {
        add(c_[atom].operand(), roles);
      } else if (access.past(atom) == Reach::Privileged || access.past(atom) == Reach::Takeable) {
        NamedRole role = role_in(atom);
        if (std::ranges::count(roles, role.name, &NamedRole::name) == 0)
          roles.push_back(std::move(role));
      }
    }
  }

  // Its text, if it asks who the caller or a signer is, and not how much they have.
  std::string identity_check(TermId condition) {
    analysis::TermList atoms = c_.atoms(condition);
    erase_if(atoms, [&](TermId atom) { return !asks_who(atom); });
    // Where the two sides of a branch meet, one of them holds, and that says nothing.
    const auto has_opposite = [&](TermId atom) {
      return analysis::among(c_.atoms(condition), c_.terms().known_negation(atom));
    };
    if (atoms.empty() || analysis::any(atoms, has_opposite)) return {};
    const Term& test = c_[condition];
    for (const auto& [signer, account] :
         {std::pair(test.left(), test.right()), std::pair(test.right(), test.left())}) {
      if (test.token == TokenKind::EqualEqual && c_[signer].is(sema::Builtin::Ecrecover))
        return "ecrecover(...) == " + plain(account);
    }
    return analysis::term_text(c_.terms(), condition);
  }

 private:
  bool asks_who(TermId atom) {
    const auto is_caller = [&](TermId id) { return c_.is_caller(id); };
    const Term& test = c_[c_[atom].is(TermKind::Not) ? c_[atom].operand() : atom];
    if (test.token == TokenKind::EqualEqual) return analysis::any(test.parts(), is_caller);
    if (c_.facts().access().past(atom) == Reach::Privileged) return true;
    if (test.type != sema::Types::kBool) return false;
    // Unlike the answer of a transfer, that of a view is about the caller.
    const bool is_question =
        test.is(TermKind::Result) &&
        c_.program.type(c_.ast.child(test.declaration)).mutability == syntax::Mutability::View;
    return analysis::any(is_question ? c_.terms().items(test.arguments()) : c_.keys(test.place()),
                         is_caller);
  }

  [[nodiscard]] std::string plain(TermId id) const { return name_of(c_, id); }

  NamedRole role_in(TermId atom) {
    const Term& test = c_[atom];
    if (!test.is(TermKind::Binary)) return holder(atom);
    const bool is_left = c_.is_caller(test.left()) || c_.number(test.left()) != nullptr;
    const TermId other = is_left ? test.right() : test.left();
    if (!c_.is_caller(test.left()) && !c_.is_caller(test.right())) return holder(other);
    const TermId place = c_[c_.unconverted(other)].place();
    if (c_[c_.unconverted(other)].is(sema::Builtin::This)) return {"address(this)"};
    std::string name = constant_name(c_.unconverted(other), sema::TypeKind::Address);
    return {name.empty() ? plain(other) : std::move(name), place};
  }

  // A list of members, or a question to another contract. It goes by the role that it is asked
  // about, if there is one.
  NamedRole holder(TermId id) {
    const Term& term = c_[c_.unconverted(id)];
    const TermId place = term.place();
    for (const TermId key : place ? c_.keys(place) : c_.terms().items(term.arguments())) {
      if (c_.has(key, analysis::Part::Caller)) continue;
      if (std::string name = constant_name(key, sema::TypeKind::FixedBytes); !name.empty())
        return {std::move(name), place, c_.number(key) != nullptr ? c_.number(key)->hex() : ""};
      if (c_.is_stored(key) && !c_.is_address(key)) return {plain(c_[key].place()), place};
    }
    const NodeId asked =
        term.is(TermKind::Result) ? c_.program.target(c_.ast.child(term.declaration)) : NodeId{};
    if (!place) return {asked ? c_.ast.qualified_name(asked) : plain(id)};
    TermId list = place;
    while (c_[list].is_step() && c_.has(list, analysis::Part::Caller)) list = c_[list].base();
    return {plain(list), place};
  }

  // Zero has no label of its own, and is `DEFAULT_ADMIN_ROLE` in many contracts.
  [[nodiscard]] std::string constant_name(TermId key, sema::TypeKind kind) const {
    const analysis::Number* value = c_.number(key);
    if (value == nullptr) return c_[key].is(TermKind::Named) ? plain(key) : "";
    if (value->sign() != 0 && c_.terms().label_of(key)) return plain(key);
    for (const NodeId base : c_.program.inheritance().linearisation(c_.node)) {
      for (const NodeId member : c_.ast.members(base)) {
        const sema::NumberId own = c_.program[member].value;
        if (own && c_.program.type(member).is(kind) && c_.program.types()[own] == *value)
          return std::string(c_.ast.name(member));
      }
    }
    return {};
  }

  analysis::Contract& c_;
};

// Whether what lets it run once is an amount that another entry point fills again.
bool runs_again(analysis::Contract& c, const analysis::Entry& entry) {
  const std::vector<analysis::Lock>& locks = c.facts().entries()[entry.index].locks;
  return analysis::any(locks, [&](const analysis::Lock& lock) {
    return !lock.is_released &&
           analysis::any(c.writes_to(lock.place),
                         [&](const analysis::Use& write) { return c.adds(*write.effect); });
  });
}

}  // namespace

std::string name_of(const analysis::Contract& c, TermId value) {
  const TermId id = c.unconverted(value);
  const TermId place = c[id].place() ? c[id].place() : id;
  const TermId slot = c[place].slot_number();
  std::string text = analysis::term_text(
      c.terms(), c.number(slot) != nullptr && c.terms().label_of(slot) ? slot : id);
  if (!c[c.terms().root(place)].is(TermKind::Slot) || !c[place].is_step()) return text;
  TermId field = place;
  while (c[c[field].base()].is_step()) field = c[field].base();
  const bool is_named = c[field].is(TermKind::Field) && c.ast.name(c[field].declaration) != "value";
  const std::size_t start =
      is_named ? text.find("." + std::string(c.ast.name(c[field].declaration))) : std::string::npos;
  return start == std::string::npos ? text : text.substr(start + 1);
}

std::string quoted_code(std::string_view code) { return "`" + replace_all(code, "`", "'") + "`"; }

std::string quoted_list(const std::vector<std::string>& names, std::size_t most) {
  std::vector<std::string> quoted;
  const std::size_t shown = std::min(names.size(), most);
  std::ranges::transform(std::span(names).first(shown), std::back_inserter(quoted), quoted_code);
  return join(quoted, ", ") +
         (shown < names.size() ? " and " + std::to_string(names.size() - shown) + " more" : "");
}

std::string Callers::text() const {
  std::vector<std::string> parts;
  for (const std::vector<std::string>& choices : roles) {
    std::vector<std::string> quoted;
    std::ranges::transform(choices, std::back_inserter(quoted), quoted_code);
    if (reach == Reach::Privileged) parts.push_back(join(quoted, " or "));
  }
  std::string who = join(parts, ", who is also ");
  if (is_open()) who = "anyone";
  if (reach == Reach::Unknown) who = "not known, since code is missing";
  if (reach == Reach::Once) who = "the first caller, once";
  if (who.empty()) who = "a role that its proxy checks";
  parts.clear();
  std::ranges::transform(conditions, std::back_inserter(parts), quoted_code);
  return parts.empty() ? who : who + ", if " + join(parts, " and ");
}

Callers callers_at(analysis::Contract& c, const analysis::Entry& entry, analysis::GuardId at,
                   std::vector<NamedRole>& roles) {
  const analysis::Access& access = c.facts().access();
  Callers callers{access.of(entry.index, at).reach};
  if (callers.reach == Reach::Once && runs_again(c, entry)) callers.reach = Reach::Anyone;
  RoleNamer namer(c);
  analysis::TermList conditions = c.conditions(entry, at);
  std::ranges::sort(conditions);
  for (const TermId condition : conditions) {
    const Reach past = access.past(condition);
    std::vector<NamedRole> found;
    if (past == Reach::Privileged || past == Reach::Takeable) namer.add(condition, found);
    std::vector<std::string> names;
    std::ranges::transform(found, std::back_inserter(names), &NamedRole::name);
    if (past == callers.reach && !names.empty() && !analysis::among(callers.roles, names)) {
      callers.roles.push_back(std::move(names));
      std::ranges::move(found, std::back_inserter(roles));
    }
    std::string text = past == Reach::Privileged ? "" : namer.identity_check(condition);
    // A list that the call enters its caller in is checked before and after.
    if (!text.empty() && !analysis::among(callers.conditions, text) &&
        !analysis::among(callers.conditions, "!" + text))
      callers.conditions.push_back(std::move(text));
  }
  return callers;
}

}  // namespace solassay::inspect
