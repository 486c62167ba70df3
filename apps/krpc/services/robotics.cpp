// RoboticHinge, RoboticRotation, RoboticPiston, RoboticRotor and RoboticController.
#include <algorithm>

#include "services/fittings.hpp"
#include "services/modules.hpp"

namespace periapse::krpc {
namespace {

constexpr auto hinge_class = in_space_center("RoboticHinge", "");
constexpr auto rotation_class = in_space_center("RoboticRotation", "");
constexpr auto piston_class = in_space_center("RoboticPiston", "");
constexpr auto rotor_class = in_space_center("RoboticRotor", "");
constexpr auto controller_class = in_space_center("RoboticController", "A KAL-1000.");
constexpr auto axis_record = in_space_center("RoboticAxis", "Module FieldName");

template <ServoKind Kind>
bool has_servo(const PartType& type) {
  return type.has<Servo>() && type.figures<Servo>().kind == Kind;
}

template <const Declaration& Class, ServoKind Kind>
Members serve_servo(Table& table) {
  using Self = Remote<Class, PartView>;
  Members servo =
      serve_fitting<Class, has_servo<Kind>>(table, Class.name, std::string(Class.name) + "s");
  serve_flag<Self>(servo, "Locked", {"servo", "is_locked"});
  serve_flag<Self>(servo, "MotorEngaged", {"servo", "is_engaged"});
  servo.get("IsMoving",
            [](const Self& it) { return it.part.template state<Servo>().velocity != 0; });
  return servo;
}

/// One that goes to a position, which is an "Angle" or an "Extension".
template <const Declaration& Class, ServoKind Kind>
Members serve_joint(Table& table, const std::string& position) {
  using Self = Remote<Class, PartView>;
  Members joint = serve_servo<Class, Kind>(table);
  serve_reading<Self>(joint, "Current" + position, {"servo", "position"});
  serve_number<Self>(joint, "Target" + position, {"servo", "target"});
  serve_number<Self>(joint, "Min" + position, {"servo", "low"});
  serve_number<Self>(joint, "Max" + position, {"servo", "high"});
  serve_number<Self>(joint, "Rate", {"servo", "speed"});
  joint.remembered<Float>("Damping", 100.0);
  joint.method("MoveHome", {}, [](const Self& it) {
    write_field(it, "servo", "target", it.type.template figures<Servo>().rest);
  });
  return joint;
}

void serve_rotors(Table& table) {
  using Self = Remote<rotor_class, PartView>;
  static constexpr auto motor = [](const Self& it) {
    return Setting{"servo", "motor_size", it.type.figures<Servo>().output / 1000};  // kN m
  };
  Members rotor = serve_servo<rotor_class, ServoKind::rotor>(table);
  serve_number<Self>(rotor, "TargetRPM", {"servo", "rpm"});
  rotor.get<Float>("CurrentRPM", [](const Self& it) { return rpm_of(it.part); });
  serve_flag<Self>(rotor, "Inverted", {"servo", "is_mirrored"});
  serve_number<Self>(rotor, "TorqueLimit", {"servo", "motor_limit", 100});
  serve_number<Self>(rotor, "BrakePercentage", {"servo", "brake", 100});
  rotor.get<Float>("MaxTorque", [](const Self& it) { return motor(it).read(it); });
  rotor.set("MaxTorque", [](const Self& it, Float torque) { motor(it).write(it, torque); });
}

using RemoteController = Remote<controller_class, PartView>;
using ThisController = const RemoteController&;

bool is_axis(const FieldTrack& track) {
  return track.source == FieldTrack::Source::sequence && track.action.empty();
}

/// The field that has this id in the game; null unless a track of this controller could set it.
const ModuleField* axis_field(ThisController it, const RemoteModule& module,
                              const std::string& id) {
  if (module.kind == nullptr || module.vessel.id != it.vessel.id) return nullptr;
  const ModuleField* field = module.kind->find_field(id);
  const bool can_follow = field != nullptr && field->access == ModuleField::Access::setting &&
                          !field->is_flag && field->stale < Stale::structure;
  return can_follow ? field : nullptr;
}

/// Lets `edit` change the curve of a field's track, in the game's units, and returns whether there
/// is one. With `adds`, a missing one is made.
bool edit_axis(ThisController it, const RemoteModule& module, const std::string& id, bool adds,
               const std::function<void(KeyCurve&, double scale)>& edit) {
  const ModuleField* field = axis_field(it, module, id);
  if (field == nullptr) return false;
  std::vector<FieldTrack> tracks = it.part.tracks;
  auto track = std::ranges::find_if(tracks, [&](const FieldTrack& own) {
    return is_axis(own) && own.part == module.index && own.module == module.place &&
           module.kind->find_field(own.field) == field;
  });
  if (track == tracks.end() && !adds) return false;
  if (track == tracks.end())
    track = tracks.insert(track, {.part = module.index,
                                  .module = module.place,
                                  .field = std::string(field->name),
                                  .curve = {}});
  edit(track->curve, field->game_scale);
  it.game.order(SetTracks{it.vessel.id, it.part.id, std::move(tracks)});
  return true;
}

/// The game's time runs from 0 to 1 through the sequence.
bool add_key_frame(ThisController it, const RemoteModule& module, const std::string& id, Float time,
                   Float value) {
  constexpr std::size_t key_limit = 10'000;
  if (!std::isfinite(time) || !std::isfinite(value)) refuse_argument("a key frame must be finite");
  const double x = time * it.part.state<Sequencer>().length;
  return edit_axis(it, module, id, false, [&](KeyCurve& curve, double scale) {
    if (curve.keys.size() >= key_limit) refuse_operation("the axis has too many key frames");
    std::vector<std::vector<double>> rows = {{x, value / scale}};
    for (const KeyCurve::Key& key : curve.keys) {
      if (key.x != x) rows.push_back({key.x, key.y});
    }
    curve = KeyCurve::from_rows(std::move(rows));
  });
}

/// Each track's module, and the game's id for its field.
std::vector<std::pair<RemoteModule::Ref, std::string>> axes_of(ThisController it) {
  std::vector<std::pair<RemoteModule::Ref, std::string>> axes;
  for (const FieldTrack& track : it.part.tracks) {
    if (!is_axis(track)) continue;
    const Part& part = it.vessel.parts().parts[track.part];
    const ModuleField& field = *part.type->modules[track.module].kind->find_field(track.field);
    const bool slides = !field.game_alias.empty() && has_servo<ServoKind::piston>(*part.type);
    const std::string_view id = slides ? field.game_alias : field.game_name;
    axes.emplace_back(RemoteModule::Ref{{part.id, menu_index_of(*part.type, track.module)}},
                      id.empty() ? field.name : id);
  }
  return axes;
}

void serve_axis_lists(Members& controller) {
  controller
      .method("Axes", {},
              [](Call& call, ThisController it) {
                std::vector<std::vector<std::string>> rows;
                for (const auto& [module, id] : axes_of(it))
                  rows.push_back({PartView(call, module.key.part).type.name, id});
                return rows;
              })
      .only(Dialect::protocol_0);
  controller
      .method("Axes", {},
              [](ThisController it) {
                std::vector<Record<axis_record, RemoteModule::Ref, std::string>> rows;
                for (const auto& [module, id] : axes_of(it)) rows.push_back({{module, id}});
                return rows;
              })
      .only(Dialect::protocol_1);
}

void serve_controllers(Table& table) {
  using Id = const std::string&;
  Members controller = serve_fitting<controller_class, has<Sequencer>>(table, "RoboticController",
                                                                       "RoboticControllers");
  serve_flag<RemoteController>(controller, "Enabled", {"sequencer", "is_on"});
  serve_number<RemoteController>(controller, "Position", {"sequencer", "position"});
  serve_reading<RemoteController>(controller, "Length", {"sequencer", "length"});
  serve_reading<RemoteController>(controller, "PlaySpeed", {"sequencer", "speed", 100});
  controller.get("Playing",
                 [](ThisController it) { return it.part.state<Sequencer>().is_playing; });
  controller.method("Play", {},
                    [](ThisController it) { write_field(it, "sequencer", "is_playing", 1); });
  controller.method("Stop", {},
                    [](ThisController it) { write_field(it, "sequencer", "is_playing", 0); });
  controller.method("HasPart", {"part"}, [](ThisController it, const RemotePart& part) {
    return part.vessel.id == it.vessel.id &&
           std::ranges::count(it.part.tracks, part.index, &FieldTrack::part) > 0;
  });
  serve_axis_lists(controller);
  controller.method("AddAxis", {"module", "fieldName"},
                    [](ThisController it, const RemoteModule& module, Id id) {
                      return edit_axis(it, module, id, true, [](KeyCurve&, double) {});
                    });
  controller.method("ClearAxis", {"module", "fieldName"},
                    [](ThisController it, const RemoteModule& module, Id id) {
                      return edit_axis(it, module, id, false,
                                       [](KeyCurve& curve, double) { curve = {}; });
                    });
  controller.method("AddKeyFrame", {"module", "fieldName", "time", "value"}, &add_key_frame);
}

}  // namespace

void serve_robotics(Table& table) {
  serve_joint<hinge_class, ServoKind::hinge>(table, "Angle");
  serve_joint<rotation_class, ServoKind::rotation>(table, "Angle")
      .remembered<bool>("AllowFullRotation", 0.0);
  serve_joint<piston_class, ServoKind::piston>(table, "Extension");
  serve_rotors(table);
  serve_controllers(table);
}

}  // namespace periapse::krpc
