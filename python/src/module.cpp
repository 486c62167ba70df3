// The module itself, errors, and the functions that need no world.
#include "bindings.hpp"
#include "gil.hpp"
#include "periapse/charts.hpp"
#include "periapse/lambert.hpp"
#include "periapse/maps.hpp"
#include "periapse/text.hpp"
#include "shared_world.hpp"

namespace periapse_python {
namespace {

py::object error_of(const char* kind, const Error& error) {
  const py::object file = error.file.empty()
                              ? py::none()
                              : py::module_::import("os").attr("fsdecode")(py::bytes(error.file));
  return record(kind)(text(printable(error.message)), file,
                      error.line > 0 ? std::optional(error.line) : std::nullopt);
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): the signature is pybind11's.
void translate(std::exception_ptr thrown) {
  try {
    if (thrown) std::rethrow_exception(thrown);
  } catch (const Refusal& refusal) {
    py::set_error(record("Error"), error_of("Error", refusal.error()));
  }
}

void bind_picture(py::module_& module) {
  py::class_<Picture>(module, "Picture")
      .def("svg", [](const Picture& picture) { return without_gil([&] { return picture.svg(); }); })
      .def("png",
           [](const Picture& picture) {
             return py::bytes(must(without_gil([&] { return picture.png(); })));
           })
      .def("pixels",
           [](const Picture& picture) {
             const Bitmap bitmap = must(without_gil([&] { return picture.pixels(); }));
             return py::array_t<std::uint8_t>({bitmap.height, bitmap.width, 3}, bitmap.rgb.data());
           })
      .def(
          "save",
          [](const Picture& picture, const std::string& path, bool force) {
            must(without_gil([&] { return picture.save(path, force); }));
          },
          "path"_a, "force"_a);
}

py::object body_record(const System& system, const Body& body) {
  const py::object parent = body.parent ? py::object(text(system[body.parent].name)) : py::none();
  return record("Body")(
      "name"_a = text(body.name), "parent"_a = parent, "mu"_a = body.mu, "radius"_a = body.radius,
      "soi_radius"_a = body.soi_radius, "rotation_period"_a = body.rotation_period,
      "atmosphere_depth"_a = body.atmosphere.depth, "has_ocean"_a = body.terrain.has_ocean);
}

SharedSystem open_system(const std::string& source) {
  std::vector<Error> warnings;
  auto system = without_gil([&] { return load_system(source, &warnings); });
  warn(warnings);
  return {must(std::move(system))};
}

SharedSystem with_terrain(const SharedSystem& shared, const std::string& source) {
  std::vector<Error> warnings;
  auto system = without_gil(
      [&] { return load_terrain(*shared.system, source, {make_executor().get()}, &warnings); });
  warn(warnings);
  return {must(std::move(system))};
}

/// The window points into the system.
struct Window {
  std::shared_ptr<const System> system;
  TransferWindow window;
};

Window find_window(const SharedSystem& shared, const std::string& origin,
                   const std::string& destination, double after,
                   std::optional<double> departure_altitude,
                   std::optional<double> arrival_altitude) {
  const System& system = *shared.system;
  const TransferQuery query{must(system.find(origin)), must(system.find(destination)),
                            checked_time(after), departure_altitude, arrival_altitude};
  return {shared.system, must(without_gil([&] {
            return find_transfer_window(system, query, make_executor().get());
          }))};
}

void bind_window(py::module_& module) {
  py::class_<Window>(module, "Window")
      .def("best",
           [](const Window& found) {
             const Transfer& best = found.window.best;
             return std::tuple(best.departure.seconds(), best.arrival.seconds(),
                               best.delta_v_departure, best.delta_v_arrival);
           })
      .def("draw", [](const Window& found) {
        return without_gil(
            [&] { return draw_porkchop(*found.system, found.window, make_executor().get()); });
      });
}

void bind_system(py::module_& module) {
  py::class_<SharedSystem>(module, "System")
      .def(py::init(&open_system), "source"_a)
      .def("with_terrain", &with_terrain, "source"_a)
      .def("names",
           [](const SharedSystem& shared) {
             return list_of(shared.system->bodies(),
                            [](const Body& body) { return text(body.name); });
           })
      .def(
          "body",
          [](const SharedSystem& shared, const std::string& name) {
            const System& system = *shared.system;
            return body_record(system, system[must(system.find(name))]);
          },
          "name"_a)
      .def("home",
           [](const SharedSystem& shared) {
             return text((*shared.system)[shared.system->home()].name);
           })
      .def(
          "relative_state",
          [](const SharedSystem& shared, const std::string& body, const std::string& origin,
             double time) {
            const System& system = *shared.system;
            return system.relative_state(must(system.find(body)), must(system.find(origin)),
                                         checked_time(time));
          },
          "body"_a, "origin"_a, "time"_a)
      .def(
          "parse_duration",
          [](const SharedSystem& shared, const std::string& duration) {
            return must(parse_duration(duration, shared.system->calendar()));
          },
          "duration"_a)
      .def(
          "format_date",
          [](const SharedSystem& shared, double time) {
            return format_date(checked_time(time), shared.system->calendar());
          },
          "time"_a)
      .def("find_window", &find_window, "origin"_a, "destination"_a, "after"_a,
           "departure_altitude"_a, "arrival_altitude"_a);
}

struct Batch {
  ConicBatch conics;
  std::shared_ptr<Executor> executor;
};

/// Each row is mu, a state, and the time at which that holds.
Batch make_batch(const Array& table, int threads) {
  if (table.ndim() != 2 || table.shape(1) != 8) refuse("expected rows of 8 numbers");
  const auto rows = table.unchecked<2>();
  const ReleasedGil released;
  Batch batch{{}, make_executor(threads)};
  for (py::ssize_t row = 0; row < rows.shape(0); ++row) {
    const double* const cell = rows.data(row, 0);
    const State state{{cell[1], cell[2], cell[3]}, {cell[4], cell[5], cell[6]}};
    const auto conic = std::abs(cell[7]) <= 1e20 ? Conic::from_state(cell[0], state, Time(cell[7]))
                                                 : Error{"a time must be within 1e20 s"};
    if (!conic) refuse("row " + std::to_string(row) + ": " + conic.error().message);
    batch.conics.push_back(*conic);
  }
  return batch;
}

Array batch_states(const Batch& batch, double time) {
  const Time instant = checked_time(time);
  const StateArray result(batch.conics.size());
  without_gil([&] { batch.conics.states_at(instant, result.states, batch.executor.get()); });
  return result.array;
}

/// In the order of `Elements`, in radians.
State state_from_elements(double mu, const std::array<double, 6>& elements) {
  const auto [size, shape, inclination, node, argument, anomaly] = elements;
  return must(Conic::from_elements(mu, {size, shape, inclination, node, argument, anomaly}))
      .state_at({});
}

py::list lambert(double mu, Vec3 start, Vec3 end, double duration, bool retrograde,
                 int most_revolutions) {
  if (most_revolutions < 0 || most_revolutions > 100'000)
    refuse("most_revolutions must be from 0 to 100,000");
  const auto solutions =
      solve_lambert({mu, start, end, duration, {0, 0, 1}, retrograde, most_revolutions});
  return list_of(solutions, [](const LambertSolution& solution) {
    return record("LambertSolution")(solution.departure_velocity, solution.arrival_velocity,
                                     solution.revolutions);
  });
}

void bind_conics(py::module_& module) {
  py::class_<Batch>(module, "ConicBatch")
      .def(py::init(&make_batch), "table"_a, "threads"_a)
      .def("size", [](const Batch& batch) { return batch.conics.size(); })
      .def("states_at", &batch_states, "time"_a);
  module.def("state_from_elements", &state_from_elements, "mu"_a, "elements"_a);
  module.def("solve_lambert", &lambert, "mu"_a, "start"_a, "end"_a, "duration"_a, "retrograde"_a,
             "most_revolutions"_a);
  module.def(
      "parse_length", [](const std::string& length) { return must(parse_length(length)); },
      "length"_a);
}

}  // namespace

Time checked_time(double seconds) {
  if (!(std::abs(seconds) <= Time::limit)) refuse("a time must be within 1e13 s");
  return Time(seconds);
}

py::str text(std::string_view bytes) {
  return py::reinterpret_steal<py::str>(
      PyUnicode_DecodeUTF8(bytes.data(), std::ssize(bytes), "backslashreplace"));
}

py::object record(const char* name) { return py::module_::import("periapse._records").attr(name); }

void warn(std::span<const Error> warnings) {
  constexpr int caller = 2;  // of the package's function that called the extension
  for (const Error& warning : warnings) {
    py::module_::import("warnings")
        .attr("warn")(error_of("InputWarning", warning), "stacklevel"_a = caller);
  }
}

}  // namespace periapse_python

PYBIND11_MODULE(_engine, module) {
  using namespace periapse_python;
  module.attr("version") = PERIAPSE_VERSION;
  py::register_local_exception_translator(translate);
  bind_picture(module);
  bind_window(module);
  bind_system(module);
  bind_conics(module);
  WorldClass world(module, "World");
  bind_world(module, world);
  bind_session(world);
  bind_commands(world);
  bind_dynamics(world);
  bind_voyages(module, world);
  bind_plans(world);
  bind_passes(world);
  bind_ground(world);
  bind_scenes(world);
  bind_arena(module);
  bind_sweeps(module);
}
