#include "overview/diagram.h"

#include <fmt/core.h>
#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "overview/sections.h"

namespace solassay::overview {
namespace {

// One that several contracts implement stands for them all.
Box box_of(const Overview& overview, const inspect::OutsideCall& call) {
  if (call.implementers.size() == 1) return {false, overview.name_of(call.implementers.front())};
  if (!call.interface.empty()) return {call.implementers.empty(), call.interface};
  return {true, call.function.empty() ? "any address" : "tokens"};
}

}  // namespace

std::vector<Arrow> arrows_of(const Overview& overview) {
  using Kind = inspect::Action::Kind;
  std::set<Arrow> arrows;
  for (const inspect::Surface& surface : overview.contracts) {
    if (!changes_state(surface)) continue;
    const Box own{false, overview.name_of(surface.contract)};
    for (const inspect::SurfaceEntry& entry : surface.entries) {
      for (const inspect::OutsideCall& call : entry.calls)
        arrows.insert({own, box_of(overview, call)});
      for (const inspect::Action& action : entry.actions) {
        if (action.kind == Kind::Takes) arrows.insert({{true, "payers"}, own, true});
        if (action.kind == Kind::Sends || action.kind == Kind::Destroys)
          arrows.insert({own, {true, "receivers"}, true});
      }
    }
  }
  return {arrows.begin(), arrows.end()};
}

std::string arrows_text(const std::vector<Arrow>& arrows) {
  std::map<std::pair<Box, bool>, std::vector<std::string>> targets;
  for (const Arrow& arrow : arrows) targets[{arrow.from, arrow.has_funds}].push_back(arrow.to.name);
  std::string out;
  for (const auto& [from, names] : targets)
    out +=
        fmt::format("  {} {} {}\n", from.first.name, from.second ? "=>" : "->", join(names, ", "));
  return out;
}

// Names are identifiers or our own words, so none can close its quotes.
std::string arrows_mermaid(const std::vector<Arrow>& arrows) {
  std::map<Box, std::size_t> numbers;
  const auto node = [&](const Box& box) {
    const auto [known, is_new] = numbers.try_emplace(box, numbers.size());
    const std::string label =
        box.is_outside ? "([\"" + box.name + "\"])" : "[\"" + box.name + "\"]";
    return fmt::format("n{}{}", known->second, is_new ? label : "");
  };
  std::string out = "```mermaid\nflowchart LR\n";
  for (const Arrow& arrow : arrows) {
    const std::string from = node(arrow.from);
    out += fmt::format("  {} {} {}\n", from, arrow.has_funds ? "==>" : "-->", node(arrow.to));
  }
  return out + "```\n";
}

// Three columns: the payers, the contracts, and what those call or pay.
Json arrows_drawing(const std::vector<Arrow>& arrows) {
  constexpr int kRow = 26;
  constexpr int kMiddle = 160;
  constexpr int kMiddleEnd = 440;
  constexpr int kRight = 680;
  if (arrows.empty()) return false;
  std::map<Box, int> middle;
  std::map<Box, int> right;
  for (const Arrow& arrow : arrows) {
    middle[arrow.from.is_outside ? arrow.to : arrow.from];
    if (!arrow.from.is_outside) right[arrow.to];
  }
  const int height = kRow * static_cast<int>(std::max(middle.size(), right.size()));
  Json boxes = Json::array();
  const auto add_box = [&](const Box& box, int x, int y, int width) {
    boxes.push_back({{"name", shorten(box.name, 36)},
                     {"x", std::to_string(x)},
                     {"y", std::to_string(y)},
                     {"width", std::to_string(width)},
                     {"is_outside", box.is_outside}});
  };
  for (const auto& [column, x] : {std::pair(&middle, kMiddle), std::pair(&right, kRight)}) {
    const int step = height / std::max(static_cast<int>(column->size()), 1);
    int y = step / 2;
    for (auto& [box, centre] : *column) {
      add_box(box, x, centre = y, kMiddleEnd - kMiddle);
      y += step;
    }
  }
  constexpr int kPayersEnd = 70;
  if (arrows.back().from.is_outside) add_box(arrows.back().from, 1, height / 2, kPayersEnd - 1);
  Json lines = Json::array();
  for (const Arrow& arrow : arrows) {
    const bool is_payment = arrow.from.is_outside;
    const auto [x0, y0] =
        is_payment ? std::pair(kPayersEnd, height / 2) : std::pair(kMiddleEnd, middle[arrow.from]);
    const auto [x1, y1] =
        is_payment ? std::pair(kMiddle, middle[arrow.to]) : std::pair(kRight, right[arrow.to]);
    lines.push_back(
        {{"path", fmt::format("M{0} {1}C{2} {1} {2} {4} {3} {4}", x0, y0, (x0 + x1) / 2, x1, y1)},
         {"has_funds", arrow.has_funds},
         {"from", arrow.from.name},
         {"to", arrow.to.name}});
  }
  return {
      {"height", std::to_string(height)}, {"boxes", std::move(boxes)}, {"lines", std::move(lines)}};
}

}  // namespace solassay::overview
