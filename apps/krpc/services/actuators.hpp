// What engines and RCS have in common.
#pragma once

#include "services/fittings.hpp"

namespace periapse::krpc {

/// One of several things in a part.
struct PartDetail {
  PartId part;
  std::uint32_t index = 0;
};

template <class Detail>
std::vector<Detail> details_of(const Part& part, std::size_t first, std::size_t count) {
  std::vector<Detail> details(count);
  for (Detail& detail : details) detail = {{part.id, static_cast<std::uint32_t>(first++)}};
  return details;
}

struct ThrusterView : PartView {
  using Key = PartDetail;
  ThrusterView(Call& call, PartDetail key) : PartView(call, key.part), detail(key.index) {}

  std::uint32_t detail;
};

inline constexpr auto thruster_class = in_space_center(
    "Thruster", "An engine's nozzles count as one, and its gimbal is read at rest.");
using RemoteThruster = Remote<thruster_class, ThrusterView>;

std::vector<std::string> names_of(std::span<const Propellant> propellants);
/// The greatest is 1.
std::map<std::string, Float> ratios_of(std::span<const Propellant> propellants);

}  // namespace periapse::krpc
