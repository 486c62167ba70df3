// The worlds behind the Gymnasium environments.
#include "learning/arena.hpp"
#include "shared_world.hpp"

namespace periapse_python {
namespace {

using learning::Arena;
using Flags = py::array_t<bool, py::array::c_style | py::array::forcecast>;

constexpr py::ssize_t most_worlds = 100'000;
constexpr auto task_names =
    std::to_array<std::string_view>({"ascent", "landing", "docking", "pursuit", "evasion"});
constexpr std::array task_makers = {learning::make_ascent, learning::make_landing,
                                    learning::make_docking, learning::make_pursuit,
                                    learning::make_evasion};

/// The sizes never change, so they need no lock.
struct SharedArena {
  explicit SharedArena(Arena own) : count(own.size()), shape(own.shape()), arena(std::move(own)) {}

  std::size_t count;
  learning::TaskShape shape;
  Guarded<Arena> arena;
};

std::unique_ptr<SharedArena> make_arena(const std::string& name, py::ssize_t count, int threads,
                                        const SharedSystem& shared) {
  if (count < 1 || count > most_worlds) refuse("an environment has from 1 to 100,000 worlds");
  const auto make_task = task_makers.at(choose<std::size_t>(name, task_names));
  return without_gil([&] {
    return std::make_unique<SharedArena>(
        Arena(*make_task(shared.system), static_cast<std::size_t>(count), make_executor(threads)));
  });
}

/// A copy, which no other thread can change once it has been checked.
std::vector<double> finite_rows(const Array& array, std::size_t rows, std::size_t columns,
                                const std::string& what) {
  if (array.ndim() != 2 || std::cmp_not_equal(array.shape(0), rows) ||
      std::cmp_not_equal(array.shape(1), columns)) {
    refuse("expected " + std::to_string(rows) + " " + what + " of " + std::to_string(columns) +
           " numbers, not the shape " + std::string(py::str(array.attr("shape"))));
  }
  std::vector<double> numbers(array.data(), array.data() + array.size());
  if (!std::ranges::all_of(numbers, [](double number) { return std::isfinite(number); }))
    refuse(what + " must be finite");
  return numbers;
}

template <class Values>
auto memory_of(Values& array) {
  return std::span(array.mutable_data(), static_cast<std::size_t>(array.size()));
}

py::tuple step(SharedArena& shared, const Array& actions, const Flags& restarts,
               const Array& draws) {
  const std::size_t count = shared.count;
  const auto chosen = finite_rows(actions, count, shared.shape.actions, "actions");
  const auto drawn = finite_rows(draws, count, shared.shape.draws, "draws");
  if (std::cmp_not_equal(restarts.size(), count)) refuse("expected one flag for each world");
  const auto length = static_cast<py::ssize_t>(count);
  Flags restarting(length, restarts.data());
  py::array_t<float> observations({count, shared.shape.observations});
  Array rewards(length);
  Flags terminated(length);
  Flags truncated(length);
  Flags won(length);
  const std::span<const bool> starts = memory_of(restarting);
  const Arena::Results results{memory_of(observations), memory_of(rewards), memory_of(terminated),
                               memory_of(truncated), memory_of(won)};
  shared.arena.work([&](Arena& arena, ReleasedGil&) {
    for (std::size_t index = 0; index < count; ++index) {
      if (!starts[index] && !arena.is_under_way(index))
        refuse("no episode is under way: call reset first");
    }
    arena.step(chosen, starts, drawn, results);
  });
  return py::make_tuple(observations, rewards, terminated, truncated, won);
}

std::unique_ptr<SharedArena> copy_arena(SharedArena& shared, const py::dict& /*memo*/) {
  return std::make_unique<SharedArena>(
      shared.arena.work([](const Arena& arena, ReleasedGil&) { return arena; }));
}

std::shared_ptr<SharedWorld> copy_world(SharedArena& shared, std::size_t index) {
  if (index >= shared.count) refuse("there is no such world");
  World world = shared.arena.use([&](const Arena& arena) { return arena.world(index); });
  const VesselId active = world.vessel_count() > 0 ? VesselId::at(0) : VesselId{};
  return std::make_shared<SharedWorld>(PythonSession{Session({std::move(world), active}), nullptr});
}

}  // namespace

void bind_arena(py::module_& module) {
  py::class_<SharedArena>(module, "Arena")
      .def(py::init(&make_arena), "task"_a, "count"_a, "threads"_a, "system"_a)
      .def("sizes",
           [](const SharedArena& shared) {
             return std::tuple(shared.shape.draws, shared.shape.actions, shared.shape.observations);
           })
      .def("step", &step, "actions"_a, "restarts"_a, "draws"_a)
      .def("__deepcopy__", &copy_arena, "memo"_a)
      .def("copy_world", &copy_world, "index"_a);
  module.attr("observation_limit") = learning::observation_limit;
}

}  // namespace periapse_python
