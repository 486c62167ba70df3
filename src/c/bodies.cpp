// Stars, planets and moons.
#include "c/conversions.hpp"
#include "c/registry.hpp"

using namespace periapse;
using namespace periapse::c;

PeriapseResult periapse_world_find_body(PeriapseWorldId world, const char* name,
                                        PeriapseBodyId* body) {
  return with_world(world, [&](const HostedWorld& host) {
    const auto found = host.world().system().find(required_text(name, "name"));
    required(body, "body") = host.wrap(value_or_fail(found, PERIAPSE_NOT_FOUND));
  });
}

PeriapseResult periapse_body_properties(PeriapseBodyId body, PeriapseBody* properties) {
  return with_member(body, [&](const HostedWorld& host, BodyId id) {
    const Body& found = host.world().system()[id];
    required(properties, "properties") = {.name = found.name.c_str(),
                                          .parent = host.wrap(found.parent),
                                          .mu = found.mu,
                                          .radius = found.radius,
                                          .soi_radius = found.soi_radius,
                                          .rotation_period = found.rotation_period,
                                          .atmosphere_depth = found.atmosphere.depth,
                                          .has_ocean = found.terrain.has_ocean,
                                          .colour = to_c(found.colour)};
  });
}

PeriapseResult periapse_body_pose(PeriapseBodyId body, const PeriapseObserver* observer,
                                  PeriapsePose* pose) {
  return with_member(body, [&](const HostedWorld& host, BodyId id) {
    const Observer origin = host.unwrap(required(observer, "observer"));
    const World& world = host.world();
    const double angle = world.system()[id].rotation_at(world.time());
    required(pose, "pose") =
        to_c(Pose{centre_from(world, origin, id), Rotation::about({0, 0, angle})});
  });
}

PeriapseResult periapse_body_ground_height(PeriapseBodyId body, double latitude, double longitude,
                                           double* height) {
  return with_member(body, [&](const HostedWorld& host, BodyId id) {
    required(height, "height") = host.world().ground_height(id, surface_point(latitude, longitude));
  });
}

PeriapseResult periapse_body_ground_at(PeriapseBodyId body, double latitude, double longitude,
                                       PeriapseGround* ground) {
  return with_member(body, [&](const HostedWorld& host, BodyId id) {
    const GroundPoint found = host.world().ground_at(id, surface_point(latitude, longitude));
    required(ground, "ground") = {.height = found.height,
                                  .slope = found.slope,
                                  .normal = to_c(found.normal),
                                  .biome = found.biome != nullptr ? found.biome->name.c_str() : ""};
  });
}
