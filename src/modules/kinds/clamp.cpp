// Holds a vessel to the ground until it is released.
#include "modules/shared.hpp"

namespace periapse {

template <>
Behaviour declare<Clamp>() {
  Behaviour kind = make_kind<Clamp>();
  kind.game_modules = {"LaunchClamp"};
  add_release(kind, {"ReleaseClamp"});
  kind.main_action = "release";
  return kind;
}

}  // namespace periapse
