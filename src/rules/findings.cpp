#include "rules/findings.h"

#include <algorithm>

#include "solidity/ir/text.h"
#include "solidity/syntax/lexer.h"

namespace solassay::rules {
namespace {

// A declaration or a statement with a body stands for its header.
Span span_of(const Ast& ast, NodeId id) {
  Span span = ast[id].span;
  const NodeKind kind = ast.kind(id);
  if (kind == NodeKind::Contract || kind == NodeKind::Struct) return {span.begin, ast[id].name.end};
  if (kind == NodeKind::Assembly) return {span.begin, span.begin + 8};
  if (kind >= NodeKind::If && kind <= NodeKind::For)
    return {span.begin,
            span.begin + static_cast<std::uint32_t>(
                             syntax::lex_code(ast.text(id).substr(0, 8), 1).front().length)};
  const NodeId body =
      kind == NodeKind::Function || kind == NodeKind::Modifier ? ast.callable(id).body : NodeId{};
  if (body)
    span.end = span.begin + static_cast<std::uint32_t>(
                                trim(ast.text({span.begin, ast[body].span.begin})).size());
  return span;
}

}  // namespace

FindingBuilder& FindingBuilder::note(NodeId at, std::string text) {
  finding_.notes.push_back({span_of(ast_, at), std::move(text)});
  return *this;
}

FindingBuilder& FindingBuilder::append(std::string_view text) {
  finding_.message += text;
  return *this;
}

FindingBuilder& FindingBuilder::in_form(std::string_view form) {
  finding_.form = form;
  return *this;
}

FindingBuilder& FindingBuilder::caused_by(NodeId cause) {
  finding_.cause = cause;
  return *this;
}

FindingBuilder& FindingBuilder::lower_to(Severity lower, bool when) {
  if (when && lower > finding_.severity) finding_.severity = lower;
  return *this;
}

FindingBuilder& FindingBuilder::unsure(bool when) {
  if (when) finding_.confidence = Confidence::Low;
  return *this;
}

bool Findings::is_own(NodeId node) const {
  return ast_.files()[ast_.file_of(node)].is_reportable();
}

std::string Findings::code(NodeId node) const {
  if (!node) return "`?`";
  const NodeKind kind = ast_.kind(node);
  const bool is_declaration = (kind >= NodeKind::Struct && kind <= NodeKind::Variable) ||
                              kind == NodeKind::Contract || kind == NodeKind::YulFunction;
  return "`" +
         (is_declaration ? std::string(ast_.short_name(node)) : ir::excerpt(ast_.text(node), 60)) +
         "`";
}

FindingBuilder& Findings::at(NodeId node, std::string message) {
  found_.push_back({.rule = rule_,
                    .severity = rule_->severity,
                    .confidence = rule_->confidence,
                    .node = node,
                    .span = span_of(ast_, node),
                    .message = std::move(message)});
  return last_.emplace(ast_, found_.back());
}

FindingBuilder& Findings::at(const Entry& entry, FrameId frame, NodeId node, std::string message) {
  NodeId own;
  std::vector<Remark> path;
  const auto step = [&](NodeId at, std::string text) {
    if (!own && is_own(at)) own = at;
    path.push_back({span_of(ast_, at), std::move(text)});
  };
  step(node, code(node));
  for (; entry.trace->frames[frame].call != nullptr; frame = entry.trace->frames[frame].caller) {
    const Frame& inner = entry.trace->frames[frame];
    step(inner.call->node, "calls " + code(inner.function));
  }
  path.push_back({span_of(ast_, entry.function),
                  (entry.is_creation ? "the creation of " : "a call of ") + code(entry.function)});
  std::ranges::reverse(path);
  // An inherited function can be at fault through a hook that the project overrides.
  for (const Frame& other : entry.trace->frames) {
    if (!own && is_own(other.function)) own = other.function;
  }
  FindingBuilder& builder = at(own ? own : node, std::move(message));
  found_.back().path = std::move(path);
  return builder;
}

FindingBuilder& Findings::at(const Entry& entry, const Effect& effect, std::string message) {
  FindingBuilder& builder = at(entry, effect.frame, effect.inst->node, std::move(message));
  if (effect.kind == EffectKind::Call) found_.back().entry = entry.function;
  return builder;
}

FindingBuilder& Findings::at_caller(const Entry& entry, FrameId frame, NodeId node,
                                    std::string message) {
  const auto is_in_library = [&](NodeId id) {
    return !ast_.contract_of(id) || ast_[ast_.contract_of(id)].keyword == Keyword::Library;
  };
  for (; is_in_library(node) && entry.trace->frames[frame].call != nullptr;
       frame = entry.trace->frames[frame].caller)
    node = entry.trace->frames[frame].call->node;
  return at(entry, frame, node, std::move(message));
}

FindingBuilder& Findings::at_header(const Entry& entry, const Effect& effect, std::string message) {
  FindingBuilder& builder = at(entry, effect.frame, effect.inst->node, std::move(message));
  if (is_own(entry.function)) {
    found_.back().node = entry.function;
    found_.back().span = span_of(ast_, entry.function);
  }
  return builder;
}

}  // namespace solassay::rules
