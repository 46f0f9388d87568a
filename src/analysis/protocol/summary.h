#pragma once

#include <bitset>
#include <map>
#include <set>
#include <vector>

#include "analysis/access/access.h"
#include "analysis/interfaces/implementers.h"
#include "analysis/interfaces/message.h"

namespace solassay::analysis {

class Contract;
struct Entry;

// Who decides a value, in terms that the callers of its function can apply.
struct Origin {
  // A function's stack has no room for more.
  std::bitset<32> parameters;
  bool is_sender = false;
  bool is_earlier = false;  // Any caller of an earlier transaction.
};

// A call that a function makes, and that can change state.
struct OnwardCall {
  NodeId node;
  Message::Kind kind = Message::Kind::Empty;
  const Standard* standard = nullptr;
  std::vector<Implementation> callees;  // Empty if its code is not known.
  Origin target;                        // Nobody, if the address must be on a list.
  std::vector<Origin> arguments;        // Nobody, for one that can hold no address.
  bool sends_ether = false;
  bool has_fixed_target = false;  // It is one contract for all callers.
};

// What a call of an entry point means for another contract that makes it.
struct FunctionSummary {
  // By parameter: which accounts it can be if the call succeeds, and if it also answers `true`.
  std::vector<Reach> admits;
  std::vector<Reach> approves;
  std::vector<OnwardCall> calls;
  // The parameters whose tokens it takes on the word of its privileged caller.
  std::bitset<32> payers;
  std::set<NodeId> answer_variables;  // The state that its answer is worked out from.
  std::set<NodeId> written_variables;
  std::vector<NodeId> spot_readings;  // The calls of pools that its answer rests on.
  std::vector<Implementation> answer_sources;
};

// A fallback function that runs the code of other contracts on its own storage.
struct Forwarding {
  NodeId proxy;
  std::vector<NodeId> implementations;
  Reach reach = Reach::Anyone;
};

struct ContractSummary {
  std::map<NodeId, FunctionSummary> functions;
  std::vector<Forwarding> forwardings;
  // The variables that it sets, if it also runs other code on its storage.
  std::set<NodeId> lent_variables;
};

ContractSummary summarise(Contract& c);

OnwardCall describe_call(Contract& c, const Entry& entry, const Effect& call);

// The project's code that the call runs, unless a stranger picks its target. Empty if not known.
std::vector<Implementation> callees_of(Contract& c, const Effect& call);

// The contracts whose code a `delegatecall` to the address may run: by its type, by what is stored
// in its variable, or because they inherit that variable too.
std::vector<NodeId> implementations_at(Contract& c, TermId address);

}  // namespace solassay::analysis
