#include "inspect/surface.h"

#include <fmt/core.h>
#include <map>

#include "analysis/protocol/upgrades.h"
#include "analysis/symbolic/term_text.h"
#include "base/parallel.h"
#include "inspect/check_shape.h"
#include "inspect/selection.h"
#include "solidity/sema/deployment.h"
#include "solidity/syntax/lexer.h"

namespace solassay::inspect {
namespace {

void add_once(std::vector<std::string>& all, std::string one) {
  if (!analysis::among(all, one)) all.push_back(std::move(one));
}

// A call that is written as bytes has its selector for a name.
std::string function_name(std::string_view name) {
  if (std::ranges::all_of(name, syntax::continues_word)) return std::string(name);
  return fmt::format("0x{:08x}",
                     analysis::Number::from_bytes(name.substr(0, 4)).small().value_or(0));
}

class SurfaceReader {
 public:
  SurfaceReader(const analysis::Protocol& protocol, NodeId contract)
      : c_(protocol, contract), code_places_(analysis::code_places(c_)) {}

  Surface run() {
    Surface surface{c_.node};
    std::vector<const Entry*> entries;
    for (const Entry& entry : c_.entries()) {
      if (entry.is_creation) continue;
      entries.push_back(&entry);
      surface.entries.push_back(read(entry));
      add_slots(entry, surface.slots);
      surface.can_be_destroyed = surface.can_be_destroyed || can_destroy(entry);
    }
    for (const NamedRole& role : roles_) {
      const analysis::Number* number = c_.number(c_[c_.terms().root(role.place)].slot_number());
      for (RawSlot& slot : surface.slots)
        slot.is_lasting =
            slot.is_lasting || (number != nullptr && slot.number == *number && is_word(role.place));
      if (std::ranges::count(surface.roles, role.name, &SurfaceRole::name) > 0) continue;
      SurfaceRole& shown = surface.roles.emplace_back(SurfaceRole{role.name, role.key});
      for (std::size_t i = 0; i < entries.size() && role.place; ++i) {
        for (const Effect* write : entries[i]->writes) {
          if (!changes(*write, role.place)) continue;
          if (!analysis::among(shown.changed_by, i)) shown.changed_by.push_back(i);
        }
      }
      shown.is_takeable = analysis::any(surface.entries, [&](const SurfaceEntry& entry) {
        return entry.callers.reach == analysis::Reach::Takeable &&
               analysis::any(entry.callers.roles,
                             [&](const auto& names) { return analysis::among(names, role.name); });
      });
    }
    return surface;
  }

 private:
  using Effect = analysis::Effect;
  using Entry = analysis::Entry;
  using TermId = analysis::TermId;

  [[nodiscard]] std::string plain(TermId id) const {
    constexpr std::size_t kMostBytes = 64;
    return shorten(name_of(c_, id), kMostBytes);
  }

  [[nodiscard]] std::string account(TermId id) const {
    if (c_[c_.unconverted(id)].is(sema::Builtin::Sender)) return "the caller";
    const analysis::Number* fixed = c_.number(c_.unconverted(id));
    if (fixed != nullptr && fixed->fits(64, false)) return "`address(" + fixed->text() + ")`";
    return c_[c_.unconverted(id)].is(sema::Builtin::This) ? "itself" : quoted_code(plain(id));
  }

  // A write under another constant key is that of another role.
  [[nodiscard]] bool changes(const Effect& write, TermId place) const {
    const auto differ = [&](TermId a, TermId b) {
      return a != b && c_.number(a) != nullptr && c_.number(b) != nullptr;
    };
    const analysis::TermList written = c_.keys(write.subject);
    const analysis::TermList wanted = c_.keys(place);
    return c_.overlap(write.subject, place) &&
           (written.empty() || wanted.empty() || !differ(written.front(), wanted.front()));
  }

  // The fields of a larger struct are compared one by one.
  [[nodiscard]] bool is_word(TermId place) const {
    const analysis::Term& field = c_[place];
    return field.is(analysis::TermKind::Slot) ||
           (field.is(analysis::TermKind::Field) && c_[field.base()].is(analysis::TermKind::Slot) &&
            c_.ast.children(c_.ast.parent(field.declaration)).size() == 1);
  }

  void add_slots(const Entry& entry, std::vector<RawSlot>& slots) {
    for (const Effect& effect : entry.trace->effects) {
      const TermId place = effect.subject;
      const TermId root = c_.terms().root(place);
      const analysis::Number* number = c_.number(c_[root].slot_number());
      const bool is_write = effect.kind == analysis::EffectKind::Write;
      if (number == nullptr || c_[root].is_transient() ||
          (!is_write && effect.kind != analysis::EffectKind::Read))
        continue;
      auto slot = std::ranges::find(slots, *number, &RawSlot::number);
      if (slot == slots.end()) slot = slots.insert(slot, {*number, plain(place)});
      slot->is_lasting =
          slot->is_lasting ||
          (is_write && is_word(place) && !c_.reads_of(place).empty() &&
           !analysis::is_lock(c_, entry, place) && !c_.is_temporary({&entry, &effect}) &&
           !analysis::sets_implementation(c_, effect));
    }
  }

