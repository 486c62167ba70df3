#include "scenario/tables/swarm_table.hpp"

#include <fmt/format.h>

#include <random>

#include "core/refusal.hpp"
#include "scenario/tables/vessel_table.hpp"

namespace periapse {
namespace {

void add_swarm(const TomlTable& swarm, World& world) {
  const Body& body = body_of(swarm, world.system());
  const double lowest = body.radius + swarm.length("lowest_altitude");
  const double highest = body.radius + swarm.length("highest_altitude");
  const double steepest = swarm.angle("highest_inclination", pi);
  if (lowest <= 0) swarm.refuse_at("lowest_altitude", "that is below the centre of " + body.name);
  if (highest < lowest) swarm.refuse_at("highest_altitude", "it is below the lowest_altitude");
  if (steepest < 0 || steepest > pi)
    swarm.refuse_at("highest_inclination", "an inclination is from 0 to 180 degrees");

  // The standard fixes the engine's numbers, but not those of its distributions.
  std::mt19937_64 engine(static_cast<std::uint64_t>(swarm.integer("seed", 0)));
  const auto between = [&](double low, double high) {
    return low + (high - low) * 0x1p-53 * static_cast<double>(engine() >> 11);
  };
  const std::string name = swarm.text("name", "Object");
  const int count = swarm.integer("count");
  for (int number = 1; number <= count; ++number) {
    const auto [periapsis, apoapsis] =
        std::minmax({between(lowest, highest), between(lowest, highest)});
    const Elements elements{
        (periapsis + apoapsis) / 2, (apoapsis - periapsis) / (apoapsis + periapsis),
        between(0, steepest),       between(0, 2 * pi),
        between(0, 2 * pi),         between(0, 2 * pi)};
    const Conic conic = value_or_refuse(Conic::from_elements(body.mu, elements, world.time()),
                                        swarm.file(), swarm.line());
    value_or_refuse(world.apply(AddVessel{fmt::format("{} {}", name, number), body.id, conic}),
                    swarm.file(), swarm.line());
  }
}

}  // namespace

void add_swarms(std::span<const TomlTable> swarms, World& world) {
  std::size_t total = world.vessel_count();
  for (const TomlTable& swarm : swarms) {
    swarm.allow({"name", "body", "count", "seed", "lowest_altitude", "highest_altitude",
                 "highest_inclination"});
    if (swarm.integer("count") < 1) swarm.refuse_at("count", "a count is at least 1");
    total += static_cast<std::size_t>(swarm.integer("count"));
    if (total > World::vessel_limit)
      swarm.refuse_at("count", fmt::format("a world has at most {} vessels", World::vessel_limit));
  }
  for (const TomlTable& swarm : swarms) add_swarm(swarm, world);
}

}  // namespace periapse
