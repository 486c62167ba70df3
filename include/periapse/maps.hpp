// A user's exported maps, and surveys of a body's ground. See docs/maps.md.
#pragma once

#include <array>
#include <cmath>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "periapse/sweep.hpp"

namespace [[gnu::visibility("default")]] periapse {

struct TerrainOptions {
  Executor* executor = nullptr;  // reads several bodies' maps at once
  BodyId only = {};              // if it is set, the other bodies' maps are not read
};

/// As the `load_terrain` of load.hpp.
Result<std::shared_ptr<const System>> load_terrain(const System& system, const std::string& source,
                                                   const TerrainOptions& options,
                                                   std::vector<Error>* warnings = nullptr);

/// The parameter that puts every case of a sweep on the ground of `source`, which is as for
/// `load_terrain`. It outranks the scenario's own, and adds no column.
SweepParameter terrain_parameter(const std::string& source);

/// Release 1.0 had no landscapes, and parked a craft at each body on its way. If `journal` is one
/// of its own and `sweep` differs in those, this is the sweep by which the rest of its cases are
/// flown.
std::optional<Sweep> sweep_for_old_journal(const Sweep& sweep, const std::string& journal);

/// A place as people write it.
struct Coordinates {
  double latitude = 0;   // degrees north
  double longitude = 0;  // degrees east

  /// Any number of turns of longitude is allowed.
  [[nodiscard]] bool is_valid() const {
    return std::abs(latitude) <= 90 && std::isfinite(longitude);
  }
  [[nodiscard]] SurfacePoint point() const {
    return {to_radians(latitude), to_radians(std::remainder(longitude, 360))};
  }
};

/// Reads a CSV table with the columns latitude and longitude.
Result<std::vector<Coordinates>> load_coordinates(const std::string& path);

/// `World::ground_at` for each place, in order.
std::vector<GroundPoint> survey_ground(const World& world, BodyId body,
                                       std::span<const Coordinates> places,
                                       Executor* executor = nullptr);

/// A body's ground, by area, from an even spread of samples.
struct GroundSummary {
  struct Quantile {
    double share = 0;
    double height = 0;  // m
    double slope = 0;   // rad
  };

  struct BiomeShare {
    std::string name;
    Colour colour;
    double share = 0;
  };

  /// Of the dry land; of the sea floor if there is none.
  std::array<Quantile, 5> quantiles = {{{0.05}, {0.25}, {0.5}, {0.75}, {0.95}}};
  double lowest = 0;  // m, of the samples
  double highest = 0;
  double sea_share = 0;
  std::vector<BiomeShare> biomes = {};  // the largest first; one for each name
};

GroundSummary summarise_ground(const World& world, BodyId body, Executor* executor = nullptr);

/// "model", "map", "stand-in" or "smooth"; "none" for a star or a gas giant.
std::string_view kind_of_ground(const Terrain& terrain);
/// The same for a person to read, such as "the map Mun_Height.png".
std::string describe_ground(const Terrain& terrain);

}  // namespace periapse
