#include "game/transfers.hpp"

#include <algorithm>

#include "game/game.hpp"

namespace periapse::krpc {
namespace {

/// Each move rebuilds the vessel, so there is not one in every tick.
constexpr double pump_interval = 0.1;  // s

/// The units that the one has and the other has room for.
double movable(Game& game, const TankTransfer& transfer) {
  const auto from = game.readings.find_part(transfer.from);
  const auto to = game.readings.find_part(transfer.to);
  if (!from || !to || from->vessel != to->vessel) return 0;
  const std::shared_ptr<const Craft> craft = game.world().present_craft(from->vessel);
  const auto tank_at = [&](PartPlace place) {
    return *std::ranges::find(craft->parts[place.index].tanks, transfer.resource, &Tank::resource);
  };
  const Tank source = tank_at(*from);
  const Tank sink = tank_at(*to);
  return source.flow == Flow::none ? 0 : std::min(source.amount, sink.capacity - sink.amount);
}

}  // namespace

void pump(Game& game, TankTransfer& transfer) {
  if (transfer.is_complete) return;
  const double due = transfer.rate * (game.now() - std::exchange(transfer.since, game.now()));
  const double left = std::min(movable(game, transfer), transfer.wanted - transfer.moved);
  const double amount = std::min(due, left);
  transfer.is_complete = due >= left;
  if (!(amount > 0)) return;
  game.offer(TransferResource{game.readings.locate(transfer.from).vessel, transfer.from,
                              transfer.to, transfer.resource, amount});
  transfer.moved += amount;
}

bool run_transfers(Game& game) {
  bool is_running = false;
  for (auto& [serial, transfer] : game.state.transfers) {
    if (game.now() - transfer.since >= pump_interval - game.world().step() / 2)
      pump(game, transfer);
    is_running = is_running || !transfer.is_complete;
  }
  return is_running;
}

}  // namespace periapse::krpc
