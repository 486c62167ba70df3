// Parts and Part.

#include "game/comm_net.hpp"
#include "services/fittings.hpp"

namespace periapse::krpc {
namespace {

using Kind = FrameKey::Kind;
using ThisPart = const RemotePart&;
using In = const RemoteFrame&;
using Among = const RemoteParts&;

std::vector<PartRef> select(const VesselView& vessel,
                            const std::function<bool(const Part&, PartIndex)>& wanted) {
  std::vector<PartRef> chosen;
  for (PartIndex i = 0; const Part& part : vessel.parts().parts) {
    if (wanted(part, i++)) chosen.push_back({part.id});
  }
  return chosen;
}

void serve_lists(Members& parts) {
  parts.get("All",
            [](Among it) { return select(it, [](const Part&, PartIndex) { return true; }); });
  parts.get("Root", [](Among it) {
    return select(it, [](const Part& part, PartIndex) { return !part.parent; })[0];
  });
  parts.get("Controlling", [](Among it) {
    const PartRef part{it.parts().parts[it.parts().control].id};
    const bool has_one =
        control_source(it.parts()) != ControlSource::none || it.kept().has_control_point;
    return has_one ? std::optional(part) : std::nullopt;
  });
  parts.set("Controlling", [](Among it, PartRef part) {
    it.game.order(ControlFrom{it.id, part.key});
    it.kept().has_control_point = true;
  });
  parts.method("WithName", {"name"}, [](Among it, const std::string& name) {
    return select(it, [&](const Part& part, PartIndex) { return part.type->name == name; });
  });
  parts.method("WithTitle", {"title"}, [](Among it, const std::string& title) {
    return select(it, [&](const Part& part, PartIndex) { return part.type->title == title; });
  });
  parts.method("WithTag", {"tag"}, [](Among it, const std::string& tag) {
    return select(it, [&](const Part& part, PartIndex) { return part.tag == tag; });
  });
  parts.method("InStage", {"stage"}, [](Among it, int stage) {
    return select(it, [&](const Part&, PartIndex index) { return stage_of(it, index) == stage; });
  });
  parts.method("InDecoupleStage", {"stage"}, [](Among it, int stage) {
    return select(it, [&](const Part&, PartIndex index) {
      return it.game.readings.drop_stages(it.id)[index] == stage;
    });
  });
}

/// The other ends of the fuel lines that lead into it, or out of it.
std::vector<PartRef> piped(ThisPart it, bool inward) {
  if (it.part.pipes_fuel && it.type.has<Link>()) refuse_operation("Part is a fuel line");
  const std::vector<Part>& parts = it.vessel.parts().parts;
  std::vector<PartRef> ends;
  for (PartIndex i = 0; i < parts.size(); ++i) {
    const Part& line = parts[i];
    if (!line.pipes_fuel || !line.linked_to) continue;
    const PartIndex source = line.type->has<Link>() ? line.parent.value_or(i) : i;
    if (it.index == (inward ? *line.linked_to : source))
      ends.push_back({parts[inward ? source : *line.linked_to].id});
  }
  return ends;
}

bool is_radial(ThisPart it) {
  return it.part.parent && (it.part.node == surface_node || it.part.parent_node == surface_node);
}

void serve_tree(Members& part) {
  part.get("Vessel", [](ThisPart it) { return VesselRef{it.vessel.id}; });
  part.get("Parent", [](ThisPart it) {
    const auto parent = it.part.parent;
    return parent ? std::optional(PartRef{it.vessel.parts().parts[*parent].id}) : std::nullopt;
  });
  part.get("Children", [](ThisPart it) {
    return select(it.vessel,
                  [&](const Part& other, PartIndex) { return other.parent == it.index; });
  });
  part.get("AxiallyAttached", [](ThisPart it) { return it.part.parent && !is_radial(it); });
  part.get("RadiallyAttached", &is_radial);
  part.get("Stage", [](ThisPart it) { return stage_of(it.vessel, it.index); });
  part.get("DecoupleStage",
           [](ThisPart it) { return it.game.readings.drop_stages(it.vessel.id)[it.index]; });
  part.get("Crossfeed", [](ThisPart it) { return it.part.crossfeed; });
  part.get("IsFuelLine", [](ThisPart it) { return it.part.pipes_fuel && it.type.has<Link>(); });
  part.get("FuelLinesFrom", [](ThisPart it) { return piped(it, true); });
  part.get("FuelLinesTo", [](ThisPart it) { return piped(it, false); });
}

Mat3 part_inertia(ThisPart it) { return it.part.inertia(); }

template <Vec3 PartDrag::* Force>
Vec3 air_force(ThisPart it, In frame) {
  const Air air = it.vessel.air();
  if (air.density == 0) return {};
  const Vec3 airspeed = it.vessel.attitude.inverse() * it.vessel.airspeed();
  const DragReport report =
      it.game.readings.wind_tunnel(it.vessel.id)
          .measure({airspeed, air.density, length(airspeed) / air.speed_of_sound});
  return frame.direction_of(it.vessel.attitude * (report.parts[it.index].*Force));
}

void serve_body(Members& part) {
  part.get("Mass", [](ThisPart it) { return counted_mass(it.vessel.parts(), it.index); });
  part.get("DryMass", [](ThisPart it) {
    const double stores = it.part.mass() - it.part.dry_mass;
    return std::max(0.0, counted_mass(it.vessel.parts(), it.index) - stores);
  });
  part.get("Massless", [](ThisPart it) { return is_massless(it.part); });
  part.get("MomentOfInertia", [](ThisPart it) {
    const Mat3 inertia = part_inertia(it);
    return Vec3{inertia.x.x, inertia.y.y, inertia.z.z};
  });
  part.get("InertiaTensor", [](ThisPart it) { return tensor_of(part_inertia(it)); });
  serve_frame<RemotePart, Kind::part>(part, "ReferenceFrame");
  serve_frame<RemotePart, Kind::part_centre>(part, "CenterOfMassReferenceFrame");
  serve_pose<RemotePart, Kind::part>(part);
  part.method("CenterOfMass", {in_frame}, [](ThisPart it, In frame) {
    return frame.position_of(it.frame(Kind::part_centre).origin);
  });
  part.method("Velocity", {in_frame},
              [](ThisPart it, In frame) { return frame.velocity_of(it.frame(Kind::part).origin); });
  part.method("BoundingBox", {in_frame},
              [](ThisPart it, In frame) { return box_round(it.vessel, {&it.part, 1}, frame); });
  part.method("Drag", {in_frame}, &air_force<&PartDrag::drag>);
  part.method("Lift", {in_frame}, &air_force<&PartDrag::lift>);
}

void serve_limits(Members& part) {
  part.get("Temperature", [](ThisPart it) { return it.part.internal_temperature; });
  part.get("SkinTemperature", [](ThisPart it) { return it.part.temperature; });
  part.get("MaxTemperature", [](ThisPart it) {
    const double own = it.type.maximum_internal_temperature;
    return own > 0 ? own : it.type.maximum_temperature;
  });
  part.get("MaxSkinTemperature", [](ThisPart it) { return it.type.maximum_temperature; });
  part.get("ImpactTolerance", [](ThisPart it) { return it.type.crash_tolerance; });
  part.get("Shielded", [](ThisPart it) -> bool {
    return it.game.world().shielded_parts(it.vessel.id)[it.index];
  });
  part.get<Float>("StaticPressure", [](ThisPart it) { return it.vessel.air().pressure; });
  part.get<Float>("DynamicPressure", [](ThisPart it) { return it.vessel.dynamic_pressure(); });
}

}  // namespace

void serve_parts(Table& table) {
  Members(table, classes::vessel).get("Parts", [](const RemoteVessel& it) {
    return RemoteParts::Ref{it.id};
  });
  Members parts(table, parts_class);
  serve_lists(parts);
  Members part(table, classes::part);
  part.get("Name", [](ThisPart it) { return it.type.name; });
  part.get("Title", [](ThisPart it) { return it.type.title; });
  part.get("Tag", [](ThisPart it) { return it.part.tag; });
  part.set("Tag", [](ThisPart it, const std::string& tag) {
    it.game.order(SetPart{it.vessel.id, it.part.id, tag});
  });
  part.get("Cost", [](ThisPart it) { return it.type.cost; });
  part.get("HasRealFuelsTank", [](PartRef /*part*/) { return false; });
  serve_tree(part);
  serve_body(part);
  serve_limits(part);
}

}  // namespace periapse::krpc
