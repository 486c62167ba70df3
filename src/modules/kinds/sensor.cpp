// Reports the vessels that come near; see world/sensing.cpp. The game has no such module.
#include "modules/shared.hpp"

namespace periapse {
namespace {

FigureList sensor_figures(Sensor& it) {
  return {{"is_active", &it.is_active}, {"range", &it.range}};
}

}  // namespace

template <>
Behaviour declare<Sensor>() {
  return make_kind<Sensor>(sensor_figures);
}

}  // namespace periapse
