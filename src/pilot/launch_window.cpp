#include "pilot/launch_window.hpp"

#include <algorithm>

#include "celestial/spin.hpp"
#include "core/elementary.hpp"

namespace periapse {
namespace {

constexpr double near_enough = 0.005;  // rad from the plane, which a few m/s will mend
constexpr double lead = 100;           // s for which the ground's motion still carries a rocket

}  // namespace

double launch_wait(const Body& body, Vec3 place, Vec3 pole) {
  const double rate = angular_velocity(body).z;
  const Vec3 ahead = Rotation::about({0, 0, rate * lead}) * place;
  // As the body turns, the height over the plane is `swing` times a cosine, plus `middle`.
  const double swing = length({pole.x, pole.y, 0}) * length({ahead.x, ahead.y, 0});
  const double middle = pole.z * ahead.z;
  const double least = std::max(0.0, std::abs(middle) - swing);
  if (rate == 0 || std::abs(dot(ahead, pole)) < least + near_enough) return 0;
  const double cosine = std::clamp(-middle / swing, -1.0, 1.0);
  const double spread = elementary::atan2(std::sqrt(1 - cosine * cosine), cosine);
  const double crest = elementary::atan2(cross(ahead, pole).z, ahead.x * pole.x + ahead.y * pole.y);
  const auto wait_for = [&](double angle) {
    return elementary::wrap_positive(rate > 0 ? angle : -angle) / std::abs(rate);
  };
  return std::min(wait_for(crest - spread), wait_for(crest + spread));
}

}  // namespace periapse
