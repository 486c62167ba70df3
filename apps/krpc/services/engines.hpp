// What the vessel and its RCS share with engines: their figures, thrusters and propellants.
#pragma once

#include "services/fittings.hpp"

namespace periapse::krpc {

struct EngineFigures : EngineReading {
  bool is_lit = false;
  const Engine* engine = nullptr;
  double limit = 1;

  // These take a pressure in atmospheres, and are for an engine that stands still.
  [[nodiscard]] double isp_at(double pressure) const {
    return std::max(0.0, engine->isp(pressure));
  }
  [[nodiscard]] double full_thrust_at(double pressure) const {
    return engine->thrust * isp_at(pressure) / isp_at(0);
  }
  [[nodiscard]] double available_thrust_at(double pressure) const {
    const double least = engine->minimum_thrust / engine->thrust;
    return has_fuel ? full_thrust_at(pressure) * std::lerp(least, 1.0, limit) : 0;
  }
  [[nodiscard]] double available() const { return has_fuel ? available_thrust : 0; }
};

/// In the order of the parts.
std::vector<EngineFigures> engines_of(const VesselView& vessel);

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

/// The index is 0 for whichever mode it is in, and otherwise one more than that of a mode.
struct EngineView : PartView {
  using Key = PartDetail;
  EngineView(Call& call, PartDetail key);

  const Engine& engine;
};

inline constexpr auto engine_class =
    in_space_center("Engine", "All the engines of one part, in its present mode.");
using RemoteEngine = Remote<engine_class, EngineView>;

/// Of one figure, over the part's engines.
double sum(const EngineView& it, const std::function<double(const EngineFigures&)>& figure);

struct ThrusterView : PartView {
  using Key = PartDetail;
  ThrusterView(Call& call, PartDetail key) : PartView(call, key.part), detail(key.index) {}

  std::uint32_t detail;
};

inline constexpr auto thruster_class =
    in_space_center("Thruster", "An engine's nozzles count as one, and it swings about its mouth.");
using RemoteThruster = Remote<thruster_class, ThrusterView>;

std::vector<std::string> names_of(std::span<const Propellant> propellants);
/// The greatest is 1.
std::map<std::string, Float> ratios_of(std::span<const Propellant> propellants);

}  // namespace periapse::krpc
