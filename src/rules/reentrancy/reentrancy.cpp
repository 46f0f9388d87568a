#include "analysis/interfaces/implementers.h"
#include "analysis/protocol/authority.h"

#include "rules/findings.h"

namespace solassay::rules::reentrancy {
namespace {

// Whose code can run during a call.
enum class Callee : std::uint8_t { Trusted, TokenPull, Hook, Stranger };

// Whether the code of a function, or of a contract's creation, where the project has it, calls an
// address that it is given.
bool has_hook(Contract& c, NodeId function, NodeId contract = {}) {
  if (c.ast.kind(function) != NodeKind::Contract &&
      (c.ast.kind(function) != NodeKind::Function || !c.ast.callable(function).body))
    return false;
  const auto edges = call_graph(c.setting.module, c.setting.function_values,
                                contract ? contract : c.ast.contract_of(function), {function});
  return any(edges, [&](const CallEdge& edge) {
    const ExternalKind kind = edge.inst->external;
    return edge.inst->op == Op::External && !edge.inst->is_static &&
           (kind == ExternalKind::Function || kind == ExternalKind::Call);
  });
}

// Whether the token is the project's own, and tells nobody of a transfer.
bool is_quiet_token(Contract& c, const Effect& call, Message::Kind kind) {
  const NodeId declared = call.inst->declaration;
  const std::string_view by_kind = kind == Message::Kind::Transfer ? "transfer" : "transferFrom";
  const std::vector<Implementation> known = implementations(
      c.program, c.node, c.type(c.unconverted(call.subject)),
      call.inst->external == ExternalKind::Function ? c.ast.name(declared) : by_kind);
  if (known.empty()) return c.ast.callable(declared).body && !has_hook(c, declared);
  return !any(known,
              [&](const Implementation& one) { return has_hook(c, one.function, one.contract); });
}

Callee callee_of(Contract& c, const Entry& entry, const Effect& call) {
  auto& authority = c.get<Authority>();
  const TermId target = call.subject;
  const Message message = message_of(c.terms(), call);
  const bool names_stranger = any(
      message.arguments, [&](TermId given) { return c.is_address(given) && c.is_chosen(given); });
  if (call.inst->external == ExternalKind::Create)
    return names_stranger && has_hook(c, call.inst->declaration) ? Callee::Hook : Callee::Trusted;
  // Before 0.5 nothing holds a callee to its `view`, so only a trusted one keeps to it.
  if (!call.can_reenter || !target || (only_reads(c.ast, call) && !c.is_caller(target)) ||
      delegates(*call.inst) || c[target].is(Builtin::This) || authority.is_vouched_for(target))
    return Callee::Trusted;
  if (c.is_chosen(target) && (c.is_caller(target) || message.kind == Message::Kind::Empty ||
                              !authority.is_vetted(entry, call.guards, target)))
    return Callee::Stranger;
  if (message.kind == Message::Kind::Raw) return Callee::Hook;
  if (message.kind == Message::Kind::Empty)
    return call.value && c.number(target) == nullptr ? Callee::Hook : Callee::Trusted;
  for (const Payment& payment : entry.payments) {
    if (payment.call != &call || !payment.token) continue;
    if (is_quiet_token(c, call, message.kind)) return Callee::Trusted;
    if (c.is_chosen(payment.to)) return Callee::Hook;
    if (c.is_chosen(payment.from)) return Callee::TokenPull;
  }
  return names_stranger && has_hook(c, call.inst->declaration) ? Callee::Hook : Callee::Trusted;
}

// A call that can re-enter, and what its entry point does around it.
class Window {
 public:
  Window(Contract& contract, const Entry& entry, const Effect& call)
      : c_(contract), entry_(entry), call_(call) {
    c_.facts().steps().take(entry.trace->effects.size() / 4);
    const auto after = effects_after(*entry.trace, entry.id_of(call));
    for (const Effect* write : entry.writes) {
      if (write < &call) before_.push_back(write);
      if (write > &call && after[entry.id_of(*write)] && !c_.is_release({&entry, write}))
        after_.push_back(write);
    }
  }

  // The first write that comes too late for a value that the call, or the write itself, rests on,
  // with an entry point that can use that value meanwhile.
  std::pair<const Effect*, const Entry*> exploit(Callee callee) {
    for (const Effect* write : after_) {
      if (const Entry* back = callee == Callee::Stranger ? surplus_reader(*write) : nullptr)
        return {write, back};
      if (!is_lost_update(*write) && (callee == Callee::TokenPull || !was_read_before_call(*write)))
        continue;
      if (const Entry* back = reentry_point(*write)) return {write, back};
    }
    return {};
  }

