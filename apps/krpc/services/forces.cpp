// Force.
#include "services/classes.hpp"

namespace periapse::krpc {
namespace {

constexpr auto force_class =
    in_space_center("Force", "It acts until it is removed, or its client leaves.");

struct ForceView {
  using Key = std::uint32_t;
  ForceView(Call& call, Key number) : game(call.game), serial(number), own(find(game, number)) {}

  static PartForce& find(Game& game, Key number) {
    const auto found = game.state.forces.find(number);
    if (found == game.state.forces.end()) refuse_destroyed("the force has been removed");
    game.readings.locate(found->second.part);
    return found->second;
  }

  Game& game;
  Key serial;
  PartForce& own;
};

using RemoteForce = Remote<force_class, ForceView>;
using ThisForce = const RemoteForce&;

template <bool IsBrief>
RemoteForce::Ref add_force(const RemotePart& it, Vec3 force, Vec3 position,
                           const RemoteFrame& frame) {
  constexpr std::size_t force_limit = 10'000;
  if (it.game.state.forces.size() >= force_limit) refuse_operation("there are too many forces");
  const std::uint32_t serial = it.game.next_serial();
  it.game.state.forces[serial] = {it.vessel.client, it.part.id, force,
                                  position,         frame.key,  IsBrief};
  return {serial};
}

}  // namespace

void serve_forces_on_parts(Table& table) {
  const std::vector<Parameter> where = {"force", "position", in_frame};
  Members part(table, classes::part);
  part.method("AddForce", where, &add_force<false>);
  part.method("InstantaneousForce", where,
              [](const RemotePart& it, Vec3 force, Vec3 position, const RemoteFrame& frame) {
                add_force<true>(it, force, position, frame);
              });
  Members force(table, force_class);
  force.get("Part", [](ThisForce it) { return PartRef{it.own.part}; });
  serve_member<RemoteForce, &PartForce::force>(force, "ForceVector");
  serve_member<RemoteForce, &PartForce::position>(force, "Position");
  force.get("ReferenceFrame", [](ThisForce it) { return FrameRef{it.own.frame}; });
  force.set("ReferenceFrame", [](ThisForce it, FrameRef frame) { it.own.frame = frame.key; });
  force.method("Remove", {}, [](ThisForce it) { it.game.state.forces.erase(it.serial); });
}

}  // namespace periapse::krpc
