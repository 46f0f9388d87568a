#include "inspect/check_shape.h"

#include <algorithm>
#include <boost/container_hash/hash.hpp>

namespace solassay::inspect {

using analysis::TermId;
using analysis::TermKind;
using syntax::TokenKind;

std::size_t CheckShapes::own(TermId id) const {
  const analysis::Term& term = terms_[id];
  const syntax::Ast& ast = terms_.program().ast();
  if (const analysis::Number* number = terms_.number(id)) return number->hash();
  if (term.is(TermKind::Parameter))
    return static_cast<std::size_t>(
        std::ranges::find(ast.children(ast.parent(term.declaration)), term.declaration) -
        ast.children(ast.parent(term.declaration)).begin());
  const NodeId named = term.is(TermKind::Result) ? ast.child(term.declaration) : term.declaration;
  return named && !term.is(TermKind::Opaque) ? std::hash<std::string_view>()(ast.name(named)) : 0;
}

std::size_t CheckShapes::of(TermId id) {
  if (!id) return 0;
  if (const auto found = known_.find(id); found != known_.end()) return found->second;
  const analysis::Term& term = terms_[id];
  std::array<std::size_t, 2> parts{};
  // An opaque term may stand for one that is too deep to walk.
  if (!term.is(TermKind::Opaque)) parts = {of(term.parts()[0]), of(term.parts()[1])};
  if (term.is(TermKind::And) || term.is(TermKind::Or) || term.is(TermKind::Choice) ||
      term.token == TokenKind::EqualEqual || term.token == TokenKind::BangEqual ||
      term.token == TokenKind::Plus || term.token == TokenKind::Star)
    std::ranges::sort(parts);
  return known_[id] = boost::hash_value(
             std::tuple(term.kind, term.token, term.builtin, own(id), parts[0], parts[1]));
}

}  // namespace solassay::inspect