 private:
  // It prefers the same entry point.
  const Entry* reentry_point(const Effect& write) {
    const Entry* found = nullptr;
    for (const Use& read : c_.reads_of(write.subject)) {
      const Entry& other = *read.entry;
      if ((found != nullptr && &other != &entry_) || !other.is_transaction || !other.acts() ||
          is_stopped(other, read.effect->guards, write))
        continue;
      if (&other == &entry_) return &other;
      if (!c_.get<Authority>().is_administrative(other, read.effect->guards)) found = &other;
    }
    return found;
  }

  [[nodiscard]] bool is_old(TermId load) const {
    return c_.is_stored(load) && c_[load].time() < c_[call_.result].time();
  }

  // Whether every path to the call has already written the place.
  bool is_settled(TermId place) {
    const auto [found, is_new] = settled_.try_emplace(place);
    if (!is_new) return found->second;
    std::vector<const Effect*> writes;
    std::ranges::copy_if(before_, std::back_inserter(writes), [&](const Effect* write) {
      return alias(c_.terms(), write->subject, place) == Alias::Must;
    });
    // A place that a loop picks is written in the pass that picks it.
    const bool is_in_pass = !writes.empty() && c_.has(place, Part::Pass);
    return found->second = is_in_pass || c_.always_follows(entry_, call_, writes);
  }

  bool is_stale(TermId load, const Effect& write) {
    return is_old(load) && c_.overlap(c_[load].place(), write.subject) &&
           alias(c_.terms(), c_[load].place(), write.subject) != Alias::No &&
           !is_settled(c_[load].place());
  }

  [[nodiscard]] bool is_payment() const {
    return any(entry_.payments, [&](const Payment& payment) { return payment.call == &call_; });
  }

  // An entry point that takes tokens which have come in, and are not yet counted, for a surplus.
  const Entry* surplus_reader(const Effect& write) {
    const auto has_come_in = [&](const Payment& payment) {
      return payment.call < &call_ && payment.from && c_[payment.to].is(Builtin::This) &&
             c_.mentions(write.value, payment.amount);
    };
    if (!c_.adds(write) || !any(entry_.payments, has_come_in)) return nullptr;
    for (const Use& read : c_.reads_of(write.subject)) {
      const auto is_surplus = [&](const Effect* sum) {
        return sum->inst->token == TokenKind::Minus && c_.is_own_balance(sum->subject) &&
               sum->value == read.effect->result;
      };
      if (read.entry->is_transaction && any(read.entry->sums, is_surplus) &&
          c_.get<Authority>().opening(read) && !is_stopped(*read.entry, read.effect->guards, write))
        return read.entry;
    }
    return nullptr;
  }

  bool is_lost_update(const Effect& write) {
    std::vector<TermId> loads = c_.values_in(write.value);
    std::erase_if(loads, [&](TermId part) {
      return !c_.is_stored(part) || c_[part].place() != write.subject;
    });
    return !loads.empty() && all(loads, [&](TermId load) { return is_stale(load, write); }) &&
           !is_checked_again(write);
  }

  // A second look at a flag or a state is a check. One at an amount only stops it going below zero.
  bool is_checked_again(const Effect& write, bool with_amounts = false) {
    return any(c_.conditions_before(entry_, write.guards), [&](TermId condition) {
      return any(c_.atoms(condition), [&](TermId atom) {
        return (with_amounts || !c_.is_order(atom)) && any(c_.values_in(atom), [&](TermId part) {
                 return c_.is_stored(part) && !is_old(part) && c_[part].place() == write.subject;
               });
      });
    });
  }

  bool was_read_before_call(const Effect& write) {
    const auto uses = [&](TermId whole) {
      return any(c_.values_in(whole), [&](TermId part) { return is_stale(part, write); });
    };
    const auto is_sized_by_it = [&](const Payment& payment) {
      return !payment.from && uses(payment.amount);
    };
    if (any(entry_.payments, is_sized_by_it)) return !is_checked_again(write);
    // Once the caller's own credit is spent, a total that is only checked gives nothing more.
    const auto spends = [&](const Effect* earlier) {
      return !c_.is_fixed(earlier->subject) &&
             (c_.subtracts(*earlier) || c_.number(earlier->value) != nullptr);
    };
    if (c_.is_fixed(write.subject) && c_.subtracts(write) && any(before_, spends)) return false;
    return (any(c_.conditions_before(entry_, call_.guards), uses) ||
            (call_.arguments && uses(call_.arguments) &&
             (is_payment() || !is_checked_again(write, true)))) &&
           !is_checked_again(write);
  }

