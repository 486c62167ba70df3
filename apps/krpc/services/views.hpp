// What an object of a client's is at the moment of a call. A view lasts until the next command.
#pragma once

#include "game/game.hpp"
#include "game/orbits.hpp"
#include "wire/values.hpp"

namespace periapse::krpc {

inline constexpr double gravitational_constant = 6.67408e-11;  // m3/(kg s2), as the game has it

struct BodyView {
  using Key = BodyId;
  BodyView(Call& call, BodyId id);

  Game& game;
  const Body& body;
};

struct VesselView : VesselStatus {
  using Key = VesselId;
  VesselView(Call& call, VesselId vessel);

  // Each throws a `Refusal` for an object that has no parts.
  void require_parts() const;
  [[nodiscard]] const Craft& parts() const;
  [[nodiscard]] const Instruments& instruments() const;
  [[nodiscard]] const ActuatorReadings& actuators() const;
  [[nodiscard]] const MassProperties& mass_properties() const;
  [[nodiscard]] double mass() const;
  /// From the craft's frame to the axes of its controlling part.
  [[nodiscard]] Rotation to_axes() const;

  [[nodiscard]] VesselState& kept() const { return game.state_of(id); }
  /// From now on its navball follows its height.
  [[nodiscard]] Sas sas() const {
    game.state_of(id);
    return game.session.sas(id);
  }
  [[nodiscard]] Controls controls() const { return game.world().controls(id); }
  [[nodiscard]] Located centre() const { return {body, state}; }
  [[nodiscard]] Rotation axes() const { return vessel_axes(*this); }
  [[nodiscard]] const Body& home() const { return game.system()[body]; }
  [[nodiscard]] Air air() const;
  /// In the non-rotating axes.
  [[nodiscard]] Vec3 airspeed() const { return surface_velocity(home(), state); }
  [[nodiscard]] double dynamic_pressure() const {
    return air().density * dot(airspeed(), airspeed()) / 2;
  }
  [[nodiscard]] ReferenceFrame frame(FrameKey::Kind kind) const {
    return {game, {kind, id.value}, dialect};
  }

  Game& game;
  Dialect dialect;
  ClientId client;

 private:
  mutable std::shared_ptr<const Craft> idle_craft_;  // outlasts a command, as its parts must
};

struct PartView {
  using Key = PartId;
  PartView(Call& call, PartId id) : PartView(call, call.game.readings.locate(id)) {}
  PartView(Call& call, PartPlace place);

  [[nodiscard]] ReferenceFrame frame(FrameKey::Kind kind, std::uint32_t detail = 0) const {
    return {game, {kind, part.id.value, detail}, vessel.dialect};
  }

  Game& game;
  VesselView vessel;
  PartIndex index;
  const Part& part;
  const PartType& type;
};

struct FrameView : ReferenceFrame {
  FrameView(Call& call, FrameKey frame_key) : ReferenceFrame(call.game, frame_key, call.dialect) {}
};

struct PathView : Path {
  PathView(Call& call, OrbitKey orbit_key) : Path(call.game, orbit_key) {}
};

/// The air at a point, by its latitude and where the sun is at `time`, or else now.
Air air_at(const Game& game, BodyId body, Vec3 position, std::optional<Time> time = {});

/// A setting from 0 to 1.
double share_of(Float value);

/// Makes the reply wait for the next tick.
void wait_a_tick(Call& call);

}  // namespace periapse::krpc
