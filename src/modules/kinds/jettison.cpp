// Empties its part's tanks at once, as an ore tank can.
#include <algorithm>

#include "modules/shared.hpp"

namespace periapse {

struct Jettison {
  static constexpr std::string_view kind_name = "jettison";
};

template <>
Behaviour declare<Jettison>() {
  Behaviour kind = make_kind<Jettison>();
  kind.game_modules = {"ModuleFuelJettison"};
  kind.fields = {{.name = "is_empty",
                  .stale = Stale::structure,
                  .access = Access::hidden,
                  .get = [](const Part& part,
                            ModuleIndex) { return part.mass() == part.dry_mass ? 1.0 : 0.0; },
                  .set =
                      [](Part& part, ModuleIndex, double) {
                        for (Tank& tank : part.tanks) tank.amount = 0;
                      }}};
  kind.actions = {{"jettison", "is_empty", 1, {"FuelJettisonAction", "JettisonAction"}}};
  return kind;
}

}  // namespace periapse
