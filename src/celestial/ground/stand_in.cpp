#include "celestial/ground/stand_in.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>

#include "celestial/spin.hpp"
#include "core/elementary.hpp"

namespace periapse {
namespace {

constexpr double octave_ratio = 2.2;
constexpr double summit_share = 0.2;    // of the profile
constexpr double shortest_ridge = 300;  // m; smaller hummocks are round
constexpr double shortest_crag = 100;   // m; smaller ones are alike in every province

/// The seeds of a landscape's lattices start here, for each of its parts.
enum SeedOffset : std::uint8_t { of_waves = 0, of_provinces = 100, of_craters = 128 };

std::uint64_t seed_of(const Landscape& recipe, SeedOffset part) {
  return (std::uint64_t{recipe.seed} << 8U) + part;
}

double amplitude_of(const std::vector<Landscape::Wave>& waves, double length) {
  const auto shorter =
      std::ranges::lower_bound(waves, length, std::greater(), &Landscape::Wave::length);
  if (shorter == waves.begin()) return shorter->amplitude;
  const Landscape::Wave& longer = *std::prev(shorter);
  const double share =
      elementary::log(length / longer.length) / elementary::log(shorter->length / longer.length);
  return longer.amplitude * elementary::pow(shorter->amplitude / longer.amplitude, share);
}

std::vector<Noise::Octave> octaves_of(const Landscape& recipe) {
  enum Sum : std::uint8_t { even, rough, provinces };
  std::vector<Noise::Octave> octaves;
  std::uint64_t seed = seed_of(recipe, of_waves);
  double length = recipe.waves.front().length;
  while (length >= recipe.waves.back().length) {
    const bool varies = length < recipe.province && length > shortest_crag;
    octaves.push_back({varies ? rough : even, recipe.radius / length,
                       amplitude_of(recipe.waves, length),
                       varies && length > shortest_ridge ? recipe.ridges : 0, seed++});
    length /= octave_ratio;
  }
  if (recipe.province == 0) return octaves;
  seed = seed_of(recipe, of_provinces);
  octaves.push_back({provinces, recipe.radius / recipe.province, 0.6, 0, seed});
  octaves.push_back({provinces, octave_ratio * recipe.radius / recipe.province, 0.4, 0, seed + 1});
  return octaves;
}

}  // namespace

StandIn::StandIn(const Landscape& recipe, double radius)
    : noise_(octaves_of(recipe)),
      heights_(recipe.heights),
      scale_(std::min(1.0, radius / recipe.radius)),
      contrast_(recipe.contrast),
      craters_(recipe.craters, recipe.radius, seed_of(recipe, of_craters)) {
  add_landmarks(recipe);
}

/// Swells overlap, so their heights are solved for together, by Gauss and Seidel's method.
void StandIn::add_landmarks(const Landscape& recipe) {
  constexpr int sweeps = 12;
  constexpr double mountain_grade = 0.1;  // a swell that rises more steeply is rough
  constexpr double roughness_per_grade = 45;
  std::vector<double> sums;
  std::vector<Swell> swells;
  for (const Landmark& landmark : recipe.landmarks) {
    const Vec3 centre = direction_of(landmark.latitude, landmark.longitude);
    sums.push_back(sum_for(landmark.height));
    const double grade = (sums.back() - sum_at(centre).height) / landmark.radius;
    swells.push_back(
        {.centre = centre,
         .radius = landmark.radius / recipe.radius,
         .roughness = roughness_per_grade * std::clamp(grade - mountain_grade, 0.0, 0.2)});
  }
  swells_ = std::move(swells);
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    for (std::size_t i = 0; i < swells_.size(); ++i)
      swells_[i].height += sums[i] - sum_at(swells_[i].centre).height;
  }
}

/// An eighth power, so that a few provinces are far rougher than most, as mountains are.
Elevation StandIn::roughness(const Elevation& province) const {
  Elevation share = (Elevation{1} + province) * 0.5;
  for (int squaring = 0; squaring < 3; ++squaring) share = share * share;
  return Elevation{1} + share * contrast_;
}

Elevation StandIn::sum_at(Vec3 up) const {
  const auto [even, detail, province] = noise_.at(up);
  Elevation sum = even + craters_.at(up);
  Elevation rough = roughness(province);
  for (const Swell& swell : swells_) {
    const Vec3 offset = up - swell.centre;
    if (dot(offset, offset) >= swell.radius * swell.radius) continue;
    const Elevation share = bell_at(offset, swell.radius);
    sum += share * swell.height;
    rough += share * swell.roughness;
  }
  return sum + rough * detail;
}

/// A uniform quadratic B-spline: it has no kinks, never falls, and is exactly level below its
/// start. Its top is only approached, so that the highest peaks are not cut off flat.
Elevation StandIn::profile(const Elevation& sum) const {
  const auto last = static_cast<double>(heights_.size() - 1);
  double per_metre = last / (heights_.back() - heights_.front());
  double place = last / 2 + sum.height * per_metre;
  if (!(place > -0.5)) return {heights_.front()};
  const double summit = summit_share * (last + 1);
  if (const double excess = (place - last - 0.5) / summit + 1; excess > 0) {
    const double squeeze = 1 / std::sqrt(1 + excess * excess);
    place = last + 0.5 - summit * (1 - excess * squeeze);
    per_metre *= squeeze * squeeze * squeeze;
  }
  const auto nearest =
      std::min(static_cast<std::size_t>(std::floor(place + 0.5)), heights_.size() - 1);
  const double t = place + 0.5 - static_cast<double>(nearest);
  const double middle = heights_[nearest];
  const double before = middle - heights_[nearest == 0 ? 0 : nearest - 1];
  const double after = heights_[std::min(nearest + 1, heights_.size() - 1)] - middle;
  return {middle + (after * t * t - before * (1 - t) * (1 - t)) / 2,
          sum.gradient * ((after * t + before * (1 - t)) * per_metre)};
}

/// A height below the profile asks for a sum that much below it, which makes a flat.
double StandIn::sum_for(double height) const {
  const double span = heights_.back() - heights_.front();
  double low =
      -span / 2 * static_cast<double>(heights_.size()) / static_cast<double>(heights_.size() - 1);
  double high = -2 * low;
  if (height <= heights_.front()) return low + height - heights_.front();
  for (int round = 0; round < 40; ++round) {
    const double middle = std::midpoint(low, high);
    (profile({middle}).height < height ? low : high) = middle;
  }
  return low;
}

Elevation StandIn::at(Vec3 up) const {
  if (!is_finite(up)) return {};
  return on_sphere(profile(sum_at(up)) * scale_, up);
}

double StandIn::ceiling(Vec3 up, double distance) const {
  const auto [even, waves, province] = noise_.range(up, distance);
  const double detail = waves.most;
  double rough =
      roughness({std::clamp(detail > 0 ? province.most : province.least, -1.0, 1.0)}).height;
  double sum = even.most + craters_.ceiling(up, distance);
  for (const Swell& swell : swells_) {
    const Vec3 offset = up - swell.centre;
    if (dot(offset, offset) >= (swell.radius + distance) * (swell.radius + distance)) continue;
    const BellRange range(length(offset), distance, swell.radius);
    sum += swell.height * (swell.height > 0 ? range.most : range.least);
    rough += swell.roughness * (detail > 0 ? range.most : range.least);
  }
  return profile({sum + rough * detail}).height * scale_;
}

}  // namespace periapse
