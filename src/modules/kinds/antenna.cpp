// An antenna, other than the one that is built into a pod.
#include "modules/shared.hpp"

namespace periapse {
namespace {

std::optional<Antenna> read_antenna(Config module, Config /*part*/) {
  return module.text("antennaType") == "INTERNAL" ? std::nullopt : std::optional(Antenna{});
}

}  // namespace

template <>
Behaviour declare<Antenna>() {
  Behaviour kind = make_kind<Antenna>(nullptr, read_antenna);
  kind.game_modules = {"ModuleDataTransmitter"};
  return kind;
}

}  // namespace periapse
