// Trajectories and the bodies' orbits, through the tessellator.
#include "c/conversions.hpp"
#include "c/output.hpp"
#include "c/registry.hpp"

using namespace periapse;
using namespace periapse::c;

namespace {

/// The conics that a request names, and for each, what a run of it will be labelled.
class Arcs {
 public:
  struct Label {
    std::uint32_t curve;
    std::uint32_t patch;
  };

  Arcs(const HostedWorld& host, const PeriapseLineRequest& request) {
    const World& world = host.world();
    const Observer observer = host.unwrap(request.observer);
    const Horizon horizon = from_c(request.horizon);
    centres_.reserve(world.system().bodies().size());
    for (const Body& body : world.system().bodies())
      centres_.push_back(centre_from(world, observer, body.id));

    for (const auto& vessel : required_span(request.vessels, request.vessel_count, "vessels")) {
      const VesselId id = host.unwrap(vessel);
      add_curve(world.predict(id, horizon, world.nodes(id)).patches);
    }
    for (const auto& body : required_span(request.bodies, request.body_count, "bodies"))
      add_curve(orbit_of(world.system()[host.unwrap(body)], world.time()));
  }

  std::vector<ConicArc> conics;
  std::vector<Label> labels;

 private:
  /// The root has none.
  static std::vector<Patch> orbit_of(const Body& body, Time now) {
    if (!body.parent) return {};
    return {{{body.parent, body.orbit}, now, Time(Time::limit)}};
  }

  void add_curve(std::span<const Patch> patches) {
    for (std::uint32_t i = 0; i < patches.size(); ++i) {
      const Patch& patch = patches[i];
      conics.push_back(
          {patch.orbit.conic, centres_[patch.orbit.body.index()], patch.start, patch.end});
      labels.push_back({curve_count_, i});
    }
    ++curve_count_;
  }

  std::vector<Vec3> centres_;  // by body, from the observer
  std::uint32_t curve_count_ = 0;
};

Camera camera_from_c(const PeriapseCamera& camera) {
  return {.eye = from_c(camera.eye),
          .target = from_c(camera.target),
          .up = from_c(camera.up),
          .vertical_fov = camera.vertical_fov,
          .width = camera.width,
          .height = camera.height,
          .near_plane = camera.near_plane};
}

void draw(HostedWorld& host, const PeriapseLineRequest& request, PeriapseLines& lines) {
  const Output vertices(lines.vertices, lines.vertex_capacity, &lines.vertex_count);
  const Output runs(lines.runs, lines.run_capacity, &lines.run_count);
  const Arcs arcs(host, request);
  const LineOptions options{.tolerance = request.tolerance, .margin = request.margin};
  value_or_fail(host.tessellator.draw(camera_from_c(request.camera), arcs.conics, options,
                                      host.executor.get()),
                PERIAPSE_INVALID_ARGUMENT);
  vertices.write(host.tessellator.vertices(), [](const LineVertex& vertex) {
    return PeriapseLineVertex{vertex.x, vertex.y, vertex.depth};
  });
  runs.write(host.tessellator.runs(), [&](const LineRun& run) {
    const auto [curve, patch] = arcs.labels[run.curve];
    return PeriapseLineRun{curve, patch, run.first, run.count};
  });
}

}  // namespace

PeriapseLineRequest periapse_default_line_request() {
  const Camera camera;
  PeriapseLineRequest request{};
  request.camera = {to_c(camera.eye),  to_c(camera.target), to_c(camera.up), camera.vertical_fov,
                    camera.near_plane, camera.width,        camera.height};
  request.horizon = periapse_default_horizon();
  request.horizon.patches = 1;
  request.tolerance = LineOptions().tolerance;
  return request;
}

PeriapseResult periapse_world_orbit_lines(PeriapseWorldId world, const PeriapseLineRequest* request,
                                          PeriapseLines* lines) {
  return with_world(world, [&](HostedWorld& host) {
    draw(host, required(request, "request"), required(lines, "lines"));
  });
}
