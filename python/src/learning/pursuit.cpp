// One ferry chases a weaker one. The agent plays either part, against a guidance law.
#include "ferries.hpp"

namespace periapse::learning {
namespace {

constexpr double capture_range = 20;  // m
constexpr double duration = 90;       // s
constexpr double evader_share = 0.5;  // of the pursuer's thrust

/// Proportional navigation, while closing at up to 15 m/s. `gap` is the opponent's relative state.
Vec3 chase(const State& gap) {
  const Vec3 sight = normalized(gap.position);
  const double closing = -dot(gap.velocity, sight);
  const Vec3 across = gap.velocity + sight * closing;
  return across * (8 * std::max(closing, 5.0) / length(gap.position)) + sight * (15 - closing) / 5;
}

/// Away, and across the line of sight so as to widen the miss.
Vec3 flee(const State& gap) {
  const Vec3 sight = normalized(gap.position);
  const Vec3 across = gap.velocity - sight * dot(gap.velocity, sight);
  return -normalized(sight + normalized(across));
}

class Pursuit final : public FerryTask {
 public:
  Pursuit(const SystemPointer& system, bool agent_pursues)
      : FerryTask(system), agent_pursues_(agent_pursues) {}

  [[nodiscard]] std::unique_ptr<Task> clone() const override {
    return std::make_unique<Pursuit>(*this);
  }

  [[nodiscard]] TaskShape shape() const override {
    return {.draws = 6, .actions = 3, .observations = 8, .interval = 0.5, .time_limit = duration};
  }

  void begin(std::span<const double> draws) override {
    restart();
    const State behind{Vec3{0, -400, 0} + vector_at(draws, 0) * 100, vector_at(draws, 3) * 2};
    // With these attitudes, which they hold, a vessel's axes are the body's.
    add_ferry(agent_pursues_ ? "Pursuer" : "Evader", agent_pursues_ ? behind : State{}, {});
    add_ferry(agent_pursues_ ? "Evader" : "Pursuer", agent_pursues_ ? State{} : behind, {});
    nearest_ = infinity;
  }

  void act(std::span<const double> action) override {
    const State before = gap();
    const State seen = State{} - before;
    push(agent, vector_at(action, 0), agent_pursues_);
    push(other, agent_pursues_ ? flee(seen) : chase(seen), !agent_pursues_);
    advance();
    // Over so short a time the relative path is all but straight.
    const Vec3 travel = gap().position - before.position;
    const double along = -dot(before.position, travel) / std::max(dot(travel, travel), 1e-12);
    nearest_ = std::min(nearest_, length(before.position + travel * std::clamp(along, 0.0, 1.0)));
  }

  Standing observe(std::span<float> observation) override {
    const State now = gap();
    const double used = propellant_used(world().instruments(agent));
    const double time_left = duration - world().time().seconds();
    Writer(observation) << now.position / 500 << now.velocity / 20 << used / 200
                        << time_left / duration;

    nearest_ = std::min(nearest_, length(now.position));
    const double score = (agent_pursues_ ? -0.1 : 0.1) * nearest_ - 0.02 * used;
    const bool is_caught = nearest_ < capture_range;
    return is_caught || time_left <= 0 ? Standing::ended(score, is_caught == agent_pursues_)
                                       : Standing{score};
  }

 private:
  /// The opponent, relative to the agent.
  [[nodiscard]] State gap() const {
    return world().vessel(other).state - world().vessel(agent).state;
  }

  void push(VesselId ferry, Vec3 wish, bool pursues) {
    const double most = std::max({1.0, std::abs(wish.x), std::abs(wish.y), std::abs(wish.z)});
    command(SetControls{ferry,
                        {.translation = wish * ((pursues ? 1 : evader_share) / most),
                         .rcs = true,
                         .hold = Hold::attitude,
                         .keep_flying = true}});
  }

  bool agent_pursues_;
  double nearest_ = infinity;  // m, so far
};

}  // namespace

std::unique_ptr<Task> make_pursuit(const SystemPointer& system) {
  return std::make_unique<Pursuit>(system, true);
}
std::unique_ptr<Task> make_evasion(const SystemPointer& system) {
  return std::make_unique<Pursuit>(system, false);
}

}  // namespace periapse::learning
