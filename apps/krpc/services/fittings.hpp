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

/// For a module that is `std::optional` in its type.
template <auto Module>
bool has(const PartType& type) {
  return (type.*Module).has_value();
}

inline bool has_engine(const PartType& type) { return !type.engines.empty(); }
inline bool has_leg(const PartType& type) { return type.wheel && type.wheel->is_leg; }
inline bool has_wheel(const PartType& type) { return type.wheel && !type.wheel->is_leg; }
inline bool has_panel(const PartType& type) { return type.generator && type.generator->is_solar; }
inline bool has_flap(const PartType& type) { return type.wing && type.wing->range > 0; }
// These two have only their shape here, so they are known by the game's own naming.
inline bool has_antenna(const PartType& type) { return type.category == "Communication"; }
inline bool has_radiator(const PartType& type) {
  return type.name.starts_with("foldingRad") || type.name.starts_with("radPanel");
}

/// As `Part::is_deployed`, except that a fixed part is always out, and so is a shed fairing.
bool is_out(const Part& part);
/// As `is_out`, except that legs, wheels and antennas count only once they have got there.
bool counts_as_out(const Part& part);
/// Does nothing where it already is so, or is shielded.
void deploy(const PartView& it, bool deployed);

/// Lets go at a decoupler, a clamp or a port, and returns the vessel that comes free.
VesselRef let_go(Call& call, const PartView& it);

/// Adds a property for one field of a part's `Authority`.
template <class Self, Authority Part::* Which, bool Authority::* Flag, bool Inverted = false>
void serve_switch(Members& members, std::string_view name) {
  members.get(name, [](const Self& it) { return it.part.*Which.*Flag != Inverted; });
  members.set(name, [](const Self& it, bool value) {
    it.adjust(Which, [=](Authority& authority) { authority.*Flag = value != Inverted; });
  });
}

template <class Self, Authority Part::* Which>
void serve_limit(Members& members, std::string_view name) {
  members.get<Float>(name, [](const Self& it) { return (it.part.*Which).limit; });
  members.set(name, [](const Self& it, Float value) {
    it.adjust(Which, [=](Authority& authority) { authority.limit = share_of(value); });
  });
}

}  // namespace periapse::krpc
