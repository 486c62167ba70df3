#include "pilot/place.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"
#include "periapse/maps.hpp"

namespace periapse {
namespace {

std::string_view site_name(const Place& place) {
  return place.kind == Place::Kind::pad ? "pad" : "runway";
}

std::optional<Coordinates> coordinates_in(std::string_view text) {
  const std::size_t comma = text.find(',');
  if (comma == std::string_view::npos) return std::nullopt;
  const auto latitude = parse_number(trim(text.substr(0, comma)));
  const auto longitude = parse_number(trim(text.substr(comma + 1)));
  if (!latitude || !longitude) return std::nullopt;
  return Coordinates{*latitude, *longitude};
}

Result<SurfacePoint> locate_vessel(const World& world, BodyId body, VesselId id) {
  if (!world.contains(id)) return Error{"there is no such vessel"};
  const VesselStatus vessel = world.vessel(world.carrier(id));
  if (vessel.is_gone()) return Error{fmt::format("{} has been destroyed", vessel.name)};
  if (vessel.conic || vessel.body != body)
    return Error{
        fmt::format("{} is not on the ground of {}", vessel.name, world.system()[body].name)};
  return vessel.surface;
}

Result<SurfacePoint> locate_site(const Body& body, std::string_view name) {
  const auto site = std::ranges::find(body.terrain.level, name, &LevelGround::name);
  if (site == body.terrain.level.end()) return Error{fmt::format("{} has no {}", body.name, name)};
  return SurfacePoint{site->latitude, site->longitude};
}

}  // namespace

Result<Place> parse_place(const World& world, std::string_view text) {
  if (equal_ignoring_case(trim(text), "pad")) return Place{Place::Kind::pad};
  if (equal_ignoring_case(trim(text), "runway")) return Place{Place::Kind::runway};
  if (const auto coordinates = coordinates_in(text)) {
    if (!coordinates->is_valid()) return Error{"the latitude comes first, and is from -90 to 90"};
    const SurfacePoint point = coordinates->point();
    return Place{Place::Kind::point, point.latitude, point.longitude};
  }
  const Result<VesselId> vessel = world.find(text);
  if (vessel) return Place{.kind = Place::Kind::vessel, .vessel = *vessel};
  return Error{"a place is LAT,LON in degrees, a vessel's name, pad or runway; " +
               vessel.error().message};
}

Result<SurfacePoint> locate(const World& world, BodyId body, const Place& place) {
  Result<SurfacePoint> point = SurfacePoint{place.latitude, place.longitude};
  if (place.kind == Place::Kind::vessel) point = locate_vessel(world, body, place.vessel);
  if (place.kind == Place::Kind::pad || place.kind == Place::Kind::runway)
    point = locate_site(world.system()[body], site_name(place));
  if (point) point->altitude = world.surface_height(body, *point);
  return point;
}

std::string describe_place(const World& world, const Place& place) {
  if (place.kind == Place::Kind::vessel) return std::string(world.vessel(place.vessel).name);
  if (place.kind != Place::Kind::point) return fmt::format("the {}", site_name(place));
  return fmt::format("{:.2f}° {}, {:.2f}° {}", std::abs(to_degrees(place.latitude)),
                     place.latitude < 0 ? 'S' : 'N', std::abs(to_degrees(place.longitude)),
                     place.longitude < 0 ? 'W' : 'E');
}

}  // namespace periapse
