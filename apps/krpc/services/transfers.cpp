// ResourceTransfer.
#include "game/transfers.hpp"

#include <algorithm>

#include "periapse/text.hpp"
#include "services/classes.hpp"

namespace periapse::krpc {
namespace {

constexpr auto transfer_class = in_space_center(
    "ResourceTransfer",
    "It fills a tenth of the receiving tank in a second, and ends when its client leaves.");

using TransferRef = Ref<transfer_class, std::uint32_t>;

TankTransfer& transfer_of(Game& game, TransferRef it) {
  const auto found = game.state.transfers.find(it.key);
  if (found == game.state.transfers.end()) refuse_destroyed("the transfer has been removed");
  return found->second;
}

const Tank* tank_of(const PartView& it, const std::string& resource) {
  const auto found = std::ranges::find(it.part.tanks, resource, &Tank::resource);
  return found == it.part.tanks.end() ? nullptr : &*found;
}

/// Scripts tell these apart by their words, which are therefore kRPC's.
void check_transfer(const PartView& from, const PartView& to, const std::string& resource) {
  const std::string name = "'" + printable(resource) + "'";
  if (from.vessel.id != to.vessel.id) refuse_argument("Parts are not on the same vessel");
  if (from.index == to.index) refuse_argument("Source and destination parts are the same");
  if (from.game.saves.catalogue().find_resource(resource) == nullptr &&
      tank_of(from, resource) == nullptr)
    refuse_argument("Resource " + name + " does not exist");
  if (tank_of(from, resource) == nullptr) refuse_argument("Source part does not contain " + name);
  if (tank_of(to, resource) == nullptr) refuse_argument("Destination part cannot store " + name);
}

TransferRef start_transfer(const RemotePart& from, const RemotePart& to,
                           const std::string& resource, Float most) {
  constexpr double filling_time = 10;  // s
  constexpr std::size_t transfer_limit = 100'000;
  check_transfer(from, to, resource);
  if (!(most >= 0)) refuse_argument("an amount to transfer cannot be negative");
  Game& game = from.game;
  if (game.state.transfers.size() >= transfer_limit)
    refuse_operation("there are too many transfers");
  const std::uint32_t serial = game.next_serial();
  game.state.transfers[serial] = {
      from.vessel.client, from.part.id, to.part.id,
      resource,           most,         tank_of(to, resource)->capacity / filling_time,
      game.now()};
  return {serial};
}

void cancel_transfer(Game& game, TransferRef it) {
  TankTransfer& transfer = transfer_of(game, it);
  pump(game, transfer);
  transfer.is_complete = true;
}

}  // namespace

void serve_transfers(Table& table) {
  Members transfer(table, transfer_class);
  transfer.function("Start", {"fromPart", "toPart", "resource", "maxAmount"}, &start_transfer);
  transfer.get("Complete",
               [](Game& game, TransferRef it) { return transfer_of(game, it).is_complete; });
  transfer.get<Float>("Amount",
                      [](Game& game, TransferRef it) { return transfer_of(game, it).moved; });
  transfer.method("Cancel", {}, &cancel_transfer);
  transfer.method("Remove", {}, [](Game& game, TransferRef it) {
    cancel_transfer(game, it);
    game.state.transfers.erase(it.key);
  });
}

}  // namespace periapse::krpc
