#include "sanitize/outline.h"

#include <algorithm>

#include "solidity/sema/near_constructors.h"
#include "solidity/syntax/builtins.h"
#include "solidity/syntax/lexer.h"

namespace solassay::sanitize {
namespace {

using syntax::NodeKind;
using syntax::Token;
using syntax::TokenKind;

bool may_be_built_in(std::string_view word) {
  return syntax::is_keyword(word) || syntax::is_contextual_keyword(word) ||
         syntax::is_magic_member(word) || syntax::is_value_member(word) ||
         syntax::is_yul_builtin(word);
}

class Outliner {
 public:
  Outliner(const sema::Program& program, syntax::FileId file, Vocabulary& names)
      : program_(program), ast_(program.ast()), file_(ast_.files()[file]), names_(names) {
    out_.source = ast_.text(file_.span);
    out_.tokens = syntax::lex_strictly({file_.name, std::string(out_.source)});
    out_.roles.assign(out_.tokens.size(), Role::Fixed);
    settled_.resize(out_.tokens.size());
  }

  OutlinedFile run() && {
    mark_strings();
    for (NodeId id = file_.first; id < file_.root; ++id.index) visit(id);
    if (ast_[file_.root].has(syntax::Flag::Broken)) {
      // The parser gives up after too many errors.
      const auto items = ast_.children(file_.root);
      guess({items.empty() ? file_.span.begin : ast_[items.back()].span.begin, file_.span.end});
    }
    return std::move(out_);
  }

 private:
  [[nodiscard]] std::size_t token_at(std::uint32_t offset) const {
    const auto found =
        std::ranges::lower_bound(out_.tokens, offset - file_.span.begin, {}, &Token::offset);
    return static_cast<std::size_t>(found - out_.tokens.begin());
  }

  void mark_strings() {
    std::string_view before;
    for (std::size_t i = 0; i < out_.tokens.size(); ++i) {
      const Token& token = out_.tokens[i];
      if (token.kind == TokenKind::String || token.kind == TokenKind::UnicodeString) {
        out_.roles[i] = before == "import" || before == "from" ? Role::Fixed : Role::Text;
      }
      if (!token.is_comment()) before = token.text(out_.source);
    }
  }

  // Gives the word that it marks.
  std::string mark(NodeId id, Role role = Role::Name) {
    const std::size_t at = token_at(ast_[id].name.begin);
    std::string word(out_.tokens[at].text(out_.source));
    out_.roles[at] = role;
    settled_[at] = true;
    if (role == Role::Name) names_.words.insert(word);
    return word;
  }

  // In text that did not parse, a word is the author's unless the language has one like it.
  void guess(Span span) {
    for (std::size_t at = token_at(span.begin); at < token_at(span.end); ++at) {
      if (out_.tokens[at].kind != TokenKind::Word || settled_[at]) continue;
      const std::string_view word = out_.tokens[at].text(out_.source);
      (may_be_built_in(word) ? names_.pinned : names_.unresolved).emplace(word);
      names_.words.emplace(word);
      out_.roles[at] = Role::Name;
    }
  }

  void visit(NodeId id) {
    const NodeKind kind = ast_.kind(id);
    if (kind == NodeKind::Invalid) guess(ast_[id].span);
    if (kind == NodeKind::Assembly) {
      for (std::size_t at = token_at(ast_[id].span.begin);
           at < token_at(ast_[ast_.child(id)].span.begin); ++at)
        out_.roles[at] = Role::Fixed;
    }
    if (!ast_.symbol(id)) return;
    switch (kind) {
      case NodeKind::Identifier:
      case NodeKind::Member:
        use(id, program_.target(id), program_[id].builtin != sema::Builtin::None);
        break;
      case NodeKind::NamedArgument:
        use(id, callee_of(ast_.parent(id)), ast_.kind(ast_.parent(id)) == NodeKind::CallOptions);
        break;
      case NodeKind::YulCall:
      case NodeKind::YulName:
        yul_use(id);
        break;
      case NodeKind::Contract:
        contract(id);
        [[fallthrough]];
      case NodeKind::Import:
      case NodeKind::ImportName:
      case NodeKind::Struct:
      case NodeKind::Enum:
      case NodeKind::EnumValue:
      case NodeKind::ValueType:
      case NodeKind::Function:
      case NodeKind::Modifier:
      case NodeKind::Event:
      case NodeKind::Error:
      case NodeKind::Variable:
      case NodeKind::YulFunction:
      case NodeKind::YulLabel:
      case NodeKind::YulVariable:
        declaration(id);
        break;
      default:
        // Among these are the types by which a group of standard names is told.
        names_.words.insert(mark(id, Role::Fixed));
        break;
    }
  }

