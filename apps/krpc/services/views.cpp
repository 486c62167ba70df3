#include "services/views.hpp"

#include <algorithm>

#include "client.hpp"
#include "periapse/text.hpp"

namespace periapse::krpc {

BodyView::BodyView(Call& call, BodyId id) : game(call.game), body(game.body(id)) {}

VesselView::VesselView(Call& call, VesselId vessel)
    : VesselStatus(call.game.readings.vessel(vessel)),
      game(call.game),
      dialect(call.dialect),
      client(call.client.id) {}

void VesselView::require_parts() const {
  if (craft == nullptr) refuse_operation(printable(name) + " is a bare object, with no parts");
}

const Craft& VesselView::parts() const {
  require_parts();
  if (!idle_craft_) idle_craft_ = game.readings.idle_craft(id);
  return idle_craft_ ? *idle_craft_ : *craft;
}

const Instruments& VesselView::instruments() const {
  require_parts();
  return game.readings.instruments(id);
}

const ActuatorReadings& VesselView::actuators() const {
  require_parts();
  return game.readings.actuators(id);
}

const MassProperties& VesselView::mass_properties() const {
  require_parts();
  return game.readings.mass(id);
}

double VesselView::mass() const {
  // The tanks lag what has been burned by up to a tenth of a second.
  const bool burns = std::ranges::any_of(
      parts().parts, [](const Part& it) { return it.engine_state().spool > 0; });
  return burns ? instruments().mass : mass_properties().mass;
}

Rotation VesselView::to_axes() const {
  return parts().parts[parts().control].pose.rotation.inverse();
}

Air VesselView::air() const { return air_at(game, body, state.position); }

PartView::PartView(Call& call, PartPlace place)
    : game(call.game),
      vessel(call, place.vessel),
      index(place.index),
      part(vessel.parts().parts[index]),
      type(*part.type) {}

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
