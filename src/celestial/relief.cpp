// Each site in turn, from the largest to the smallest, confines the ground between two cones that
// open upward and downward from the rim of its disc. Confining keeps a surface continuous, and
// changes nothing that already lies between the cones.
#include "celestial/relief.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>

#include "celestial/spin.hpp"

namespace periapse {
namespace {

constexpr double gentle_grade = 0.1;

/// On a height map the cones flare, or a site would shave the mountains for tens of kilometres.
constexpr double map_flare = 1.0 / 2000;  // m of height per m2 of distance

/// Distances are chords of the unit sphere, which take no trigonometry.
struct Site {
  Vec3 centre;
  double altitude = 0;
  double size = 0;   // the radius that was asked for, which sets the order
  double rim = 0;    // the radius that is level
  double grade = 0;  // of the skirt, in m per unit of distance
};

/// Shrinks two discs of which neither outranks the other, so that each keeps its own height.
void part_equals(Site& a, Site& b, double distance) {
  constexpr double share = 0.4;  // leaves a fifth of the distance for the step between them
  if (a.size != b.size || a.rim + b.rim < distance) return;
  a.rim = std::min(a.rim, share * distance);
  b.rim = std::min(b.rim, share * distance);
}

/// Steepens the skirt of `upper` until it spares the disc of `lower`, or failing that its middle.
void make_room(Site& upper, Site& lower) {
  const double step = std::abs(upper.altitude - lower.altitude);
  const double distance = length(upper.centre - lower.centre);
  if (step == 0 || distance == 0) return;
  part_equals(upper, lower, distance);
  const double to_centre = distance - upper.rim;
  const double room = to_centre > lower.rim ? to_centre - lower.rim : to_centre / 2;
  if (room > 0) upper.grade = std::max(upper.grade, step / room);
}

Elevation confine(const Elevation& ground, Vec3 up, const Site& site, double flare) {
  const Vec3 offset = up - site.centre;
  const double excess = ground.height - site.altitude;
  const double reach = site.rim + std::abs(excess) / site.grade;
  if (dot(offset, offset) > reach * reach) return ground;
  const double beyond = length(offset) - site.rim;
  if (beyond <= 0) return {site.altitude, {}};
  const double allowed = (site.grade + flare * beyond) * beyond;
  if (allowed >= std::abs(excess)) return ground;
  const Vec3 outward = normalized(offset);
  return {
      site.altitude + std::copysign(allowed, excess),
      (outward - up * dot(outward, up)) * std::copysign(site.grade + 2 * flare * beyond, excess)};
}

}  // namespace

/// The sphere is cut into slices across x, so that a sample visits only the sites that are near.
struct Relief::Sites {
  static constexpr std::size_t slice_count = 256;

  std::vector<Site> all;  // largest first
  std::array<std::vector<std::uint32_t>, slice_count> slices;
  double lowest = 0;  // m, of all the ground
  double highest = 0;

  static std::size_t slice_of(double x) {
    const double place = (x + 1) / 2 * slice_count;
    return place > 0 ? static_cast<std::size_t>(std::min(place, slice_count - 1.0)) : 0;
  }

  void insert(Site site) {
    const auto place = std::ranges::upper_bound(all, site.size, std::greater(), &Site::size);
    std::for_each(all.begin(), place, [&](Site& lower) { make_room(site, lower); });
    std::for_each(place, all.end(), [&](Site& upper) { make_room(upper, site); });
    all.insert(place, site);
  }

  void index(const HeightField& field) {
    const auto [low, high] = std::ranges::minmax(all, {}, &Site::altitude);
    lowest = std::min(field.lowest(), low.altitude);
    highest = std::max(field.highest(), high.altitude);
    for (std::uint32_t i = 0; i < all.size(); ++i) {
      const Site& site = all[i];
      const double drop = std::max(highest - site.altitude, site.altitude - lowest);
      const double reach = site.rim + drop / site.grade;
      const std::size_t last = slice_of(site.centre.x + reach);
      for (std::size_t slice = slice_of(site.centre.x - reach); slice <= last; ++slice) {
        slices[slice].push_back(i);
      }
    }
  }
};

Relief::Relief(const Body& body) : radius_(body.radius), field_(body.terrain.map) {
  add(body.terrain.level);
}

void Relief::add(std::span<const LevelGround> level) {
  if (level.empty()) return;
  const auto sites = std::make_shared<Sites>();
  if (sites_) sites->all = sites_->all;
  for (const LevelGround& site : level) {
    sites->insert({.centre = direction_of(site.latitude, site.longitude),
                   .altitude = site.altitude,
                   .size = site.radius / radius_,
                   .rim = site.radius / radius_,
                   .grade = gentle_grade * radius_});
  }
  sites->index(field_);
  sites_ = sites;
}

GroundSample Relief::at(Vec3 body_fixed_position) const {
  const Vec3 up = normalized(body_fixed_position, {0, 0, 1});
  Elevation ground = field_.at(up);
  if (sites_) {
    const double flare = field_.is_smooth() ? 0 : map_flare * radius_ * radius_;
    for (const std::uint32_t i : sites_->slices[Sites::slice_of(up.x)]) {
      ground = confine(ground, up, sites_->all[i], flare);
    }
  }
  if (ground.gradient == Vec3{}) return {ground.height, up};
  return {ground.height, normalized(up * (radius_ + ground.height) - ground.gradient)};
}

double Relief::highest() const {
  return std::max(0.0, sites_ ? sites_->highest : field_.highest());
}

}  // namespace periapse
