#include "game/forces.hpp"

#include "game/frames.hpp"
#include "game/game.hpp"

namespace periapse::krpc {
namespace {

/// Returns false if its part or its frame is gone.
bool add_to(std::map<VesselId, SetLoad>& loads, Game& game, const PartForce& own) try {
  const VesselStatus vessel = game.readings.vessel(game.readings.locate(own.part).vessel);
  const ReferenceFrame frame(game, own.frame, {});
  const Vec3 point = state_about(game, vessel.body, frame.locate(own.position)).position;
  const Rotation to_craft = vessel.attitude.inverse();
  const Vec3 force = to_craft * (frame.axes * own.force);
  SetLoad& load = loads.try_emplace(vessel.id, SetLoad{vessel.id}).first->second;
  load.force += force;
  load.torque += cross(to_craft * (point - vessel.state.position), force);
  return true;
} catch (const Refusal&) {
  return false;
}

}  // namespace

bool push_parts(Game& game, bool is_on_rails) {
  GameState& state = game.state;
  if (state.forces.empty() && state.pushed.empty()) return false;
  std::map<VesselId, SetLoad> loads;
  std::erase_if(state.forces, [&](const auto& entry) {
    const bool is_live = is_on_rails || add_to(loads, game, entry.second);
    return !is_live || entry.second.is_brief;
  });
  for (const VesselId id : std::exchange(state.pushed, {})) {
    if (!loads.contains(id)) game.offer(SetLoad{id});
  }
  for (const auto& [id, load] : loads) {
    game.offer(load);
    state.pushed.insert(id);
  }
  return !loads.empty();
}

void stop_pushing(Game& game) {
  for (std::size_t i = 0; i < game.world().vessel_count(); ++i) {
    if (game.world().is_stepping(VesselId::at(i))) game.offer(SetLoad{VesselId::at(i)});
  }
}

}  // namespace periapse::krpc
