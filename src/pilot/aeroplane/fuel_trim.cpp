#include "pilot/aeroplane/fuel_trim.hpp"

#include <algorithm>
#include <vector>

namespace periapse::aeroplane {
namespace {

struct TrimTank {
  PartId part;
  double station = 0;  // m toward the nose
  Tank tank;
};

/// From the tail to the nose. Those of a payload are left alone.
std::vector<TrimTank> trim_tanks(const Craft& craft, std::string_view resource) {
  const Vec3 nose = craft.parts[craft.control].pose.rotation * Vec3{0, 0, 1};
  const std::vector<int> drops = drop_stages(craft);
  std::vector<TrimTank> tanks;
  for (std::size_t i = 0; i < drops.size(); ++i) {
    const Part& part = craft.parts[i];
    for (const Tank& tank : part.tanks) {
      if (tank.resource == resource && tank.unit_mass > 0 && tank.flow != Flow::none &&
          !tank.locked && drops[i] < 0)
        tanks.push_back({part.id, dot(mass_properties(part).centre, nose), tank});
    }
  }
  std::ranges::stable_sort(tanks, {}, &TrimTank::station);
  return tanks;
}

}  // namespace

double pump_fuel_forward(Cockpit& cockpit, double distance) {
  constexpr double least_arm = 0.5;                // m
  double moment = distance * cockpit.gauges.mass;  // kg m still to be moved
  double pumped = 0;
  // Oxidiser goes first, since it has no more use for that.
  for (const char* resource : {"Oxidizer", "LiquidFuel", "MonoPropellant"}) {
    std::vector<TrimTank> tanks = trim_tanks(cockpit.craft(), resource);
    std::size_t rear = 0;
    std::size_t end = tanks.size();
    while (moment > 1 && rear + 1 < end) {
      TrimTank& from = tanks[rear];
      TrimTank& to = tanks[end - 1];
      const double arm = to.station - from.station;
      if (arm < least_arm) break;
      const double room = to.tank.capacity - to.tank.amount;
      const double amount =
          std::min({from.tank.amount, room, moment / (arm * from.tank.unit_mass)});
      if (amount > 0) {
        cockpit.commands.emplace_back(
            TransferResource{cockpit.vessel.id, from.part, to.part, resource, amount});
      }
      from.tank.amount -= amount;
      to.tank.amount += amount;
      moment -= amount * from.tank.unit_mass * arm;
      pumped += amount * from.tank.unit_mass;
      if (amount == room) {
        --end;
      } else {
        ++rear;
      }
    }
  }
  return pumped;
}

}  // namespace periapse::aeroplane
