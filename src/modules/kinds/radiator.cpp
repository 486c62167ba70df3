// A radiator panel.
#include "modules/shared.hpp"

namespace periapse {

template <>
Behaviour declare<Radiator>() {
  Behaviour kind = make_kind<Radiator>();
  kind.game_modules = {"ModuleActiveRadiator"};
  return kind;
}

}  // namespace periapse
