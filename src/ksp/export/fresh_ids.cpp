#include "ksp/export/fresh_ids.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

namespace periapse::ksp {
namespace {

using Renumbering = std::map<std::string, std::string, std::less<>>;

constexpr std::array<std::string_view, 4> id_keys = {"pid", "uid", "mid", "persistentId"};
constexpr std::array<std::string_view, 7> part_reference_keys = {
    "uid", "persistentId", "ref", "dockUId", "rootUId", "occupantID", "symPersistentId"};

void renumber(Draft& node, const Renumbering& numbers) {
  for (Draft& entry : node.entries()) {
    renumber(entry, numbers);
    const auto found = numbers.find(entry.value());
    if (found != numbers.end() && std::ranges::count(part_reference_keys, entry.name()) > 0)
      entry.set_value(found->second);
  }
}

}  // namespace

FreshIds::FreshIds(const Draft& game) { take_in(game); }

void FreshIds::take_in(const Draft& node) {
  for (const Draft& entry : node.entries()) {
    take_in(entry);
    if (std::ranges::count(id_keys, entry.name()) == 0) continue;
    used_.emplace(entry.value());
    for (const char c : entry.value()) state_ = state_ * 31 + static_cast<unsigned char>(c);
  }
}

/// SplitMix64.
std::uint64_t FreshIds::next() {
  std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
  bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31U);
}

std::string FreshIds::number() {
  while (true) {
    std::string id = std::to_string(next() >> 32U);
    if (id != "0" && used_.insert(id).second) return id;
  }
}

void FreshIds::identify(Draft& vessel) {
  const std::uint64_t first_half = next();
  vessel.set({"pid", fmt::format("{:016x}{:016x}", first_half, next())});
  vessel.update({{"persistentId", number()}});
}

void FreshIds::renumber_parts(Draft& vessel) {
  const std::string mission = number();
  Renumbering numbers;
  for (Draft* part : vessel.children("PART")) {
    part->set({"mid", mission});
    for (const std::string_view key : {"uid", "persistentId"}) {
      const std::string_view old = part->text(key);
      if (!old.empty() && old != "0") numbers.emplace(old, number());
    }
  }
  renumber(vessel, numbers);
}

}  // namespace periapse::ksp
