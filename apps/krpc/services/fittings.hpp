// The classes that stand for one thing that a part can do, such as Engine or Leg.
#pragma once

#include "services/classes.hpp"

namespace periapse::krpc {

using PartTest = bool (*)(const PartType&);

inline constexpr auto parts_class = in_space_center("Parts", "The parts of a vessel.");
using RemoteParts = Remote<parts_class, VesselView>;

/// Adds Part.`one` and Parts.`many`, for the parts that `Has` it, and returns the class's own
/// members, the first of which leads back to the part.
template <const Declaration& Class, PartTest Has>
Members serve_fitting(Table& table, std::string_view one, std::string_view many) {
  using Fitting = Ref<Class, PartId>;
  Members(table, classes::part).get(one, [](const RemotePart& it) {
    return Has(it.type) ? std::optional(Fitting{it.part.id}) : std::nullopt;
  });
  Members(table, parts_class).get(many, [](const RemoteParts& it) {
    std::vector<Fitting> fittings;
    for (const Part& part : it.parts().parts) {
      if (Has(*part.type)) fittings.push_back({part.id});
    }
    return fittings;
  });
  Members members(table, Class);
  members.get("Part", [](Fitting it) { return PartRef{it.key}; });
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

/// As `Part::is_deployed`, except that a fixed part is always out, and so is a shed fairing.
bool is_out(const Part& part);
/// As `is_out`, except that legs, wheels and antennas count only once they have got there.
bool counts_as_out(const Part& part);
/// Does nothing where it already is so, or is shielded.
void deploy(const PartView& it, bool deployed);

/// Lets go at a decoupler, a clamp or a port, and returns the vessel that comes free.
VesselRef let_go(Call& call, const PartView& it);

inline std::string name_of(bool Authority::* flag) {
  if (flag == &Authority::is_on) return "is_on";
  if (flag == &Authority::pitches) return "pitches";
  return flag == &Authority::yaws ? "yaws" : "rolls";
}

/// Adds a property for one flag of the `Authority` of a part's module.
template <class Self, class Figures, bool Authority::* Flag, bool Inverted = false>
void serve_switch(Members& members, std::string_view name) {
  members.get(name,
              [](const Self& it) { return it.part.template state<Figures>().*Flag != Inverted; });
  members.set(name, [](const Self& it, bool value) {
    it.game.offer(SetField{it.vessel.id, it.part.id, std::string(Figures::kind_name), name_of(Flag),
                           value != Inverted ? 1.0 : 0.0});
  });
}

template <class Self, class Figures>
void serve_limit(Members& members, std::string_view name) {
  members.get<Float>(name, [](const Self& it) { return it.part.template state<Figures>().limit; });
  members.set(name, [](const Self& it, Float value) {
    it.game.offer(SetField{it.vessel.id, it.part.id, std::string(Figures::kind_name), "limit",
                           share_of(value)});
  });
}

}  // namespace periapse::krpc
