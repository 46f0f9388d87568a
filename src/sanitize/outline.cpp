#include "sanitize/outline.h"

#include <algorithm>
#include <initializer_list>

#include "base/text.h"
#include "solidity/syntax/builtins.h"

namespace solassay::sanitize {
namespace {

using syntax::Token;
using syntax::TokenKind;
using enum TokenKind;

template <class T>
bool among(T value, std::initializer_list<std::type_identity_t<T>> values) {
  return std::ranges::find(values, value) != values.end();
}

bool resembles(std::string_view name, std::string_view model) {
  const std::string a = lower(replace_all(name, "_", ""));
  const std::string b = lower(replace_all(model, "_", ""));
  if (a.size() > 100 || b.size() > 100) return a == b;
  return edit_distance(a, b) <= std::min<std::size_t>(b.size() / 4, 2);
}

enum class Scope : std::uint8_t { File, Contract, Struct, Enum, Block, Yul, Options, Arguments };

class Outliner {
 public:
  Outliner(std::string_view source, const std::vector<Token>& tokens)
      : source_(source), tokens_(tokens) {
    out_.roles.assign(tokens.size(), Role::Fixed);
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      if (!tokens[i].is_comment()) code_.push_back(i);
    }
  }

  Outline run() && {
    for (; at_ < code_.size(); ++at_) out_.roles[code_[at_]] = visit();
    return std::move(out_);
  }

 private:
  [[nodiscard]] Token token(std::ptrdiff_t ahead) const {
    const std::size_t at = at_ + static_cast<std::size_t>(ahead);
    return at < code_.size() ? tokens_[code_[at]] : Token{};
  }
  [[nodiscard]] TokenKind kind(std::ptrdiff_t ahead) const { return token(ahead).kind; }
  [[nodiscard]] std::string_view text(std::ptrdiff_t ahead) const {
    return token(ahead).text(source_);
  }
  [[nodiscard]] Scope scope() const { return scopes_.back(); }

  Role visit() {
    if (kind(0) == Word) return scope() == Scope::Yul ? yul_word() : word();
    if (kind(0) == String || kind(0) == UnicodeString) {
      if (statement_ == "import") return Role::ImportPath;
      return statement_ == "assembly" ? Role::Fixed : Role::Text;
    }
    if (kind(0) == LeftParen) heads_.push_back(text(-1));
    if (kind(0) == RightParen && !heads_.empty()) {
      closed_head_ = heads_.back();
      closed_at_ = at_;
      heads_.pop_back();
    }
    if (kind(0) == LeftBrace) open_scope();
    if (kind(0) == RightBrace) close_scope();
    if (kind(0) == Semicolon) statement_ = {};
    return Role::Fixed;
  }

  [[nodiscard]] Scope scope_opened() const {
    if (scope() == Scope::Yul || statement_ == "assembly") return Scope::Yul;
    if (kind(-1) == LeftParen) return Scope::Arguments;
    if (kind(1) == Word && kind(2) == Colon) return Scope::Options;
    if (among(statement_, {"contract", "interface", "library"})) return Scope::Contract;
    if (statement_ == "struct") return Scope::Struct;
    return statement_ == "enum" ? Scope::Enum : Scope::Block;
  }

  void open_scope() {
    scopes_.push_back(scope_opened());
    const bool inside_statement = among(statement_, {"import", "using"}) ||
                                  among(scope(), {Scope::Arguments, Scope::Options});
    if (!inside_statement) statement_ = {};
  }

  void close_scope() {
    if (scope() == Scope::Contract) {
      // Beside a real constructor, a similar name is only a similar name.
      if (!has_constructor_) out_.near_constructors.merge(candidates_);
      candidates_.clear();
      has_constructor_ = false;
    }
    if (scopes_.size() > 1) scopes_.pop_back();
  }

  Role yul_word() {
    const std::string_view name = text(0);
    if (kind(-1) == Dot && among(name, {"slot", "offset", "length", "selector", "address"})) {
      return Role::Fixed;
    }
    if (syntax::is_keyword(name)) return Role::Fixed;
    if (syntax::is_yul_builtin(name)) {
      // Without brackets it is an opcode in 0.4, or a variable in a version that lacks the opcode.
      if (kind(1) != LeftParen) out_.pinned.emplace(name);
      return Role::Fixed;
    }
    if (among(text(-1), {"let", "function"})) out_.declared.emplace(name);
    return Role::YulName;
  }

  Role word() {
    const std::string_view name = text(0);
    if (syntax::is_keyword(name)) return keyword(name);
    if (kind(-1) == Dot) return member(name);
    if (acts_as_keyword(name)) return Role::Fixed;
    if (kind(1) == Colon && among(kind(-1), {LeftBrace, Comma})) {
      return scope() == Scope::Options ? Role::Fixed : Role::Member;
    }
    if (!declare(name) && kind(1) == LeftParen) out_.called.emplace(name);
    return Role::Name;
  }