  bool can_destroy(const Entry& entry) {
    const auto runs_chosen_code = [&](const Effect* call) {
      return analysis::delegates(*call->inst) && c_.from(call->subject, analysis::Source::Input);
    };
    return (!entry.destructions.empty() || analysis::any(entry.calls, runs_chosen_code)) &&
           analysis::endangers_own_code(c_.terms(), *entry.trace);
  }

  SurfaceEntry read(const Entry& entry) {
    const std::string title = title_of(c_.program, entry.function);
    SurfaceEntry out{.function = entry.function,
                     .name = std::string(c_.ast.short_name(entry.function)),
                     .signature = title.substr(title.find('.') + 1),
                     .only_reads = !analysis::changes_state(c_, entry) && !entry.is_payable &&
                                   !entry.has_unknown && entry.events.empty(),
                     .can_succeed = entry.trace->can_succeed,
                     .is_used_up = analysis::is_used_up(c_, entry),
                     .callers = callers_at(c_, entry, {}, roles_)};
    CheckShapes shapes(c_.terms());
    for (const analysis::Guard* check : entry.checks) {
      // Of `a || b`, only `b` is a check by itself.
      const auto has_it = [&](TermId whole) {
        return analysis::among(analysis::operands_of(c_.terms(), whole, analysis::TermKind::Or),
                               check->condition);
      };
      const analysis::TermList& certain = c_.conditions(entry, {});
      const auto whole = std::ranges::find_if(certain, has_it);
      const TermId condition = whole == certain.end() ? check->condition : *whole;
      const std::size_t shape = shapes.of(condition);
      if (std::ranges::count(out.checks, shape, &Check::shape) == 0)
        out.checks.push_back({analysis::term_text(c_.terms(), condition), shape});
    }
    for (const analysis::Lock& lock : c_.facts().entries()[entry.index].locks) {
      if (lock.is_released) add_once(out.locks, plain(lock.place));
      if (lock.is_released || out.callers.reach != analysis::Reach::Once) continue;
      out.is_initialiser = true;
      add_once(out.set_up_marks, plain(lock.value));
    }
    // An initialiser's own flag is no lock to speak of.
    if (out.is_initialiser) out.locks.clear();
    for (const Effect* write : entry.writes) {
      if (!out.in_part && out.callers.is_open() &&
          analysis::reach_of(c_, {&entry, write}) == analysis::Reach::Privileged)
        out.in_part = callers_at(c_, entry, write->guards, roles_);
      const auto holds_code = [&](TermId place) { return c_.overlap(place, write->subject); };
      if (analysis::sets_implementation(c_, *write) || analysis::any(code_places_, holds_code))
        act(entry, *write, Action::Kind::Upgrades, "replaces the implementation", out);
      if (c_.is_fixed(write->subject) && c_.is_argument(write->value))
        add_once(out.settings, plain(write->subject));
    }
    add_funds(entry, out);
    for (const Effect* call : entry.calls) add_call(entry, *call, out);
    return out;
  }

  void act(const Entry& entry, const Effect& effect, Action::Kind kind, std::string text,
           SurfaceEntry& out) {
    const analysis::Reach reach = c_.facts().access().of(entry.index, effect.guards).reach;
    const auto same = std::ranges::find(out.actions, text, &Action::text);
    if (same != out.actions.end() && same->by.reach <= reach) return;
    const bool is_narrower = reach > out.callers.reach && reach >= analysis::Reach::Once;
    Action action{kind, std::move(text),
                  is_narrower ? callers_at(c_, entry, effect.guards, roles_) : out.callers};
    if (same == out.actions.end()) {
      out.actions.push_back(std::move(action));
    } else {
      *same = std::move(action);
    }
  }

  void add_funds(const Entry& entry, SurfaceEntry& out) {
    if (entry.is_payable && entry.trace->can_succeed)
      out.actions.push_back({Action::Kind::Takes, "takes ether", out.callers});
    for (const analysis::Payment& payment : entry.payments) {
      if (payment.amount == analysis::Terms::kFalse) continue;
      const std::string asset = payment.token ? quoted_code(plain(payment.token)) : "ether";
      const std::string to = payment.to ? account(payment.to) : "a new contract";
      if (!payment.from) {
        act(entry, *payment.call, Action::Kind::Sends, fmt::format("sends {} to {}", asset, to),
            out);
      } else {
        act(entry, *payment.call, Action::Kind::Takes,
            fmt::format("pulls {} from {}{}", asset, account(payment.from),
                        to == "itself" ? "" : " to " + to),
            out);
      }
    }
    for (const Effect* event : entry.events) {
      // The event of ERC-20 and ERC-721.
      const analysis::TermList told = c_.terms().items(event->arguments);
      if (!event->inst->declaration || c_.ast.name(event->inst->declaration) != "Transfer" ||
          told.size() != 3)
        continue;
      std::string text = "moves its own token from " + account(told[0]);
      if (told[1] == analysis::Terms::kFalse) text = "burns its own token from " + account(told[0]);
      if (told[0] == analysis::Terms::kFalse) text = "mints its own token to " + account(told[1]);
      act(entry, *event, Action::Kind::MovesToken, std::move(text), out);
    }
    for (const Effect* end : entry.destructions)
      act(entry, *end, Action::Kind::Destroys,
          "self-destructs, and sends its ether to " + account(end->subject), out);
  }

