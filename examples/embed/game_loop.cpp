// A game's loop round a busy scene: the engine's jobs run on the game's threads, and a renderer
// keeps its own models in step by watching the changes.
#include <periapse/load.hpp>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <thread>

namespace {

using namespace periapse;

/// Stands in for the game's job system.
class GameJobs final : public Executor {
 public:
  void run(std::size_t count, const Job& job) override {
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
      for (std::size_t index = next++; index < count; index = next++) job(index);
    };
    const std::jthread helper(work);
    work();
    jobs_run += count;
  }

  std::atomic<std::size_t> jobs_run = 0;
};

/// Stands in for the game's renderer. The world knows nothing of it.
class Renderer {
 public:
  void follow_changes(const World& world) {
    for (const Change& change : world.changes()) {
      const Craft* const craft = world.vessel(change.vessel).craft;
      if (change.kind == ChangeKind::removed || craft == nullptr) {
        models_.erase(change.vessel);
      } else {
        models_[change.vessel] = model_of(*craft);
      }
    }
  }

  /// Returns how many triangles it has drawn. Poses come relative to the camera, so floats would do
  /// from here on.
  [[nodiscard]] std::size_t draw(const World& world, const Observer& camera) const {
    constexpr double view_distance = 2000;  // m
    std::size_t triangles = 0;
    for (const auto& [vessel, model] : models_) {
      const Pose pose = world.pose(vessel, camera);
      for (const Piece& piece : model) {
        if (length(pose * piece.pose.position) < view_distance)
          triangles += piece.mesh->triangles.size();
      }
    }
    return triangles;
  }

  [[nodiscard]] std::size_t model_count() const { return models_.size(); }

 private:
  struct Piece {
    Mesh mesh;
    Pose pose;  // in the craft's frame
  };

  static std::vector<Piece> model_of(const Craft& craft) {
    std::vector<Piece> model;
    const auto add = [&](const Component& component, const Pose& pose) {
      if (component.role == Role::solid) model.push_back({triangulate(component.shape), pose});
    };
    for (const Part& part : craft.parts)
      for_each_shape(part.type->shapes, {part.deployment()}, add, part.pose);
    return model;
  }

  std::map<VesselId, std::vector<Piece>> models_;
};

bool play(World& world, VesselId player) {
  Renderer renderer;
  std::size_t triangles = 0;
  while (world.time() < Time(10)) {
    const Frame frame = world.frame({.elapsed = 1.0 / 60, .warp = 2, .budget = 0.004});
    for (const Event& event : frame.events) {
      if (event.vessel == player)
        std::printf("%4.1f s  %s\n", event.time.seconds(), to_string(event.kind).data());
    }
    renderer.follow_changes(world);
    triangles = renderer.draw(world, world.observer_at(player));
  }
  const double altitude = world.vessel(player).surface.altitude;
  std::printf("%.0f m up, with %zu models and %zu triangles in view\n", altitude,
              renderer.model_count(), triangles);
  return altitude > 100 && renderer.model_count() > 1 && triangles > 0;
}

}  // namespace

int main() try {
  const auto jobs = std::make_shared<GameJobs>();
  auto scenario = load_scenario("busy", {.executor = jobs});
  if (!scenario) {
    std::puts(scenario.error().describe().c_str());
    return EXIT_FAILURE;
  }
  const bool has_flown = play(scenario->world, scenario->active);
  std::printf("%zu jobs ran on the game's threads\n", jobs->jobs_run.load());
  return has_flown && jobs->jobs_run > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const std::exception& exception) {
  std::puts(exception.what());
  return EXIT_FAILURE;
}