  Role keyword(std::string_view name) {
    if (among(name, {"contract", "interface", "library", "struct", "enum", "assembly", "import",
                     "using"})) {
      statement_ = name;
    }
    if (name == "constructor" && text(-1) != "function") has_constructor_ = true;
    if (name == "override") note_override();
    // A function that gives a result was never meant as a constructor.
    if (among(name, {"returns", "view", "pure"}) && statement_ == "function") {
      candidates_.erase(std::string(last_member_));
    }
    return Role::Fixed;
  }

  void note_override() {
    if (statement_ == "function") {
      out_.overriding.emplace(last_member_);
    } else {
      statement_ = "override";  // A state variable, whose name comes next.
    }
  }

  [[nodiscard]] bool acts_as_keyword(std::string_view name) const {
    if (!syntax::is_contextual_keyword(name)) return false;
    if (name == "from") return statement_ == "import";
    if (name == "global") return statement_ == "using" && kind(1) == Semicolon;
    if (name == "error") return kind(1) == Word && kind(2) == LeftParen;
    if (name == "layout") return text(1) == "at";
    if (name == "at") return text(-1) == "layout";
    if (name == "transient") return kind(1) == Word;
    if (name == "Error" || name == "Panic") return text(-1) == "catch";
    return true;  // `function fallback()` is a near miss that must stay one.
  }

  Role member(std::string_view name) {
    const bool after_call = kind(-2) == RightParen && closed_at_ + 2 == at_;
    const std::string_view base = after_call ? closed_head_ : text(-2);
    const bool magic_base =
        after_call ? base == "type" : among(base, {"msg", "block", "tx", "abi", "bytes", "string"});
    if (magic_base && syntax::is_magic_member(name)) {
      out_.magic_uses[std::string(base)].emplace(name);
      return Role::MagicMember;
    }
    if (!syntax::is_value_member(name)) return Role::Member;
    const bool on_address =
        after_call ? among(base, {"address", "payable"}) : base == "sender" && text(-4) == "msg";
    const bool of_address = among(name, {"balance", "call", "code", "delegatecall", "staticcall"});
    return on_address && of_address ? Role::Fixed : Role::ValueMember;
  }

  [[nodiscard]] bool follows_a_type() const {
    if (!among(kind(1), {Semicolon, Equal, Comma, RightParen, FatArrow})) return false;
    if (kind(-1) == RightParen) {
      return among(closed_head_, {"mapping", "returns", "function", "override"});
    }
    if (kind(-1) == RightBracket) return true;
    return kind(-1) == Word &&
           !among(text(-1), {"return", "else", "delete", "new", "is", "do", "for", "at"});
  }

  bool declare(std::string_view name) {
    const std::string_view before = text(-1);
    const bool is_contract = among(before, {"contract", "interface", "library"});
    const bool by_keyword =
        among(before, {"function", "modifier", "event", "error", "struct", "enum", "type", "as"});
    if (!is_contract && !by_keyword && scope() != Scope::Enum && !follows_a_type()) return false;

    out_.declared.emplace(name);
    if (scope() == Scope::Block || !heads_.empty()) return true;
    out_.members.emplace(name);
    last_member_ = name;
    if (statement_ == "override") out_.overriding.emplace(name);
    if (before == "function" || before == "modifier") statement_ = "function";
    if (before == "function" && scope() == Scope::Contract) compare_with_constructor(name);
    if (is_contract) {
      out_.contracts.emplace(name);
      contract_ = name;
    }
    return true;
  }

  void compare_with_constructor(std::string_view name) {
    if (name == contract_) {
      has_constructor_ = true;
    } else if (resembles(name, "constructor")) {
      out_.pinned.emplace(name);
    } else if (resembles(name, contract_)) {
      candidates_.emplace(name, contract_);
    }
  }

  std::string_view source_;
  const std::vector<Token>& tokens_;
  std::vector<std::size_t> code_;  // The indices of the tokens that are not comments.
  std::size_t at_ = 0;
  Outline out_;

  std::vector<Scope> scopes_{Scope::File};
  std::string_view statement_;           // The keyword that leads the present statement.
  std::vector<std::string_view> heads_;  // The token before each open `(`.
  std::string_view closed_head_;
  std::size_t closed_at_ = 0;

  std::string_view contract_;
  std::string_view last_member_;
  bool has_constructor_ = false;
  std::map<std::string, std::string> candidates_;
};

}  // namespace

Outline outline(std::string_view source, const std::vector<Token>& tokens) {
  return Outliner(source, tokens).run();
}

}  // namespace solassay::sanitize
