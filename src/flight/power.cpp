#include "flight/power.hpp"

#include <algorithm>

namespace periapse {

Power::Power(const Craft& craft, const std::vector<bool>& shielded, const Rotation& axes)
    : budget_(power_budget(craft, shielded, axes)), network_(craft, shielded, std::nullopt) {}

void Power::recount(const Craft& craft, const std::vector<bool>& shielded) {
  budget_ = power_budget(craft, shielded, budget_.axes);
}

void Power::rebuild(const Craft& craft, const std::vector<bool>& shielded,
                    const std::optional<Footing>& footing) {
  network_ = ResourceNetwork(craft, shielded, footing);
  batteries_.clear();
}

std::span<const Shortage> Power::settle(FlightState& flight, double duration) {
  constexpr int most_pieces = 64;
  const ChargeFlow charge{
      flight.power.made / duration + budget_.output + budget_.solar_output * flight.sunlight,
      flight.power.wanted / duration + budget_.load};
  const bool is_plain = network_.is_plain() && flight.craft.exhausted.empty();
  if (is_plain && batteries_.empty()) batteries_ = network_.batteries_of(flight.craft);
  if (is_plain && ResourceNetwork::run_plainly(batteries_, charge, duration)) {
    flight.power = {.share = 1};
    return {};
  }
  shortages_.clear();
  network_.read(flight.craft, stocks_);
  double left = duration;
  for (int piece = 0; piece < most_pieces && left > 0; ++piece) {
    network_.plan(stocks_, charge, pace_);
    const double length = std::min(left, pace_.duration);
    network_.advance(stocks_, pace_, length, shortages_);
    left -= length;
  }
  network_.write(stocks_, pace_, flight.craft);
  // Wheels that have stopped for want of charge ask for none, which does not bring it back.
  const bool is_flat =
      charge.load == 0 && charge.output == 0 && stocks_.amounts[0] == 0 && budget_.wheel_load > 0;
  flight.power = {.share = is_flat ? 0 : pace_.load_share()};
  return shortages_;
}

}  // namespace periapse
