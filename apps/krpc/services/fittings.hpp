// The classes that stand for one thing that a part can do, such as Engine or Leg.
#pragma once

#include <algorithm>

#include "game/overrides.hpp"
#include "services/classes.hpp"

namespace periapse::krpc {

using PartTest = bool (*)(const PartType&);

inline constexpr auto parts_class = in_space_center("Parts", "The parts of a vessel.");
using RemoteParts = Remote<parts_class, VesselView>;

/// Adds Part.`one` and Parts.`many`, for the parts that `Has` it, and returns the class's own
/// members, the first of which leads back to the part.
template <const Declaration& Class, PartTest Has, class View = PartView>
Members serve_fitting(Table& table, std::string_view one, std::string_view many) {
  using Fitting = Ref<Class, typename View::Key>;
  Members(table, classes::part).get(one, [](const RemotePart& it) {
    return Has(it.type) ? std::optional(Fitting{{it.part.id}}) : std::nullopt;
  });
  Members(table, parts_class).get(many, [](const RemoteParts& it) {
    std::vector<Fitting> fittings;
    for (const Part& part : it.parts().parts) {
      if (Has(*part.type)) fittings.push_back({{part.id}});
    }
    return fittings;
  });
  Members members(table, Class);
  members.get("Part", [](const Remote<Class, View>& it) { return PartRef{it.part.id}; });
  return members;
}

template <class Figures>
bool has(const PartType& type) {
  return type.has<Figures>();
}

inline bool has_leg(const PartType& type) {
  return type.has<Wheel>() && type.figures<Wheel>().is_leg;
}
inline bool has_wheel(const PartType& type) {
  return type.has<Wheel>() && !type.figures<Wheel>().is_leg;
}
inline bool has_panel(const PartType& type) {
  return type.has<Generator>() && type.figures<Generator>().is_solar;
}
inline bool has_flap(const PartType& type) {
  return type.has<Wing>() && type.figures<Wing>().range > 0;
}

inline bool has_reverser(const PartType& type) { return type.figures<Engine>().has_reverser; }
/// The index among its drills of the one that works the ground.
std::optional<std::size_t> ground_drill(const PartType& type);
inline bool has_harvester(const PartType& type) { return ground_drill(type).has_value(); }

inline double rpm_of(const Part& rotor) {
  return std::abs(rotor.state<Servo>().velocity) * 60 / 360;
}

/// As `Part::is_deployed`, except that a fixed part is always out, and so is a shed fairing.
bool is_out(const Part& part);
/// As `is_out`, except that legs, wheels, antennas and drills count only once they have got there.
bool counts_as_out(const Part& part);
PanelReading read_panel(const PartView& it);
/// Does nothing where it already is so, or is shielded.
void deploy(const PartView& it, bool deployed);

/// Lets go at a decoupler, a clamp or a port, and returns the vessel that comes free.
VesselRef let_go(Call& call, const PartView& it);

/// Brings the value into the field's range. As in the game, a part that refuses it stays as it is.
void write_field(const PartView& it, std::string_view kind, std::string_view field, double value,
                 std::optional<std::size_t> instance = {});

/// A field of a part's modules of one kind, as the game shows it.
struct Setting {
  std::string_view kind;
  std::string_view field;
  double scale = 1;  // the game's value over ours; for a flag, -1 is its opposite
  void (*check)(const PartView&) = nullptr;  // refuses a part that has no such setting

  [[nodiscard]] double read(const PartView& it) const;
  void write(const PartView& it, double value) const;
};

template <class Self>
void serve_flag(Members& members, std::string_view name, Setting flag) {
  members.get(name, [flag](const Self& it) { return (flag.read(it) != 0) == (flag.scale > 0); });
  members.set(name, [flag](const Self& it, bool value) {
    flag.write(it, value == (flag.scale > 0) ? flag.scale : 0);
  });
}

template <class Self>
void serve_reading(Members& members, std::string_view name, Setting number) {
  members.get<Float>(name, [number](const Self& it) { return number.read(it); });
}

template <class Self>
void serve_number(Members& members, std::string_view name, Setting number) {
  serve_reading<Self>(members, name, number);
  members.set(name, [number](const Self& it, Float value) { number.write(it, value); });
}

template <class Self>
void serve_axes(Members& members, std::string_view kind) {
  serve_flag<Self>(members, "PitchEnabled", {kind, "pitches"});
  serve_flag<Self>(members, "YawEnabled", {kind, "yaws"});
  serve_flag<Self>(members, "RollEnabled", {kind, "rolls"});
}

/// Each of its numbers is brought between -1 and 1.
inline Vec3 as_input(Vec3 demand) {
  return {std::clamp(demand.x, -1.0, 1.0), std::clamp(demand.y, -1.0, 1.0),
          std::clamp(demand.z, -1.0, 1.0)};
}

}  // namespace periapse::krpc
