#include "services/views.hpp"

#include <algorithm>

#include "client.hpp"

namespace periapse::krpc {
namespace {

const Body& find_body(const System& system, BodyId id) {
  if (!system.contains(id)) refuse_operation("there is no such body");
  return system[id];
}

}  // namespace

BodyView::BodyView(Call& call, BodyId id) : game(call.game), body(find_body(game.system(), id)) {}

VesselView::VesselView(Call& call, VesselId vessel)
    : VesselStatus(call.game.readings.vessel(vessel)),
      game(call.game),
      dialect(call.dialect),
      client(call.client.id) {}

const Craft& VesselView::parts() const {
  if (craft == nullptr) refuse_operation(printable(name) + " is a bare object, with no parts");
  return *craft;
}

const Instruments& VesselView::instruments() const {
  static_cast<void>(parts());
  return game.readings.instruments(id);
}

const ActuatorReadings& VesselView::actuators() const {
  static_cast<void>(parts());
  return game.readings.actuators(id);
}

const MassProperties& VesselView::mass_properties() const {
  static_cast<void>(parts());
  return game.readings.mass(id);
}

double VesselView::mass() const {
  // The tanks lag what has been burned by up to a tenth of a second.
  const bool burns =
      std::ranges::any_of(parts().parts, [](const Part& it) { return it.spool > 0; });
  return burns ? instruments().mass : mass_properties().mass;
}

Air VesselView::air() const { return air_at(game, body, state.position); }

PartView::PartView(Call& call, PartPlace place)
    : game(call.game),
      vessel(call, place.vessel),
      index(place.index),
      part(vessel.parts().parts[index]),
      type(*part.type) {}

void PartView::adjust(Authority Part::* member,
                      const std::function<void(Authority&)>& change) const {
  Authority authority = part.*member;
  change(authority);
  SetPart command{vessel.id, part.id};
  (member == &Part::steering ? command.steering : command.thrusters) = authority;
  game.order(command);
}

Air air_at(const Game& game, BodyId body, Vec3 position, std::optional<Time> time) {
  const Body& own = game.system()[body];
  const double altitude = length(position) - own.radius;
  if (own.atmosphere.depth == 0 || altitude >= own.atmosphere.depth) return {};
  return own.atmosphere.air_at(altitude,
                               game.system().climate_at(body, position, time.value_or(game.now())));
}

double share_of(Float value) { return std::clamp(value.value, 0.0, 1.0); }

void wait_a_tick(Call& call) {
  call.is_done = [] { return true; };
}

}  // namespace periapse::krpc
