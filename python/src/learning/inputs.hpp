// What a task can set, by name: the controls in each action, and the state as an episode starts.
// docs/learning.md gives the meaning of each.
#pragma once

#include <span>
#include <string_view>

#include "episode.hpp"

namespace periapse::learning {

/// All that one action asks of one vessel.
struct Orders {
  const Mat3& axes;  // the task's
  Controls& controls;
  std::optional<SetLoad> load = {};
  std::optional<double> elevation = {};  // degrees, as is the next
  std::optional<double> heading = {};
  bool fires_stage = false;
};

/// How far one vessel starts from where the scenario has it, in the task's axes.
struct Dispersion {
  State state;
  Vec3 turn;  // rad
  Vec3 spin;  // rad/s
};

template <class Subject>
struct Input {
  std::string_view name;
  std::size_t width = 0;
  void (*set)(Subject&, Vec3) = nullptr;  // the values past the width are zero
};

std::span<const Input<Orders>> all_actions();
std::span<const Input<Dispersion>> all_starts();

/// Completes the controls, and carries out the rest. A command that is refused is dropped: the
/// vessel is lost, or has no stage left.
void prepare(World& world, VesselId vessel, Orders& orders);
void disperse(World& world, VesselId vessel, const Mat3& axes, const Dispersion& dispersion);

/// Fires the next stage if it is not below `last`, and would drop only what is spent.
void stage_if_spent(World& world, VesselId vessel, int last);

}  // namespace periapse::learning
