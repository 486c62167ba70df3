#include "pilot/thrusters.hpp"

#include <algorithm>
#include <array>

#include "core/text.hpp"

namespace periapse {
namespace {

constexpr double least_share = 0.01;  // of the strongest push, below which a direction has none

struct Axis {
  double Vec3::* component;
  const char* along;
  const char* against;
};

constexpr std::array<Axis, 3> axes = {{{&Vec3::x, "to the right", "to the left"},
                                       {&Vec3::y, "down", "up"},
                                       {&Vec3::z, "forward", "backward"}}};

/// Null if the craft has some of each.
const Propellant* first_lacking(const Craft& craft, const Rcs& rcs) {
  for (const Propellant& propellant : rcs.propellants) {
    const auto offers = [&](const Tank& tank) {
      return tank.amount > 0 && !tank.locked && tank.resource == propellant.resource;
    };
    const auto holds = [&](const Part& part) { return std::ranges::any_of(part.tanks, offers); };
    if (std::ranges::none_of(craft.parts, holds)) return &propellant;
  }
  return nullptr;
}

}  // namespace

Thrusters::Thrusters(const Craft& craft, double mass) {
  const Rotation to_axes = craft.parts[craft.control].pose.rotation.inverse();
  for (const Part& part : craft.parts) {
    const auto& rcs = part.type->figures<Rcs>();
    if (!part.type->has<Rcs>()) continue;
    if (part.state<Rcs>().share() == 0) {
      has_any_off_ = true;
      continue;
    }
    if (const Propellant* propellant = first_lacking(craft, rcs)) {
      lacking_ = propellant->resource;
      continue;
    }
    const double thrust = rcs.thrust * part.state<Rcs>().share();
    for (std::size_t i = 0; i < rcs.directions.size(); ++i) {
      if (!has_nozzle(part, rcs, i)) continue;
      const Vec3 push = to_axes * (part.pose.rotation * normalized(rcs.directions[i]));
      // A canted nozzle both opens and pushes by its cosine.
      for (const Axis& axis : axes) {
        const double cosine = push.*axis.component;
        Vec3& total = cosine > 0 ? along_ : against_;
        total.*axis.component += cosine * cosine * thrust / mass;
      }
    }
  }
}

double Thrusters::weakest() const {
  return std::min({along_.x, along_.y, along_.z, against_.x, against_.y, against_.z});
}

std::string Thrusters::fault() const {
  const double least = least_share * std::max(length(along_), length(against_));
  if (weakest() > least) return {};
  if (!lacking_.empty())
    return "its RCS is out of " + (lacking_ == "MonoPropellant" ? to_lower(lacking_) : lacking_);
  if (least == 0)
    return has_any_off_ ? "its RCS thrusters are switched off" : "it has no RCS thrusters";
  const Axis& worst = *std::ranges::min_element(axes, {}, [&](const Axis& axis) {
    return std::min(along_.*axis.component, against_.*axis.component);
  });
  return std::string("none of its RCS thrusters pushes it ") +
         (along_.*worst.component < against_.*worst.component ? worst.along : worst.against);
}

Vec3 Thrusters::translation_for(Vec3 acceleration) const {
  Vec3 input;
  double most = 1;
  for (const Axis& axis : axes) {
    const double wanted = acceleration.*axis.component;
    input.*axis.component = wanted / (wanted > 0 ? along_ : against_).*axis.component;
    most = std::max(most, std::abs(input.*axis.component));
  }
  return input / most;
}

}  // namespace periapse
