#include "solidity/sema/type_text.h"

#include <fmt/core.h>

#include "base/text.h"

namespace solassay::sema {
namespace {

using enum TypeKind;

class Writer {
 public:
  Writer(const Program& program, bool is_short)
      : ast_(program.ast()), types_(program.types()), is_short_(is_short) {}

  [[nodiscard]] std::string text(TypeId id) const {
    const Type& type = types_[id];
    if (!type.is_reference() || type.is(Mapping) || type.is(Slice)) return bare(id);
    const bool tells_pointers = type.in_storage() && !is_short_;
    return fmt::format("{} {}{}", bare(id), syntax::kLocations[type.location],
                       tells_pointers ? (type.is_pointer ? " pointer" : " ref") : "");
  }

 private:
  [[nodiscard]] std::string part(TypeId id) const { return is_short_ ? bare(id) : text(id); }

  [[nodiscard]] std::string list(TypeId tuple) const {
    std::vector<std::string> parts;
    for (const TypeId id : types_.components(tuple)) parts.push_back(id ? text(id) : "");
    return "(" + join(parts, is_short_ ? ", " : ",") + ")";
  }

  [[nodiscard]] std::string named(std::string_view keyword, const Type& type) const {
    if (is_short_) return std::string(ast_.name(type.declaration));
    return std::string(keyword) + ast_.qualified_name(type.declaration);
  }

  [[nodiscard]] std::string function(const Type& type) const {
    const bool is_named = type.calling == Calling::Uncallable;
    std::string out =
        "function " + (is_named ? ast_.qualified_name(type.declaration) : "") + list(type.key);
    if (type.mutability != Mutability::NonPayable)
      out += " " + syntax::kMutabilities[type.mutability];
    if (type.calling == Calling::External) out += " external";
    if (type.inner != Types::kNothing) out += " returns " + list(type.inner);
    return out;
  }

  [[nodiscard]] std::string bare(TypeId id) const {
    const Type& type = types_[id];
    const char* sign = type.is_signed ? "" : "u";
    switch (type.kind) {
      case Unknown:
        return "unknown";
      case Bool:
        return "bool";
      case Integer:
        return fmt::format("{}int{}", sign, type.bits);
      case FixedPoint:
        return fmt::format("{}fixed{}x{}", sign, type.bits, types_[type.number].text());
      case Address:
        return id == Types::kPayable ? "address payable" : "address";
      case FixedBytes:
        return fmt::format("bytes{}", type.bits / 8);
      case Enum:
        return named("enum ", type);
      case Contract:
        return named(
            ast_[type.declaration].keyword == syntax::Keyword::Library ? "library " : "contract ",
            type);
      case ValueType:
        return named("", type);
      case Function:
        return function(type);
      case Bytes:
        return "bytes";
      case String:
        return "string";
      case Array:
        return fmt::format("{}[{}]", part(type.inner),
                           type.number ? types_[type.number].text() : "");
      case Slice:
        return text(type.inner) + " slice";
      case Struct:
        return named("struct ", type);
      case Mapping:
        return fmt::format("mapping({} => {})", part(type.key), part(type.inner));
      case Rational:
        return (types_[type.number].is_integer() ? "int_const " : "rational_const ") +
               types_[type.number].text();
      case StringLiteral:
        return "literal_string \"" + printable(types_.literal_text(id)) + "\"";
      case Tuple:
        return (is_short_ ? "" : "tuple") + list(id);
      case TypeName:
      case TypeQuery:
        return "type(" + text(type.inner) + ")";
      case Super:
        if (!ast_.version(type.declaration).since(8)) return named("contract super ", type);
        return "type(" + named("contract super ", type) + ")";
      case Magic:
        return std::string(info_of(type.builtin).name);
      case Module:
        return "module \"" + printable(ast_.files()[syntax::FileId{type.index}].name) + "\"";
      case Modifier:
        return "modifier " + list(type.key);
      case ErrorValue:
        return "error";
    }
    return {};
  }

  const Ast& ast_;
  const Types& types_;
  bool is_short_;
};

}  // namespace

std::string type_text(const Program& program, TypeId type) {
  return Writer(program, false).text(type);
}

std::string short_type_text(const Program& program, TypeId type) {
  return Writer(program, true).text(type);
}

}  // namespace solassay::sema
