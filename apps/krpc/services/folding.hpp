// What the classes that fold have in common.
#pragma once

#include "services/fittings.hpp"

namespace periapse::krpc {

// Each class had its own words for the same five numbers, until 0.6.
inline constexpr std::string_view deploying = "Deployed Retracted Deploying Retracting Broken";
inline constexpr auto common_states = in_space_center("DeployableState", deploying);

template <const Declaration& OldStates>
struct Folding {
  int state = 0;
};

template <const Declaration& OldStates>
struct Wire<Folding<OldStates>> {
  static Type type(Dialect dialect) {
    return {Type::Code::enumeration, dialect == Dialect::protocol_0 ? &OldStates : &common_states};
  }
  static std::string write(Call& /*call*/, Folding<OldStates> value) {
    return write_signed(value.state);
  }
};

/// A `DeployableState`.
int folding_state(const Part& part);

template <const Declaration& Class, const Declaration& States, PartTest Has>
Members serve_folding(Table& table, std::string_view many, std::string_view position = "Deployed") {
  using It = const Remote<Class, PartView>&;
  Members members = serve_fitting<Class, Has>(table, Class.name, many);
  members.get("State", [](It it) { return Folding<States>{folding_state(it.part)}; });
  members.get(position, [](It it) { return counts_as_out(it.part); });
  members.set(position, [](It it, bool deployed) {
    if (!it.type.is_deployable()) refuse_operation("the part does not fold");
    deploy(it, deployed);
  });
  if (position == "Deployed")
    members.get("Deployable", [](It it) { return it.type.is_deployable(); });
  return members;
}

}  // namespace periapse::krpc
