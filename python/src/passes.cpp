#include "periapse/passes.hpp"

#include "shared_world.hpp"

namespace periapse_python {
namespace {

/// The columns of `periapse.Passes`.
py::tuple pass_columns(SharedWorld& shared, double within, double duration, VesselId vessel) {
  const std::vector<Pass> passes = shared.work([&](PythonSession& session, ReleasedGil& released) {
    // A signal handler may change the world while the search waits for it, so it has a copy.
    return must(find_passes(World(session.world()),
                            {within, duration, vessel, [&] { released.allow_interrupt(); }}));
  });
  const auto column = [&](const auto& read) {
    py::array_t<decltype(read(Pass()))> values(std::ssize(passes));
    std::ranges::transform(passes, values.mutable_data(), read);
    return values;
  };
  return py::make_tuple(column([](const Pass& it) { return std::int64_t{it.vessels[0].value}; }),
                        column([](const Pass& it) { return std::int64_t{it.vessels[1].value}; }),
                        column([](const Pass& it) { return it.start.seconds(); }),
                        column([](const Pass& it) { return it.end.seconds(); }),
                        column([](const Pass& it) { return it.closest.time.seconds(); }),
                        column([](const Pass& it) { return it.closest.distance; }),
                        column([](const Pass& it) { return it.closest.speed; }));
}

}  // namespace

void bind_passes(WorldClass& world) {
  world.def("passes", &pass_columns, "within"_a, "duration"_a, "vessel"_a);
}

}  // namespace periapse_python
