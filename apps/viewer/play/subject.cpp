#include "play/subject.hpp"

#include "periapse/text.hpp"

namespace periapse::viewer {

Observer observer_at(const World& world, const Subject& subject) {
  const auto* vessel = std::get_if<VesselId>(&subject);
  return vessel != nullptr ? world.observer_at(*vessel) : Observer{std::get<BodyId>(subject)};
}

Vec3 position_of(const World& world, const Subject& subject, const Observer& focus) {
  const Observer place = observer_at(world, subject);
  return world.system().relative_state(place.body, focus.body, world.time()).position +
         (place.position - focus.position);
}

std::string name_of(const World& world, const Subject& subject) {
  if (const auto* vessel = std::get_if<VesselId>(&subject))
    return printable(world.vessel(*vessel).name);
  const auto* body = std::get_if<BodyId>(&subject);
  return body != nullptr ? printable(world.system()[*body].name) : "nothing";
}

}  // namespace periapse::viewer
