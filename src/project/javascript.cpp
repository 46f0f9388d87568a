// The settings of Hardhat and Truffle are programs. Only their string literals are read.
#include <algorithm>

#include "base/text.h"
#include "project/build_tools.h"
#include "solidity/syntax/lexer.h"
#include "solidity/syntax/pragma.h"

namespace solassay::project {
namespace {

// Each is tried on every file.
constexpr std::size_t kMostCompilers = 32;

// Such as `0.7.6` or `^0.6.0`, and no address such as `0.0.0.0`.
bool is_compiler(std::string_view text) {
  const std::optional<syntax::Version> version = syntax::Version::find_in(text);
  return version && version->parts[0] == 0 && version->series() >= 4 &&
         text.find_first_not_of("0123456789.^~<>= ") == std::string_view::npos;
}

}  // namespace

void read_javascript(Package& package, const std::string& file) {
  package.outputs.insert(package.outputs.end(),
                         {package.root / "artifacts", package.root / "cache"});
  package.scripts.push_back(package.root / "scripts");

  // Solidity's comments and strings are written as JavaScript's are.
  const std::string text = package.read(file).text;
  std::vector<std::string> compilers;
  bool names_sources = false;
  bool in_sources = false;
  for (const syntax::Token& token : syntax::lex_code(text, limits::kFileTokens)) {
    const std::string_view word = token.text(text);
    if (token.kind == syntax::TokenKind::Word) {
      // Hardhat 3 also has `sources: {solidity: [...]}`.
      in_sources =
          word == "sources" || word == "contracts_directory" || (in_sources && word == "solidity");
    } else if (token.kind == syntax::TokenKind::String) {
      const std::string value(word.substr(1, word.size() - 2));
      if (in_sources) package.sources.push_back(package.folder(value));
      names_sources = names_sources || in_sources;
      if (is_compiler(value) && compilers.size() < kMostCompilers &&
          std::ranges::find(compilers, value) == compilers.end())
        compilers.push_back(value);
    }
  }
  if (!names_sources) package.sources.push_back(package.root / "contracts");
  // Where Foundry pins one too, its own files say so exactly.
  if (package.compilers.empty()) package.compilers = std::move(compilers);
}

}  // namespace solassay::project
