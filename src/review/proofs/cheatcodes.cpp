#include "review/proofs/cheatcodes.h"

#include "base/embedded.h"
#include "solidity/sema/abi.h"

namespace solassay::review::proofs {

const std::map<std::string, std::string>& allowed_cheatcodes() {
  static const std::map<std::string, std::string> kAllowed = [] {
    const TextFile file = embedded("prove/Test.sol");
    const sema::Program program(syntax::Ast({{file.name, file.text, syntax::parse(file.text)}}));
    std::map<std::string, std::string> names;
    for (const NodeId contract : program.contracts()) {
      if (program.ast().name(contract) != "Vm") continue;
      for (const NodeId function : program.ast().members(contract)) {
        names.emplace(sema::selector_of(sema::abi_signature(program, function).value()),
                      program.ast().name(function));
      }
    }
    return names;
  }();
  return kAllowed;
}

}  // namespace solassay::review::proofs
