// What lies round a camera.
#include "c/conversions.hpp"
#include "c/output.hpp"
#include "c/registry.hpp"

using namespace periapse;
using namespace periapse::c;

PeriapseResult periapse_vessel_observer(PeriapseVesselId vessel, PeriapseObserver* observer) {
  return with_member(vessel, [&](const HostedWorld& host, VesselId id) {
    const auto [body, position] = host.world().observer_at(id);
    required(observer, "observer") = {host.wrap(body), to_c(position)};
  });
}

PeriapseResult periapse_vessel_pose(PeriapseVesselId vessel, const PeriapseObserver* observer,
                                    PeriapsePose* pose) {
  return with_member(vessel, [&](const HostedWorld& host, VesselId id) {
    const Observer origin = host.unwrap(required(observer, "observer"));
    required(pose, "pose") = to_c(host.world().pose(id, origin));
  });
}

PeriapseResult periapse_world_neighbours(PeriapseWorldId world, const PeriapseObserver* observer,
                                         double radius, PeriapseNeighbour* neighbours,
                                         size_t capacity, size_t* count) {
  return with_world(world, [&](const HostedWorld& host) {
    const Output output(neighbours, capacity, count);
    const Observer origin = host.unwrap(required(observer, "observer"));
    require_argument(radius >= 0, "a radius must be at least 0");
    output.write(host.world().neighbours(origin, radius), [&](const Neighbour& neighbour) {
      return PeriapseNeighbour{host.wrap(neighbour.vessel), to_c(neighbour.position)};
    });
  });
}

PeriapseResult periapse_world_cast_ray(PeriapseWorldId world, const PeriapseObserver* observer,
                                       const PeriapseRay* ray, PeriapseRayContact* contact) {
  return with_world(world, [&](const HostedWorld& host) {
    const Observer origin = host.unwrap(required(observer, "observer"));
    const PeriapseRay& given = required(ray, "ray");
    const Ray line{from_c(given.origin), normalized(from_c(given.direction))};
    require_argument(is_finite(line.origin) && length(line.direction) > 0 && given.range >= 0,
                     "a ray needs a finite origin, a direction, and a range of at least 0");
    const RayContact first =
        host.world()
            .cast_ray(origin, line, given.range, host.unwrap_or_null(given.ignored))
            .value_or(RayContact{});
    required(contact, "contact") = {host.wrap(first.vessel), host.wrap(first.part), first.distance,
                                    to_c(first.point)};
  });
}