  void add_call(const Entry& entry, const Effect& call, SurfaceEntry& out) {
    const bool creates = call.inst->external == ir::ExternalKind::Create;
    const TermId target = c_.unconverted(call.subject);
    if (creates || c_[target].is(sema::Builtin::This) ||
        (c_.number(target) != nullptr && c_.number(target)->fits(16, false)))
      return;
    const analysis::Message message = analysis::message_of(c_.terms(), call);
    if (analysis::delegates(*call.inst))
      act(entry, call, Action::Kind::Delegates, "delegates to " + account(target), out);
    if (analysis::upgrades_callee(message))
      act(entry, call, Action::Kind::UpgradesOther, "upgrades through " + account(target), out);
    if (message.kind == analysis::Message::Kind::Empty) return;
    const NodeId home = message.function ? c_.ast.contract_of(message.function) : NodeId{};
    // The type at the call says more than the base that declares the function.
    const NodeId callee = c_.ast.kind(call.inst->node) == syntax::NodeKind::Call
                              ? c_.ast.child(call.inst->node)
                              : NodeId{};
    const sema::Type& written = c_.program.type(
        c_.ast.kind(callee) == syntax::NodeKind::Member ? c_.ast.child(callee) : NodeId{});
    const NodeId type = written.is(sema::TypeKind::Contract) ? written.declaration : home;
    OutsideCall made{plain(target),
                     type ? std::string(c_.ast.name(type)) : "",
                     function_name(message.name),
                     {},
                     c_.facts().access().is_trusted(target) ||
                         analysis::reach_of(c_, {&entry, &call}) >= analysis::Reach::Once};
    const auto is_same = [&](const OutsideCall& one) {
      return one.target == made.target && one.function == made.function &&
             one.is_trusted == made.is_trusted;
    };
    if (analysis::any(out.calls, is_same)) return;
    if (type) made.implementers = c_.protocol.implementers.of_declaration(type, c_.node);
    out.calls.push_back(std::move(made));
  }

  analysis::Contract c_;
  analysis::TermList code_places_;
  std::vector<NamedRole> roles_;
};

}  // namespace

std::string SurfaceEntry::who() const {
  if (!can_succeed) return "nobody, since it always reverts";
  return callers.text() + (in_part ? "; in part only " + in_part->text() : "");
}

std::string SurfaceEntry::what() const {
  std::vector<std::string> parts;
  parts.reserve(actions.size());
  for (const Action& action : actions)
    parts.push_back(action.by == callers
                        ? action.text
                        : fmt::format("{} (only {})", action.text, action.by.text()));
  return join(parts, "; ");
}

std::optional<Surface> surface_of(const analysis::Protocol& protocol, NodeId contract) {
  try {
    return SurfaceReader(protocol, contract).run();
  } catch (const sema::Steps::Exhausted&) {
    return std::nullopt;
  }
}

std::vector<Surface> surfaces_of(const analysis::Protocol& protocol,
                                 const std::vector<NodeId>& contracts,
                                 std::vector<syntax::Diagnostic>& errors) {
  const syntax::Ast& ast = protocol.module.program().ast();
  std::vector<std::optional<Surface>> found(contracts.size());
  parallel_for(found.size(), [&](std::size_t i) { found[i] = surface_of(protocol, contracts[i]); });
  std::vector<Surface> surfaces;
  for (std::size_t i = 0; i < found.size(); ++i) {
    if (std::optional<Surface>& surface = found[i]) {
      surfaces.push_back(std::move(*surface));
    } else {
      errors.push_back(
          {ast[contracts[i]].name, syntax::Problem::Limit,
           fmt::format("`{}` is past the limit on work for one contract", ast.name(contracts[i])),
           "split it into several contracts"});
    }
  }
  return surfaces;
}

std::vector<NodeId> contracts_with_surface(const sema::Program& program) {
  std::vector<NodeId> contracts = sema::contracts_to_analyse(program);
  std::erase_if(contracts,
                [&](NodeId id) { return program.ast()[id].keyword != syntax::Keyword::Contract; });
  return contracts;
}

}  // namespace solassay::inspect
