#pragma once

#include <string>
#include <vector>

#include "inspect/inspect.h"

namespace solassay::inspect {

// A function, or a contract for its creation code, as it runs in a contract.
struct Body {
  NodeId declaration;
  NodeId contract;
};

// A contract, or none for the free functions of a file, with the functions to show.
struct Subject {
  NodeId contract;
  std::vector<NodeId> functions;
};

// Each of these is an error if the request names what is not there.
std::vector<Body> select_bodies(const sema::Program& program, const Request& request);
std::vector<NodeId> select_nodes(const sema::Program& program, const Request& request);
// Without a name, the contracts that an audit analyses.
std::vector<Subject> select_subjects(const sema::Program& program, const Request& request);

// Such as `Vault.take(uint256)`, with the types as they are declared.
std::string title_of(const sema::Program& program, NodeId declaration);

}  // namespace solassay::inspect
