#include "analysis/protocol/summary.h"

#include "analysis/protocol/authority.h"
#include "analysis/protocol/prices.h"
#include "analysis/protocol/value_flow.h"
#include "solidity/sema/deployment.h"

namespace solassay::analysis {
namespace {

Origin origin_of(Contract& c, const Entry& entry, TermId value) {
  Origin origin{.is_sender = c.from(value, Source::Sender),
                .is_earlier = c.from(value, Source::Earlier)};
  if (!c.from(value, Source::Input)) return origin;
  const TermList& parameters = entry.trace->parameters;
  for (std::size_t i = 0; i < std::min(parameters.size(), origin.parameters.size()); ++i)
    origin.parameters[i] = c.mentions(value, parameters[i]);
  // Assembly reads calldata by itself.
  if (origin.parameters.none()) origin.parameters.set();
  return origin;
}

// The contracts that the address can be, by what is stored in its variable or else by its type.
std::vector<NodeId> contracts_at(Contract& c, TermId address) {
  std::vector<NodeId> found;
  const auto tells = [&](const Use& write) {
    const std::vector<NodeId> more =
        c.protocol.implementers.of_type(c.type(c.unconverted(write.effect->value)), c.node);
    std::ranges::copy_if(more, std::back_inserter(found),
                         [&](NodeId id) { return !among(found, id); });
    return !more.empty();
  };
  std::vector<NodeId> declared = c.protocol.implementers.of_type(c.type(address), c.node);
  if (!declared.empty() || !c.is_stored(address)) return declared;
  return all(c.writes_to(c[address].place()), tells) ? found : std::vector<NodeId>();
}

// The interfaces through which the entry point that stores an address also runs its code.
void add_set_up_types(Contract& c, const Use& write, std::vector<NodeId>& found) {
  for (const Effect* call : write.entry->calls) {
    const NodeId function = delegates(*call->inst) && call->subject == write.effect->value
                                ? message_of(c.terms(), *call).function
                                : NodeId{};
    if (const NodeId home = function ? c.ast.contract_of(function) : NodeId{})
      std::ranges::copy(c.protocol.implementers.of_declaration(home, c.node),
                        std::back_inserter(found));
  }
}

void add_forwardings(Contract& c, TermId target, Reach reach, std::vector<Forwarding>& found) {
  c.facts().steps().take();
  const Term& term = c[target = c.unconverted(target)];
  if (!term.is(TermKind::Choice)) {
    found.push_back({c.node, implementations_at(c, target), reach});
    return;
  }
  const auto past = [&](TermId test) {
    return test ? std::max(reach, c.facts().access().past(test)) : reach;
  };
  const TermId test = term.condition();
  add_forwardings(c, term.if_true(), past(test), found);
  add_forwardings(c, term.if_false(), past(test ? c.terms().known_negation(test) : test), found);
}

// A record that the function changes, or an amount, is a credit that it spends, and no role.
TermList lasting_conditions(Contract& c, const Entry& entry) {
  TermList found = c.conditions(entry, {});
  erase_if(found, [&](TermId test) {
    return c.is_order(test) || any(c.places_in(test), [&](TermId place) {
             return any(entry.writes,
                        [&](const Effect* write) { return c.same_root(write->subject, place); });
           });
  });
  return found;
}

FunctionSummary summarise_entry(Contract& c, const Entry& entry) {
  FunctionSummary summary;
  for (const TermId parameter : entry.trace->parameters) {
    const auto past = [&](std::span<const TermId> tests) {
      return c.is_address(parameter) ? c.facts().past_if_caller(tests, parameter) : Reach::Anyone;
    };
    summary.admits.push_back(c.is_address(parameter) ? past(lasting_conditions(c, entry))
                                                     : Reach::Anyone);
    summary.approves.push_back(
        std::max(summary.admits.back(), past(std::array{entry.trace->result})));
  }
  for (const Effect* call : entry.calls) {
    if (call->can_reenter && !only_reads(c.ast, *call) && !delegates(*call->inst))
      summary.calls.push_back(describe_call(c, entry, *call));
  }
  for (const Payment& payment : entry.payments) {
    if (c[payment.from].is(TermKind::Parameter) &&
        c.get<Authority>().is_administrative(entry, payment.call->guards) &&
        !c.get<Authority>().wants_proof(entry, payment.call->guards, payment.from) &&
        !c.get<Authority>().acts_for(entry, payment.call->guards, payment.from))
      summary.payers |= origin_of(c, entry, payment.from).parameters;
  }
  for (const TermId place : c.places_in(entry.trace->result))
    summary.answer_variables.insert(c[c.terms().root(place)].declaration);
  for (const Effect* write : entry.writes)
    summary.written_variables.insert(c[c.terms().root(write->subject)].declaration);
  summary.answer_sources = answer_sources(c, entry);
  return summary;
}

}  // namespace

std::vector<NodeId> implementations_at(Contract& c, TermId address) {
  std::vector<NodeId> found = c.protocol.implementers.of_type(c.type(address), c.node);
  for (const TermId place : c.places_in(address)) {
    for (const Use& write : c.writes_to(place)) {
      std::ranges::copy(
          c.protocol.implementers.of_type(c.type(c.unconverted(write.effect->value)), c.node),
          std::back_inserter(found));
      add_set_up_types(c, write, found);
    }
    const NodeId variable = c[c.terms().root(place)].declaration;
    const NodeId home = variable ? c.ast.contract_of(variable) : NodeId{};
    if (!home || home == c.node) continue;
    std::ranges::copy_if(c.program.contracts(), std::back_inserter(found), [&](NodeId other) {
      return c.program.inheritance().derives(other, home) &&
             !c.program.inheritance().derives(c.node, other) &&
             !sema::has_fallback(c.program, other);
    });
  }
  return found;
}

std::vector<Implementation> callees_of(Contract& c, const Effect& call) {
  const NodeId declared = call.inst->declaration;
  if (call.inst->external == ExternalKind::Create)
    return declared ? std::vector<Implementation>{{declared, declared}}
                    : std::vector<Implementation>();
  const Message message = message_of(c.terms(), call);
  const Implementers& implementers = c.protocol.implementers;
  std::vector<Implementation> found = implementers.of_call(call.inst->node);
  if (!found.empty()) return found;
  const TermId target = c.unconverted(call.subject);
  return implementers.functions(
      c[target].is(Builtin::This) ? std::vector{c.node} : contracts_at(c, target), message.name,
      message.arguments.size());
}

OnwardCall describe_call(Contract& c, const Entry& entry, const Effect& call) {
  auto& authority = c.get<Authority>();
  const TermId target = call.subject;
  const Message message = message_of(c.terms(), call);
  OnwardCall onward{
      .node = call.inst->node,
      .kind = target ? message.kind : Message::Kind::Other,
      .standard = message.standard,
      .callees = callees_of(c, call),
      .sends_ether = call.value && c.number(target) == nullptr && !authority.is_vouched_for(target),
      .has_fixed_target = !c.has(target, Part::Input | Part::Caller | Part::Pass)};
  if (c.is_chosen(target) && !authority.is_vouched_for(target) &&
      (c.is_caller(target) || message.kind == Message::Kind::Empty ||
       !authority.is_vetted(entry, call.guards, target)))
    onward.target = origin_of(c, entry, target);
  for (const TermId given : message.arguments) {
    const bool has_address =
        c.is_address(given) || c.type(given).is_reference() || message.standard != nullptr;
    // The callee is found in a list under it, or a list has it. A listed receiver still has a hook.
    const bool is_listed =
        message.standard == nullptr && c.is_address(given) && !c.is_caller(given) &&
        c.is_chosen(given) &&
        ((c.is_stored(target) && !c.is_chosen(target) && among(c.keys(c[target].place()), given)) ||
         authority.is_vetted(entry, call.guards, given));
    onward.arguments.push_back(has_address && !is_listed ? origin_of(c, entry, given) : Origin{});
  }
  return onward;
}

ContractSummary summarise(Contract& c) {
  ContractSummary summary;
  bool lends_storage = false;
  for (const Entry& entry : c.entries()) {
    summary.functions[entry.function] = summarise_entry(c, entry);
    for (const Effect* call : entry.calls) {
      if (!delegates(*call->inst)) continue;
      lends_storage = true;
      if (c.ast[entry.function].keyword == Keyword::Fallback &&
          c.from(call->arguments, Source::Input))
        add_forwardings(c, call->subject, c.facts().access().of(entry.index, call->guards).reach,
                        summary.forwardings);
    }
  }
  for (const auto& [function, one] : summary.functions) {
    if (lends_storage)
      summary.lent_variables.insert(one.written_variables.begin(), one.written_variables.end());
  }
  for (const auto& [node, reading] : c.get<SpotPrices>().readings) {
    const ValueFlow flow(c, reading.results);
    for (const Entry& entry : c.entries()) {
      if (flow.reaches(entry.trace->result) &&
          (!reading.is_own ||
           any(reading.calls, [&](const Use& read) { return read.entry == &entry; })))
        summary.functions[entry.function].spot_readings.push_back(node);
    }
  }
  return summary;
}

}  // namespace solassay::analysis
