#include "ksp/kopernicus/space_centre.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "celestial/spin.hpp"
#include "core/elementary.hpp"
#include "core/text.hpp"
#include "io/game_units.hpp"

namespace periapse::ksp {
namespace {

// The stock space centre, from Kopernicus's dump of Kerbin.
constexpr Vec3 stock_centre = from_game(157000, -1000, -570000);
constexpr double stock_centre_altitude = 42.7;  // m
constexpr double stock_centre_angle = -15;      // degrees

/// What packs have said of the space centre.
struct CentrePlacing {
  std::optional<Vec3> up;
  std::optional<double> angle;  // degrees, as reorientFinalAngle
  double altitude = stock_centre_altitude;
};

void read_placing(const ConfigNode& node, CentrePlacing& placing) {
  if (node.find("latitude") != nullptr && node.find("longitude") != nullptr) {
    const ConfigValue& latitude = node.get("latitude");
    if (std::abs(latitude.number()) > 90) latitude.origin.refuse("latitude must be from -90 to 90");
    placing.up = direction_of(to_radians(latitude.number()),
                              to_radians(std::fmod(node.get("longitude").number(), 360)));
  } else if (const ConfigValue* radial = node.find("repositionRadial")) {
    const Vec3 direction = read_vector(*radial);
    if (length(direction) == 0) radial->origin.refuse("repositionRadial must not be zero");
    placing.up = normalized(direction);
  }
  if (const ConfigValue* angle = node.find("reorientFinalAngle"))
    placing.angle = std::fmod(angle->number(), 360);
  // With this flag the offset is from the game's terrain, which we do not have.
  if (!node.flag("repositionToSphereSurface", false))
    placing.altitude = node.number("repositionRadiusOffset", placing.altitude);
}

double longitude_of(Vec3 up) { return elementary::atan2(up.y, up.x); }

/// The horizontal axes of the buildings. They face east at an angle of -90° less the longitude,
/// as every site of Real Solar System does, and turn clockwise from there.
struct CentreAxes {
  Vec3 ahead;
  Vec3 left;

  CentreAxes(Vec3 up, std::optional<double> angle) {
    const Vec3 east = normalized(cross({0, 0, 1}, up), {0, 1, 0});
    const auto turn = elementary::sin_cos(angle ? to_radians(*angle + 90) + longitude_of(up) : 0);
    ahead = east * turn.cos - cross(up, east) * turn.sin;
    left = cross(up, ahead);
  }
};

/// The pad stands some 450 m ahead of the space centre's own place. A pack that does not say which
/// way the buildings face gets the pad at that place itself.
void move_sites(const CentrePlacing& placing, const BodyDefinition& kerbin, BodyDefinition& home) {
  const auto direction = [](const LevelGround& site) {
    return direction_of(site.latitude, site.longitude);
  };
  const auto pad = std::ranges::find(kerbin.terrain.level, "pad", &LevelGround::name);
  const Vec3 old_up = placing.angle ? normalized(stock_centre) : direction(*pad);
  const Vec3 new_up = placing.up.value_or(old_up);
  const CentreAxes before(old_up, placing.angle ? std::optional(stock_centre_angle) : std::nullopt);
  const CentreAxes after(new_up, placing.angle);
  for (LevelGround& site : home.terrain.level) {
    const Vec3 old = direction(site);
    const Vec3 offset = after.ahead * dot(old, before.ahead) + after.left * dot(old, before.left);
    const Vec3 place = new_up * dot(old, old_up) + offset * (kerbin.radius / home.radius);
    site.latitude = elementary::atan2(place.z, std::sqrt(place.x * place.x + place.y * place.y));
    site.longitude = longitude_of(place);
    site.altitude += placing.altitude - stock_centre_altitude;
  }
}

/// The stand-in may have a sea or a peak there, so it is drawn to the site's height.
void raise_ground_to(const LevelGround& site, Terrain& terrain) {
  constexpr double reach = 0.04;  // rad
  Landscape landscape = *terrain.landscape;
  const Vec3 up = direction_of(site.latitude, site.longitude);
  std::erase_if(landscape.landmarks, [&](const Landmark& mark) {
    return length(direction_of(mark.latitude, mark.longitude) - up) < reach;
  });
  const double height =
      std::clamp(site.altitude, landscape.heights.front(), landscape.heights.back());
  landscape.landmarks.push_back({site.latitude, site.longitude, height, reach * landscape.radius});
  terrain.landscape = std::make_shared<const Landscape>(std::move(landscape));
}

}  // namespace

void place_space_centre(BodyDefinition& home, const BodyDefinition& kerbin,
                        std::span<const ConfigNode* const> placings) {
  if (!home.terrain.is_solid || home.radius <= 0) return;
  CentrePlacing placing;
  for (const ConfigNode* node : placings) {
    if (node != nullptr) read_placing(*node, placing);
  }
  home.terrain.level = kerbin.terrain.level;
  const bool is_as_stock =
      length(placing.up.value_or(normalized(stock_centre)) - normalized(stock_centre)) < 1e-9 &&
      placing.angle.value_or(stock_centre_angle) == stock_centre_angle &&
      std::abs(placing.altitude - stock_centre_altitude) < 1e-3;
  if (!is_as_stock || home.radius != kerbin.radius) move_sites(placing, kerbin, home);
  if (home.terrain.landscape &&
      (!is_as_stock || home.terrain.landscape != kerbin.terrain.landscape))
    raise_ground_to(home.terrain.level.front(), home.terrain);
}

const ConfigNode* default_launch_site(const ConfigNode& switcher) {
  const ConfigValue* name = switcher.find("DefaultSite");
  const ConfigNode* sites = switcher.child("LaunchSites");
  if (name == nullptr || sites == nullptr) return nullptr;
  for (const ConfigNode* site : sites->children_named("Site")) {
    if (site->text("name") == name->text) return site->child("PQSCity");
  }
  name->origin.refuse("there is no launch site " + quote(name->text));
}

void remove_launch_sites(const ConfigNode& system, Terrain& terrain) {
  const std::vector<const ConfigValue*> lists = system.find_all("removeLaunchSites");
  if (lists.empty() || !terrain.landscape) return;
  Landscape landscape = *terrain.landscape;
  for (const ConfigValue* list : lists) {
    // Our "desert" is the game's Desert_Launch_Site and Desert_Airfield, and so on.
    for (const std::string_view name : split(list->text, ", ")) {
      std::erase_if(landscape.level, [&](const LevelGround& site) {
        return equal_ignoring_case(site.name, name.substr(0, name.find('_')));
      });
    }
  }
  terrain.landscape = std::make_shared<const Landscape>(std::move(landscape));
}

}  // namespace periapse::ksp
