#include "solidity/sema/abi.h"

#include <fmt/core.h>

#include "base/hash.h"
#include "solidity/sema/type_text.h"

namespace solassay::sema {
namespace {

using enum TypeKind;

class Encoder {
 public:
  Encoder(const Program& program, bool in_library,
          const std::function<TypeId(NodeId)>& type_of_field)
      : program_(program),
        types_(program.types()),
        in_library_(in_library),
        type_of_field_(type_of_field) {}

  bool list(std::span<const TypeId> parts, std::size_t depth) {
    out += '(';
    for (const TypeId& part : parts) {
      if (&part != parts.data()) out += ',';
      if (!write(part, depth + 1)) return false;
      if (depth == 0 && types_[part].in_storage()) out += " storage";
    }
    out += ')';
    return true;
  }

  std::string out;

 private:
  // A struct may hold itself, or two of a struct that holds two of another, and so on.
  static constexpr std::size_t kMostBytes = 1U << 16U;
  static constexpr std::size_t kMostDepth = 256;

  bool write(TypeId id, std::size_t depth) {
    const Type& type = types_[id];
    if (type.is(Unknown) || depth > kMostDepth || out.size() > kMostBytes) return false;
    // A library's selectors use the names of contracts, enums and structs.
    if (in_library_ && (type.is(Contract) || type.is(Enum) || type.is(Struct))) {
      out += program_.ast().qualified_name(type.declaration);
      return true;
    }
    switch (type.kind) {
      case ValueType:
        return write(type.inner, depth + 1);
      case Array:
        if (!write(type.inner, depth + 1)) return false;
        out += fmt::format("[{}]", type.number ? types_[type.number].text() : "");
        return true;
      case Struct: {
        std::vector<TypeId> fields;
        for (const NodeId field : program_.ast().children(type.declaration))
          fields.push_back(type_of_field_(field));
        return list(fields, depth);
      }
      case Mapping: {
        out += "mapping(";
        const bool has_key = write(type.key, depth + 1);
        out += " => ";
        const bool has_value = write(type.inner, depth + 1);
        out += ')';
        return has_key && has_value;
      }
      default:
        out += elementary(id);
        return true;
    }
  }

  [[nodiscard]] std::string elementary(TypeId id) const {
    // clang-format off
    switch (types_[id].kind) {
      case Address: case Contract: return "address";
      case Enum: return "uint8";
      case Function: return "function";
      case Bytes: return "bytes";
      case String: return "string";
      default: return type_text(program_, id);
    }
    // clang-format on
  }

  const Program& program_;
  const Types& types_;
  bool in_library_;
  const std::function<TypeId(NodeId)>& type_of_field_;
};

}  // namespace

std::optional<std::string> abi_signature(const Program& program, NodeId declaration,
                                         const std::function<TypeId(NodeId)>& type_of_field) {
  const Ast& ast = program.ast();
  const NodeId contract = ast.contract_of(declaration);
  const bool in_library = contract && ast[contract].keyword == syntax::Keyword::Library &&
                          ast.kind(declaration) == syntax::NodeKind::Function;
  const TypeId type = program[declaration].detail;
  Encoder encoder(program, in_library, type_of_field);
  if (!type || !encoder.list(program.types().components(program.types()[type].key), 0))
    return std::nullopt;
  return std::string(ast.short_name(declaration)) + encoder.out;
}

std::optional<std::string> abi_signature(const Program& program, NodeId declaration) {
  return abi_signature(program, declaration, [&](NodeId field) { return program.type_id(field); });
}

std::string selector_of(const std::string& signature) {
  return fmt::format("{:0>8}", Number::from_bytes(keccak256(signature).substr(0, 4)).hex());
}

}  // namespace solassay::sema
