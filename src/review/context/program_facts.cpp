#include "review/context/program_facts.h"

#include "base/parallel.h"
#include "solidity/syntax/lexer.h"
#include "solidity/syntax/rewritten.h"

namespace solassay::review::context {

ProgramFacts::ProgramFacts(const sema::Program& program)
    : module_(program), files_(program.ast().files().size()) {
  const analysis::Protocol protocol(module_);
  parallel_for(files_.size(), [&](std::size_t i) {
    const FileId id = FileId::at(i);
    if (!ast().files()[id].requested) return;
    File& file = files_[id];
    file.roots = roots_in(module_, protocol.function_values, id);
    std::map<NodeId, std::vector<NodeId>> functions;
    for (const Root& root : file.roots) {
      std::vector<NodeId>& traced = functions[root.contract];
      if (ast().kind(root.declaration) == syntax::NodeKind::Function)
        traced.push_back(root.declaration);
    }
    for (const auto& [contract, traced] : functions)
      file.summary[contract] = summaries_in(protocol, contract, traced);
  });
}

Features ProgramFacts::features(FileId file) const {
  Features all;
  for (const Root& root : roots(file)) all |= root.features;
  return all;
}

syntax::Ast without_comments(const syntax::Ast& ast) {
  return syntax::rewritten(ast, syntax::without_comments);
}

}  // namespace solassay::review::context
