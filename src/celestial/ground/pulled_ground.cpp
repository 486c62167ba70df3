#include "celestial/ground/pulled_ground.hpp"

#include <algorithm>
#include <utility>

namespace periapse {
namespace {

constexpr double pull_spread = 10;    // radii per change of height; the steepest adds 9 degrees
constexpr double widest_pull = 60e3;  // m
constexpr double least_apron = 60;    // m
constexpr double neighbourhood = 30;  // m, within which a weight goes as the inverse fourth power
constexpr double least_apart = 0.01;  // m; keeps a weight finite

}  // namespace

PulledGround::PulledGround(std::shared_ptr<const GroundModel> under, double radius, bool has_ocean)
    : under_(std::move(under)),
      metre_(1 / radius),
      widest_(std::min(1.0, widest_pull / radius)),
      has_ocean_(has_ocean),
      lowest_(under_->lowest()),
      highest_(under_->highest()) {}

void PulledGround::add(Vec3 up, const Elevation& wanted, double reach, double room) {
  const double before = under_->at(up).height;
  const double change = wanted.height - before;
  // Dry land that is lowered stays dry.
  const double bottom = has_ocean_ && wanted.height > 0 ? 0 : under_->lowest();
  const double limit =
      change > 0 ? std::max(under_->highest(), wanted.height) : std::min(bottom, wanted.height);
  const double rim = std::min(reach * metre_, widest_ / 8);
  const double apron = std::min(std::max(least_apron * metre_, 3 * rim), widest_ / 2);
  const double spread = std::min({pull_spread * std::abs(change) * metre_, room, widest_});
  const double size = std::clamp(reach, 1.0, 6.0);
  pulls_.push_back({up, wanted, rim, apron, std::max(spread, rim + apron), limit,
                    change == 0 ? 0 : change / (limit - before), size * size * size * size});
  const double tilt = length(wanted.gradient) * (rim + apron);
  lowest_ = std::min(lowest_, wanted.height - tilt);
  highest_ = std::max(highest_, wanted.height + tilt);
}

Elevation PulledGround::Pull::idea_at(Vec3 offset, const Elevation& ground) const {
  const Elevation squeezed =
      ground + (Elevation{limit} - ground) * bell_at(offset, radius) * squeeze;
  if (dot(offset, offset) >= (rim + apron) * (rim + apron)) return squeezed;
  const Elevation flat{plane.height + dot(plane.gradient, offset), plane.gradient};
  const Vec3 beyond = normalized(offset) * std::max(0.0, length(offset) - rim);
  return squeezed + (flat - squeezed) * bell_at(beyond, apron);
}

/// Each blend grows with what it blends, and is highest at one end of the range of its share.
double PulledGround::Pull::ceiling(Vec3 offset, double distance, double ground) const {
  const auto blend = [](double from, double to, const BellRange& share, double gain) {
    return from + (to - from) * gain * (to > from ? share.most : share.least);
  };
  const double apart = length(offset);
  const double squeezed = blend(ground, limit, {apart, distance, radius}, squeeze);
  const double flat =
      plane.height + std::min(dot(plane.gradient, offset) + length(plane.gradient) * distance,
                              length(plane.gradient) * (rim + apron));
  return blend(squeezed, flat, {std::max(0.0, apart - rim), distance, apron}, 1);
}

Elevation PulledGround::weight(const Pull& pull, const Elevation& square) const {
  if (square.height >= widest_ * widest_) return {};
  const Elevation taper = Elevation{1} - square * (1 / (widest_ * widest_));
  const Elevation kept = square + Elevation{least_apart * least_apart * metre_ * metre_};
  const double near = 4 * pull.rim * pull.rim;
  const Elevation nearness =
      square.height < near ? Elevation{1} - square * (1 / near) : Elevation{};
  return taper * taper * (Elevation{1} + nearness * nearness * pull.priority) *
         (Elevation{1} + Elevation{neighbourhood * neighbourhood * metre_ * metre_} / kept) / kept;
}

Elevation PulledGround::at(Vec3 up) const {
  const Elevation ground = under_->at(up);
  Elevation total;
  Elevation change;
  for (const Pull& pull : pulls_) {
    const Vec3 offset = up - pull.centre;
    if (dot(offset, offset) >= widest_ * widest_) continue;
    const Elevation own = weight(pull, {dot(offset, offset), offset * 2});
    total += own;
    change += own * (pull.idea_at(offset, ground) - ground);
  }
  return total.height > 0 ? on_sphere(ground + change / total, up) : ground;
}

/// The mean with the least weights is raised only by weight that is added to the ideas above it.
double PulledGround::ceiling(Vec3 up, double distance) const {
  const double ground = under_->ceiling(up, distance);
  const auto for_each_idea = [&](const auto& visit) {
    for (const Pull& pull : pulls_) {
      const Vec3 offset = up - pull.centre;
      if (dot(offset, offset) >= (widest_ + distance) * (widest_ + distance)) continue;
      const double nearest = std::max(0.0, length(offset) - distance);
      const double farthest = length(offset) + distance;
      visit(pull.ceiling(offset, distance, ground), weight(pull, {farthest * farthest}).height,
            weight(pull, {nearest * nearest}).height);
    }
  };
  double most = -infinity;
  double total = 0;
  double sum = 0;
  for_each_idea([&](double idea, double least_weight, double /*greatest_weight*/) {
    most = std::max(most, idea);
    total += least_weight;
    sum += least_weight * idea;
  });
  if (total == 0) return std::min(std::max(most, ground), highest_);
  const double mean = sum / total;
  double excess = 0;
  for_each_idea([&](double idea, double least_weight, double greatest_weight) {
    excess += (greatest_weight - least_weight) * std::max(0.0, idea - mean);
  });
  return std::min({mean + excess / total, most, highest_});
}

}  // namespace periapse
