#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "io/config_draft.hpp"
#include "periapse/world.hpp"

namespace periapse::ksp {

/// Keeps a save's roster in step with who sits where.
class CrewBook {
 public:
  /// `game` is the GAME node, and `start` the world as it was loaded from it.
  CrewBook(Draft& game, const World& start);

  /// Writes a PART's living crew. `before` is null for a part that was launched, whose seats go
  /// to kerbals who are available, as far as there are any.
  void seat(Draft& node, const Part& part, const Part* before);
  /// After all are seated: the rest have died, or have been recovered with their vessel.
  void close(const World& end);

  [[nodiscard]] int empty_seats() const { return empty_seats_; }

 private:
  void update(std::string_view name, const SavedKeys& keys);

  std::map<std::string, Draft*, std::less<>> kerbals_;
  std::vector<std::string> available_;                 // the last is the next to fly
  std::map<std::string, VesselId, std::less<>> away_;  // at the start, and not yet seated
  std::set<std::string, std::less<>> dead_;
  std::size_t first_vessel_count_;
  bool respawns_ = false;
  double respawn_time_ = 7200;  // s
  int empty_seats_ = 0;
};

}  // namespace periapse::ksp
