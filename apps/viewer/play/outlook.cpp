#include "play/outlook.hpp"

namespace periapse::viewer {
namespace {

/// For each stage, how long it will burn over how long it would with every tank full.
std::vector<double> fuel_shares(Craft craft, std::span<const StageReport> stages) {
  for (Part& part : craft.parts) {
    for (Tank& tank : part.tanks) tank.amount = tank.capacity;
  }
  const std::vector<StageReport> full = analyse_stages(craft);
  std::vector<double> shares(stages.size());
  for (std::size_t i = 0; i < shares.size(); ++i) {
    const double most = burn_time_of(full[i]);
    shares[i] = most > burn_time_of(stages[i]) ? burn_time_of(stages[i]) / most : 1;
  }
  return shares;
}

std::optional<ClosestApproach> approach_of(const PlaySession& session) {
  const World& world = session.world();
  const Trajectory& path = session.trajectory();
  if (path.patches.empty()) return std::nullopt;
  if (const auto* body = std::get_if<BodyId>(&session.target()))
    return closest_approach(world.system(), path, *body);
  const auto* vessel = std::get_if<VesselId>(&session.target());
  if (vessel == nullptr) return std::nullopt;
  const Horizon horizon{.until = path.patches.back().end, .patches = 4, .revolutions = 20};
  return closest_approach(world.system(), path, world.predict(*vessel, horizon));
}

}  // namespace

Outlook outlook_of(const PlaySession& session) {
  Outlook outlook{.stages = {}, .fuel = {}, .approach = approach_of(session)};
  if (!session.active()) return outlook;
  const VesselStatus vessel = session.world().vessel(session.active());
  if (vessel.craft == nullptr || vessel.is_gone()) return outlook;
  outlook.stages = analyse_stages(*vessel.craft);
  outlook.fuel = fuel_shares(*vessel.craft, outlook.stages);
  return outlook;
}

}  // namespace periapse::viewer
