// Each site in turn, from the largest to the smallest, confines the ground between two cones that
// open upward and downward from the rim of its disc. Confining keeps a surface continuous, and
// changes nothing that already lies between the cones.
#include "celestial/ground/levelled_ground.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "celestial/spin.hpp"

namespace periapse {
namespace {

constexpr double gentle_grade = 0.1;

/// On uneven ground the cones flare, or a site would shave the mountains for tens of kilometres.
constexpr double uneven_flare = 1.0 / 2000;  // m of height per m2 of distance

}  // namespace

LevelledGround::LevelledGround(std::shared_ptr<const GroundModel> under, double radius)
    : under_(std::move(under)),
      radius_(radius),
      lowest_(under_->lowest()),
      highest_(under_->highest()) {
  if (lowest_ != 0 || highest_ != 0) flare_ = uneven_flare * radius * radius;
}

std::size_t LevelledGround::slice_of(double x) {
  const double place = (x + 1) / 2 * slice_count;
  return place > 0 ? static_cast<std::size_t>(std::min(place, slice_count - 1.0)) : 0;
}

/// Steepens the skirt of `upper` until it spares the disc of `lower`, or failing that its middle.
void LevelledGround::make_room(Site& upper, Site& lower) {
  constexpr double share = 0.4;  // leaves a fifth of the distance for the step between equals
  const double step = std::abs(upper.altitude - lower.altitude);
  const double distance = length(upper.centre - lower.centre);
  if (step == 0 || distance == 0) return;
  if (upper.size == lower.size && upper.rim + lower.rim >= distance) {
    upper.rim = std::min(upper.rim, share * distance);
    lower.rim = std::min(lower.rim, share * distance);
  }
  const double to_centre = distance - upper.rim;
  const double room = to_centre > lower.rim ? to_centre - lower.rim : to_centre / 2;
  if (room > 0) upper.grade = std::max(upper.grade, step / room);
}

void LevelledGround::insert(Site site) {
  const auto place = std::ranges::upper_bound(sites_, site.size, std::greater(), &Site::size);
  std::for_each(sites_.begin(), place, [&](Site& lower) { make_room(site, lower); });
  std::for_each(place, sites_.end(), [&](Site& upper) { make_room(upper, site); });
  sites_.insert(place, site);
  lowest_ = std::min(lowest_, site.altitude);
  highest_ = std::max(highest_, site.altitude);
}

void LevelledGround::index() {
  slices_ = {};
  for (std::uint32_t i = 0; i < sites_.size(); ++i) {
    const Site& site = sites_[i];
    const double drop = std::max(highest_ - site.altitude, site.altitude - lowest_);
    const double reach = site.rim + drop / site.grade;
    const std::size_t last = slice_of(site.centre.x + reach);
    for (std::size_t slice = slice_of(site.centre.x - reach); slice <= last; ++slice)
      slices_[slice].push_back(i);
  }
}

void LevelledGround::add(std::span<const LevelGround> level) {
  for (const LevelGround& site : level) {
    insert({.centre = direction_of(site.latitude, site.longitude),
            .altitude = site.altitude,
            .size = site.radius / radius_,
            .rim = site.radius / radius_,
            .grade = gentle_grade * radius_});
  }
  index();
}

double LevelledGround::allowance(const Site& site, double beyond) const {
  return beyond > 0 ? (site.grade + flare_ * beyond) * beyond : 0;
}

Elevation LevelledGround::confine(const Elevation& ground, Vec3 up, const Site& site) const {
  const Vec3 offset = up - site.centre;
  const double excess = ground.height - site.altitude;
  const double reach = site.rim + std::abs(excess) / site.grade;
  if (dot(offset, offset) > reach * reach) return ground;
  const double beyond = length(offset) - site.rim;
  if (beyond <= 0) return {site.altitude, {}};
  const double allowed = allowance(site, beyond);
  if (allowed >= std::abs(excess)) return ground;
  const Vec3 outward = normalized(offset);
  return {
      site.altitude + std::copysign(allowed, excess),
      (outward - up * dot(outward, up)) * std::copysign(site.grade + 2 * flare_ * beyond, excess)};
}

Elevation LevelledGround::at(Vec3 up) const {
  const std::vector<std::uint32_t>& near = slices_[slice_of(up.x)];
  // A disc hides whatever lies under it, so that need not be worked out.
  const bool is_hidden = std::ranges::any_of(near, [&](std::uint32_t i) {
    const Vec3 offset = up - sites_[i].centre;
    return dot(offset, offset) < sites_[i].rim * sites_[i].rim;
  });
  Elevation ground = is_hidden ? Elevation{} : under_->at(up);
  for (const std::uint32_t i : near) ground = confine(ground, up, sites_[i]);
  return ground;
}

/// Confining never lowers a higher ground below a lower one, so it takes a ceiling to a ceiling.
double LevelledGround::ceiling(Vec3 up, double distance) const {
  double most = under_->ceiling(up, distance);
  for (const Site& site : sites_) {
    const double beyond = length(up - site.centre) - site.rim;
    most = std::clamp(most, site.altitude - allowance(site, beyond - distance),
                      site.altitude + allowance(site, beyond + distance));
  }
  return most;
}

double LevelledGround::room_at(Vec3 up) const {
  double room = infinity;
  for (const Site& site : sites_) {
    const double beyond = length(up - site.centre) - site.rim;
    if (beyond > 0) room = std::min(room, beyond);
  }
  return room;
}

}  // namespace periapse
