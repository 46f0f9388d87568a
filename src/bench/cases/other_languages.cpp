#include "bench/cases/other_languages.h"

#include <algorithm>

namespace solassay::bench {
namespace {

struct Piece {
  enum class Kind : std::uint8_t { Space, Comment, Literal, Word, Sign };

  Kind kind = Kind::Sign;
  std::string_view text;
  std::size_t line = 1;
};

bool is_in_word(char c) { return is_letter(c) || is_digit(c) || c == '_'; }

std::size_t length_through(std::string_view text, std::string_view end, std::size_t from) {
  const std::size_t at = text.find(end, from);
  return at == std::string_view::npos ? text.size() : at + end.size();
}

std::size_t quoted_length(std::string_view text, std::string_view quote) {
  std::size_t at = quote.size();
  while (at < text.size() && !text.substr(at).starts_with(quote)) at += text[at] == '\\' ? 2U : 1U;
  return std::min(text.size(), at + quote.size());
}

std::size_t nested_comment_length(std::string_view text) {
  std::size_t at = 0;
  for (int depth = 0; at < text.size() && (at == 0 || depth > 0);) {
    const std::string_view two = text.substr(at, 2);
    const int step = two == "/*" ? 1 : (two == "*/" ? -1 : 0);
    depth += step;
    at += step == 0 ? 1U : 2U;
  }
  return at;
}

// The comment or literal that starts the text, if one does.
Piece rust_piece(std::string_view text) {
  using enum Piece::Kind;
  if (text.starts_with("//")) return {Comment, text.substr(0, text.find('\n'))};
  if (text.starts_with("/*")) return {Comment, text.substr(0, nested_comment_length(text))};
  const std::size_t hashes = text.starts_with("br") ? 2 : (text.starts_with('r') ? 1 : 0);
  const std::size_t quote = text.find_first_not_of('#', hashes);
  if (hashes > 0 && quote != std::string_view::npos && text[quote] == '"')
    return {Literal, text.substr(0, length_through(text, '"' + std::string(quote - hashes, '#'),
                                                   quote + 1))};
  // A lifetime has no closing quote.
  const bool is_character = text.starts_with("'\\") || (text.starts_with('\'') && text.size() > 2 &&
                                                        (text[2] == '\'' || !is_in_word(text[1])));
  if (is_character || text.starts_with('"'))
    return {Literal, text.substr(0, quoted_length(text, text.substr(0, 1)))};
  return {};
}

Piece vyper_piece(std::string_view text, bool starts_statement) {
  using enum Piece::Kind;
  if (text.starts_with('#')) {
    const std::string_view line = text.substr(0, text.find('\n'));
    const std::string_view words = trim(line.substr(1));
    return {words.starts_with("@version") || words.starts_with("pragma ") ? Literal : Comment,
            line};
  }
  if (text.starts_with(R"(""")") || text.starts_with("'''"))
    return {starts_statement ? Comment : Literal,
            text.substr(0, quoted_length(text, text.substr(0, 3)))};
  if (text.starts_with('"') || text.starts_with('\''))
    return {Literal, text.substr(0, quoted_length(text, text.substr(0, 1)))};
  return {};
}

int depth_step(const Piece& piece) {
  if (piece.kind != Piece::Kind::Sign) return 0;
  return contains("([{", piece.text) ? 1 : (contains(")]}", piece.text) ? -1 : 0);
}

std::vector<Piece> pieces_of(Language language, std::string_view text) {
  std::vector<Piece> pieces;
  std::size_t line = 1;
  int depth = 0;
  bool starts_line = true;
  while (!text.empty()) {
    Piece piece = language == Language::Rust ? rust_piece(text)
                                             : vyper_piece(text, starts_line && depth == 0);
    if (piece.text.empty()) {
      piece = {Piece::Kind::Word, {text.begin(), std::ranges::find_if_not(text, is_in_word)}};
      if (piece.text.empty())
        piece = {is_space(text.front()) ? Piece::Kind::Space : Piece::Kind::Sign,
                 text.substr(0, 1)};
    }
    piece.line = line;
    line += static_cast<std::size_t>(std::ranges::count(piece.text, '\n'));
    depth += depth_step(piece);
    starts_line = piece.text == "\n" || (starts_line && piece.kind == Piece::Kind::Space);
    text.remove_prefix(piece.text.size());
    pieces.push_back(piece);
  }
  return pieces;
}

std::vector<Piece> code_of(Language language, std::string_view text) {
  std::vector<Piece> pieces = pieces_of(language, text);
  std::erase_if(pieces, [](const Piece& piece) { return piece.kind <= Piece::Kind::Comment; });
  return pieces;
}

// A function runs from its decorators to the next line that starts at the margin.
std::vector<FunctionLines> vyper_functions(std::string_view text) {
  const std::vector<Piece> code = code_of(Language::Vyper, text);
  std::vector<FunctionLines> found;
  std::size_t decorated = 0;
  bool is_inside = false;
  int depth = 0;
  for (std::size_t i = 0; i + 1 < code.size(); depth += depth_step(code[i++])) {
    const Piece& piece = code[i];
    const auto offset = static_cast<std::size_t>(piece.text.data() - text.data());
    if (depth == 0 && (offset == 0 || text[offset - 1] == '\n')) {
      is_inside = piece.text == "def";
      if (is_inside)
        found.push_back({.name = std::string(code[i + 1].text),
                         .first = decorated == 0 ? piece.line : decorated});
      if (piece.text != "@" || decorated == 0) decorated = piece.text == "@" ? piece.line : 0;
    }
    if (is_inside) found.back().last = i + 2 == code.size() ? code.back().line : piece.line;
  }
  return found;
}

// The place of the `{` or `;` that ends the header at `from`, and of the `}` that closes its body.
std::pair<std::size_t, std::size_t> rust_body(const std::vector<Piece>& code, std::size_t from) {
  std::size_t open = from;
  for (int depth = 0;
       open + 1 < code.size() && (depth > 0 || (code[open].text != "{" && code[open].text != ";"));)
    depth += depth_step(code[open++]);
  std::size_t close = open;
  for (int depth = depth_step(code[open]); depth > 0 && close + 1 < code.size();)
    depth += depth_step(code[++close]);
  return {open, close};
}

// The `Vault` of `impl<T> Trait for Vault<T> where ...`.
std::string implemented_type(std::span<const Piece> header) {
  std::string_view name;
  int angles = 0;
  for (const Piece& piece : header) {
    if (piece.text == "where") break;
    angles += piece.text == "<" ? 1 : (piece.text == ">" ? -1 : 0);
    if (angles == 0 && piece.kind == Piece::Kind::Word) name = piece.text;
  }
  return std::string(name);
}

std::vector<FunctionLines> rust_functions(std::string_view text) {
  const std::vector<Piece> code = code_of(Language::Rust, text);
  std::vector<FunctionLines> found;
  std::string type;
  std::size_t type_end = 0;
  for (std::size_t i = 0; i + 1 < code.size(); ++i) {
    const bool is_function = code[i].text == "fn" && code[i + 1].kind == Piece::Kind::Word;
    if (!is_function && code[i].text != "impl") continue;
    const auto [open, close] = rust_body(code, i);
    if (!is_function) {
      type = implemented_type(std::span(code).subspan(i, open - i));
      type_end = close;
    } else if (close > open) {
      found.push_back({.contract = i < type_end ? type : "",
                       .name = std::string(code[i + 1].text),
                       .first = code[i].line,
                       .last = code[close].line});
    }
    i = is_function ? close : open;
  }
  return found;
}

}  // namespace

std::string without_other_comments(Language language, std::string_view text) {
  std::string code;
  for (const Piece& piece : pieces_of(language, text)) {
    if (piece.kind != Piece::Kind::Comment) {
      code += piece.text;
      continue;
    }
    const auto breaks = static_cast<std::size_t>(std::ranges::count(piece.text, '\n'));
    code += breaks == 0 ? " " : std::string(breaks, '\n');
  }
  // Blanks at the end of a line would show that a comment stood there.
  std::string out;
  for (const std::string_view line : lines(code))
    out.append(line.substr(0, line.find_last_not_of(" \t") + 1)) += '\n';
  return out;
}

std::set<std::string> words_of_code(Language language, std::string_view text) {
  std::set<std::string> words;
  for (const Piece& piece : pieces_of(language, text)) {
    if (piece.kind == Piece::Kind::Word) words.emplace(piece.text);
  }
  return words;
}

std::vector<FunctionLines> functions_of_other(Language language, std::string_view text) {
  return language == Language::Vyper ? vyper_functions(text) : rust_functions(text);
}

}  // namespace solassay::bench