  // A lock may be kept in one place or another, by a setting that never changes.
  bool share_split_lock(const Entry& other) {
    std::vector<const Effect*> takes;
    for (const Lock& lock : c_.facts().entries()[entry_.index].locks) {
      const Effect* take = &entry_.trace->effects[lock.write];
      const auto releases = [&](const Effect* write) {
        return write > take && write->subject == lock.place;
      };
      if (lock.is_released && take < &call_ && !any(before_, releases) &&
          is_lock(c_, other, lock.place))
        takes.push_back(take);
    }
    return takes.size() > 1 && always_follows(*entry_.trace, call_, takes);
  }

  bool is_stopped(const Entry& other, GuardId at, const Effect& late) {
    const auto locks = [&](const Lock& lock) {
      return is_held(c_.terms(), *entry_.trace, lock, entry_.id_of(call_)) &&
             c_.facts().is_stopped(other.index, lock);
    };
    // A flag in the same record, or a lock for each account.
    const auto flags = [&](const Effect* write) {
      const std::vector<TermId> keys = c_.keys(write->subject);
      const auto tests_it = [&](TermId atom) {
        return any(c_.places_in(atom),
                   [&](TermId place) { return c_.overlap(place, write->subject); });
      };
      return (c_.number(write->value) != nullptr || c_.is_made_of(write->value, Part::Clock)) &&
             any(c_.keys(late.subject), [&](TermId key) { return among(keys, key); }) &&
             any(c_.checks(entry_, call_.guards), tests_it) && any(c_.checks(other, at), tests_it);
    };
    return any(c_.facts().entries()[entry_.index].locks, locks) || any(before_, flags) ||
           share_split_lock(other);
  }

  Contract& c_;
  const Entry& entry_;
  const Effect& call_;
  std::vector<const Effect*> before_;
  std::vector<const Effect*> after_;
  std::unordered_map<TermId, bool> settled_;
};

void check(Contract& c, Findings& out) {
  for (const Entry& entry : c.entries()) {
    if (!entry.is_transaction || entry.writes.empty()) continue;
    for (const Effect* call : entry.calls) {
      if (entry.writes.back() < call) continue;
      const Callee callee = callee_of(c, entry, *call);
      const bool is_administrative = c.get<Authority>().is_administrative(entry, call->guards);
      if (callee == Callee::Trusted ||
          (is_administrative && callee != Callee::Stranger && !call->value))
        continue;
      Window window(c, entry, *call);
      const auto [write, back] = window.exploit(callee);
      if (write == nullptr) continue;
      const bool sends_ether = any(
          entry.calls, [&, late = write](const Effect* one) { return one < late && one->value; });
      out.at(entry, *call,
             fmt::format("the callee can re-enter {} before {} is updated",
                         out.code(back->function), c.text(write->subject)))
          .in_form(sends_ether ? "ether" : "no-ether")
          .note(write->inst->node, "updated here, after the call")
          .note(back->function, "no lock stops this function")
          .lower_to(Severity::Medium, callee != Callee::Stranger || is_administrative)
          .unsure(is_administrative);
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "reentrancy",
    .defect = "1A",
    .severity = Severity::High,
    .confidence = Confidence::Medium,
    .title = "A callee can call back while state is out of date",
    .why =
        "The function decides on stored values, hands control to another contract, and only then "
        "updates them. The callee can come back, through this function or another that no lock "
        "stops, and use the old values again.",
    .fix = "Update the state before the call, or put one lock on every function that uses it.",
    .bad = R"sol(
mapping(address => uint) credit;
function take() external {
    (bool ok,) = msg.sender.call{value: credit[msg.sender]}("");
    require(ok);
    credit[msg.sender] = 0;
})sol",
    .good = R"sol(
mapping(address => uint) credit;
function take() external {
    uint owed = credit[msg.sender];
    credit[msg.sender] = 0;
    (bool ok,) = msg.sender.call{value: owed}("");
    require(ok);
})sol",
    .on_contract = check,
};

}  // namespace solassay::rules::reentrancy
