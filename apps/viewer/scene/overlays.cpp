#include "scene/overlays.hpp"

#include <algorithm>
#include <numeric>

#include "periapse/aerodynamics.hpp"
#include "periapse/observation.hpp"
#include "periapse/text.hpp"

namespace periapse::viewer {
namespace {

constexpr Ink ghost{{200, 212, 230}, 46};
constexpr std::size_t worst_count = 5;

void add_arrow(Scene& scene, Vec3 from, Vec3 along, Ink ink) {
  const Vec3 tip = from + along;
  const double head = std::min(length(along) / 3, 9 / scene.lens.pixels(1, tip));
  const Vec3 back = normalized(along) * -head;
  const Vec3 aside = normalized(cross(along, tip - scene.lens.camera.eye)) * (head / 2);
  for (const Vec3 end : {from, tip + back + aside, tip + back - aside})
    scene.add_line(tip, end, ink, 1.8, true);
}

DragReport measure_drag(const World& world, const VesselStatus& vessel) {
  const Instruments gauges = world.instruments(vessel.id);
  const Rotation inward = vessel.attitude.inverse();
  return WindTunnel(*vessel.craft, world.shielded_parts(vessel.id))
      .measure({inward * gauges.surface_velocity, gauges.air.density, gauges.mach,
                inward * vessel.spin});
}

void add_drag(Scene& scene, const Craft& craft, const Pose& pose, double radius,
              const DragReport& report, Findings& findings) {
  const auto drag_of = [&](PartIndex part) { return length(report.parts[part].drag); };
  std::vector<PartIndex> order(craft.parts.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), drag_of);
  const double most = drag_of(order[0]);
  findings.total_drag = length(report.drag);
  findings.repaint.inks.assign(craft.parts.size(), {spectrum(0)});
  for (const PartIndex index : order) {
    if (!(drag_of(index) > 1e-3)) break;
    const Part& part = craft.parts[index];
    const double share = drag_of(index) / most;
    findings.repaint.inks[index] = {spectrum(std::sqrt(share))};
    if (share > 0.04) {
      add_arrow(scene, pose * part.pose.position,
                pose.rotation * report.parts[index].drag * (0.55 * radius / most),
                {{255, 255, 255}});
    }
    if (findings.worst.size() < worst_count)
      findings.worst.push_back({printable(part.type->title), drag_of(index)});
  }
}

/// A plate on each face of each drag cube, with the area that the air still meets.
void add_faces(Scene& scene, const Craft& craft, const Pose& pose, const DragReport& report,
               const Mesh& block, Findings& findings) {
  constexpr std::array<double Vec3::*, 3> axes = {&Vec3::x, &Vec3::y, &Vec3::z};
  double exposed = 0;
  double whole = 0;
  for (std::size_t i = 0; i < craft.parts.size(); ++i) {
    const DragCube& cube = report.parts[i].exposed;
    for (std::size_t face = 0; face < 6; ++face) {
      const auto axis = axes.at(face / 2);
      Vec3 size = cube.size;
      size.*axis = 1;
      const double box_area = size.x * size.y * size.z;
      const double area = report.parts[i].shielded ? 0 : std::min(cube.area.at(face), box_area);
      whole += box_area;
      exposed += area;
      if (!(area > 0.01 * box_area)) continue;
      size = size * (0.96 * std::sqrt(area / box_area));
      size.*axis = 0.01;
      Vec3 middle = cube.centre;
      middle.*axis += cube.size.*axis * (face % 2 == 0 ? 0.5 : -0.5);
      scene.add(block, pose * craft.parts[i].pose * Pose{middle},
                {{spectrum(cube.coefficient.at(face)), 150}, Finish::flat}, size, Layer::glass);
    }
  }
  findings.exposed_share = whole > 0 ? exposed / whole : 0;
}

void paint_shielded(const std::vector<bool>& shielded, Findings& findings) {
  findings.repaint.inks.resize(shielded.size(), ghost);
  for (std::size_t i = 0; i < shielded.size(); ++i) {
    if (!shielded[i]) continue;
    findings.repaint.inks[i] = {shielded_colour};
    ++findings.shielded;
  }
}

void add_regions(Scene& scene, const Craft& craft, const VesselModel& model, const Pose& pose) {
  for (std::size_t i = 0; i < craft.parts.size(); ++i) {
    const Part& part = craft.parts[i];
    auto surface = model.parts[i]->surfaces.begin();
    const auto visit = [&](const Component& component, const Pose& place) {
      const Mesh& mesh = (surface++)->mesh;
      const bool is_idle = component.role == Role::exhaust && !part.engine_state().ignited;
      if (component.role == Role::solid || is_idle) return;
      constexpr std::array colours = {Colour{}, trigger_colour, sensor_colour, exhaust_colour};
      const Ink ink{colours.at(static_cast<std::size_t>(component.role)), 60};
      scene.add(mesh, place, {ink, Finish::flat}, {1, 1, 1}, Layer::glass);
    };
    for_each_shape(part.type->shapes, part.articulation(), visit, pose * part.pose);
  }
}

std::size_t add_contacts(Scene& scene, const World& world, VesselId id, const Pose& pose) {
  const std::vector<ContactPoint> contacts = contact_points(world, id);
  for (const ContactPoint& contact : contacts) {
    const Vec3 point = pose * contact.position;
    scene.add_dot(point, {contact_colour}, 7, true);
    add_arrow(scene, point, pose.rotation * contact.normal * (36 / scene.lens.pixels(1, point)),
              {contact_colour});
  }
  return contacts.size();
}

}  // namespace

Findings add_overlays(Scene& scene, const World& world, const Models& models, VesselId id,
                      const Overlays& overlays) {
  Findings findings;
  const VesselModel* model = models.find(id);
  if (model == nullptr) return findings;
  const VesselStatus vessel = world.vessel(id);
  const Craft& craft = *vessel.craft;
  const Pose pose = world.pose(id, scene.focus);
  findings.repaint.vessel = id;
  if (overlays.drag || overlays.faces) {
    const DragReport report = measure_drag(world, vessel);
    if (overlays.drag) add_drag(scene, craft, pose, model->radius, report, findings);
    if (overlays.faces) add_faces(scene, craft, pose, report, models.stock().block, findings);
  }
  if (overlays.shielded) paint_shielded(world.shielded_parts(id), findings);
  if (overlays.regions) {
    for (const auto& [other, own] : models.vessels())
      add_regions(scene, *world.vessel(other).craft, own, world.pose(other, scene.focus));
    findings.contacts = add_contacts(scene, world, id, pose);
  }
  return findings;
}

}  // namespace periapse::viewer
