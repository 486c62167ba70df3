#include "rails/arc_bounds.hpp"

#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "rails/arc_bounds.cpp"
#include <hwy/foreach_target.h>  // must precede highway.h

#include <hwy/highway.h>

#ifndef PERIAPSE_RAILS_ARC_BOUNDS_TYPES
#define PERIAPSE_RAILS_ARC_BOUNDS_TYPES
namespace periapse {

/// The control triangles of four arcs, one to a lane, in units of the path's two vectors.
struct ArcHulls {
  static constexpr std::size_t count = 4;
  std::array<std::array<double, count>, 3> major;
  std::array<std::array<double, count>, 3> minor;
};

/// One axis of a box, with the components of the path's two vectors along it.
struct BoxAxis {
  double major;
  double minor;
  double least;
  double most;
};

}  // namespace periapse
#endif

HWY_BEFORE_NAMESPACE();
namespace periapse::HWY_NAMESPACE {

/// Bit i is set if the box of arc i misses the given box.
unsigned arcs_clear_of_box(const ArcHulls& hulls, const std::array<BoxAxis, 3>& box) {
  namespace hn = hwy::HWY_NAMESPACE;
  const hn::CappedTag<double, ArcHulls::count> tag;
  unsigned result = 0;
  for (std::size_t first = 0; first < ArcHulls::count; first += hn::Lanes(tag)) {
    auto clear = hn::FirstN(tag, 0);
    for (const BoxAxis& axis : box) {
      auto least = hn::Set(tag, infinity);
      auto most = hn::Set(tag, -infinity);
      for (std::size_t corner = 0; corner < 3; ++corner) {
        const auto along = hn::LoadU(tag, &hulls.major[corner][first]) * hn::Set(tag, axis.major) +
                           hn::LoadU(tag, &hulls.minor[corner][first]) * hn::Set(tag, axis.minor);
        least = hn::Min(least, along);
        most = hn::Max(most, along);
      }
      clear =
          hn::Or(clear, hn::Or(least > hn::Set(tag, axis.most), most < hn::Set(tag, axis.least)));
    }
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(tag, clear, bits.data());
    result |= unsigned{bits[0]} << first;
  }
  return result;
}

}  // namespace periapse::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace periapse {
namespace {

HWY_EXPORT(arcs_clear_of_box);

/// Lanes 0 and 1 are the halves of the outbound leg; 2 and 3 mirror them.
ArcHulls hulls_of(const Conic& path, Anomaly low, Anomaly high) {
  const std::array ends = {low, midpoint(path, low, high), high};
  ArcHulls hulls{};
  for (std::size_t arc = 0; arc < 2; ++arc) {
    const std::array corners = {point_at(path, ends[arc]),
                                tangent_meeting(path, ends[arc], ends[arc + 1]),
                                point_at(path, ends[arc + 1])};
    for (std::size_t i = 0; i < corners.size(); ++i) {
      hulls.major[i][arc] = hulls.major[i][arc + 2] = corners[i].major / corners[i].weight;
      hulls.minor[i][arc] = corners[i].minor / corners[i].weight;
      hulls.minor[i][arc + 2] = -hulls.minor[i][arc];
    }
  }
  return hulls;
}

}  // namespace

Legs legs_within_reach(const Conic& path, Anomaly low, Anomaly high, const Conic& track,
                       double reach) {
  const auto axis = [&](Vec3 direction, double least, double most) {
    return BoxAxis{dot(path.terms().major, direction), dot(path.terms().minor, direction),
                   least - reach, most + reach};
  };
  const double half_width = length(track.terms().minor);
  const std::array box = {
      axis(normalized(track.terms().major), -track.apoapsis(), track.periapsis()),
      axis(track.terms().minor / half_width, -half_width, half_width), axis(track.normal(), 0, 0)};
  const unsigned clear = HWY_DYNAMIC_DISPATCH(arcs_clear_of_box)(hulls_of(path, low, high), box);
  return {.inbound = (clear & 0b1100U) != 0b1100U, .outbound = (clear & 0b0011U) != 0b0011U};
}

}  // namespace periapse
#endif