  [[nodiscard]] NodeId callee_of(NodeId call) const {
    NodeId callee = ast_.unwrapped(ast_.child(call));
    while (ast_.kind(callee) == NodeKind::CallOptions || ast_.kind(callee) == NodeKind::New)
      callee = ast_.unwrapped(ast_.child(callee));
    return program_.target(callee);
  }

  [[nodiscard]] bool stays(NodeId declaration) const {
    return !ast_.files()[ast_.file_of(declaration)].requested;
  }

  void use(NodeId id, NodeId target, bool is_built_in) {
    std::string word = mark(id, is_built_in ? Role::Fixed : Role::Name);
    const bool is_alias =
        ast_.kind(id) == NodeKind::Identifier && target && ast_.name(target) != word;
    if (is_built_in || is_alias) return;
    if (target ? stays(target) : may_be_built_in(word)) {
      names_.pinned.insert(std::move(word));
    } else if (!target) {
      names_.unresolved.insert(std::move(word));
    }
  }

  void yul_use(NodeId id) {
    const NodeId target = program_.target(id);
    const bool is_suffixed =
        target && ast_.symbol(target) != ast_.symbol(id) && !contains(ast_.name(id), ".");
    if (!is_suffixed) {
      use(id, target, !target && syntax::is_yul_builtin(ast_.name(id)));
      return;
    }
    mark(id, Role::Suffixed);
    if (stays(target)) names_.pinned.emplace(ast_.name(target));
  }

  void declaration(NodeId id) {
    const std::string word = mark(id);
    const NodeId owner = ast_.owner(id);
    if (ast_.kind(owner) != NodeKind::Contract && ast_.kind(owner) != NodeKind::SourceUnit) return;
    names_.members.insert(word);
    const bool is_variable = ast_.kind(id) == NodeKind::Variable;
    const bool is_callable =
        ast_.kind(id) == NodeKind::Function || ast_.kind(id) == NodeKind::Modifier;
    const bool overrides = (is_variable || is_callable) && ast_.child(id, is_variable ? 2 : 3);
    if (overrides && !program_.inheritance().is_complete(owner)) names_.unresolved.insert(word);
    // `function fallback()` and `function constructor()` are near misses that must stay so.
    if (is_callable &&
        (word == "fallback" || word == "receive" || sema::resembles(word, "constructor")))
      names_.pinned.insert(word);
  }

  void contract(NodeId id) {
    names_.contracts.emplace(ast_.name(id));
    for (const NodeId function : sema::near_constructors(program_, id)) {
      if (ast_.name(function) != ast_.name(id))
        names_.near_constructors.emplace(ast_.name(function), ast_.name(id));
    }
    // What overrides or implements a member of a dependency keeps that member's name.
    if (program_.is_base(id)) return;
    for (const NodeId base : program_.inheritance().linearisation(id)) {
      if (!stays(base)) continue;
      for (const NodeId member : ast_.members(base)) {
        if (ast_[member].visibility != syntax::Visibility::Private)
          names_.pinned.emplace(ast_.name(member));
      }
    }
  }

  const sema::Program& program_;
  const syntax::Ast& ast_;
  const syntax::SourceFile& file_;
  Vocabulary& names_;
  OutlinedFile out_;
  std::vector<bool> settled_;  // For each token, whether the tree gave its role.
};

}  // namespace

OutlinedFile outline(const sema::Program& program, syntax::FileId file, Vocabulary& vocabulary) {
  return Outliner(program, file, vocabulary).run();
}

}  // namespace solassay::sanitize
