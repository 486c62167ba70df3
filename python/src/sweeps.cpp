// Sweeps. A case's result crosses as bytes, so that it may come from a thread or from a cluster.
#include "gil.hpp"
#include "periapse/charts.hpp"
#include "periapse/maps.hpp"
#include "shared_world.hpp"

namespace periapse_python {
namespace {

/// In the order of `SweepParameter::Spread`.
constexpr auto spread_names =
    std::to_array<std::string_view>({"list", "range", "uniform", "normal"});

/// Its path, spread, values and count.
using ParameterFields = std::tuple<std::string, std::string, std::vector<std::string>, std::size_t>;
/// A destination, and whether to land and to return.
using Trip = std::tuple<std::string, bool, bool>;

Sweep load_sweep(const std::string& source, const std::vector<ParameterFields>& parameters,
                 std::optional<std::size_t> samples, std::optional<std::uint32_t> seed,
                 const std::optional<SharedSystem>& system, const std::string& game,
                 const Trip& trip, const std::string& terrain) {
  SweepOptions options{
      .samples = samples, .seed = seed, .system = system ? system->system : nullptr};
  std::tie(options.to, options.land, options.returns) = trip;
  for (const auto& [path, spread, values, count] : parameters)
    options.parameters.push_back(
        {path, choose<SweepParameter::Spread>(spread, spread_names), values, count});
  if (!terrain.empty()) options.parameters.push_back(terrain_parameter(terrain));
  std::vector<Error> warnings;
  Sweep sweep = without_gil([&] {
    options.catalogue = must(load_catalogue(game, &warnings));
    return must(Sweep::load(source, options, &warnings));
  });
  warn(warnings);
  return sweep;
}

std::shared_ptr<SharedWorld> open_case(const Sweep& sweep, std::size_t index) {
  return std::make_shared<SharedWorld>(PythonSession{
      Session(must(without_gil([&] { return sweep.scenario(index); }))), make_executor(1)});
}

void bind_sweep(py::module_& module) {
  py::class_<Sweep>(module, "Sweep")
      .def(py::init(&load_sweep), "source"_a, "parameters"_a, "samples"_a, "seed"_a, "system"_a,
           "game"_a, "trip"_a, "terrain"_a)
      .def("size", &Sweep::size)
      .def("store", [](const Sweep& sweep) { return py::bytes(must(sweep.bytes())); })
      .def("for_old_journal", &sweep_for_old_journal, "journal"_a)
      .def("world", &open_case, "index"_a)
      .def(
          "fly",
          [](const Sweep& sweep, std::size_t index) {
            return py::bytes(without_gil([&] { return sweep.fly(index).bytes(); }));
          },
          "index"_a);
  module.def("sweep_case_limit", [] { return Sweep::case_limit; });
  module.def(
      "restore_sweep", [](const std::string& stored) { return must(Sweep::restore(stored)); },
      "stored"_a);
}

py::object cells_of(const SweepTable::Column& column) {
  if (const auto* numbers = std::get_if<SweepTable::Numbers>(&column.cells))
    return Array(std::ssize(*numbers), numbers->data());
  return list_of(std::get<SweepTable::Texts>(column.cells), text);
}

py::list columns_of(const SweepTable& table) {
  return list_of(table.columns, [](const SweepTable::Column& column) {
    return py::make_tuple(text(column.name), column.unit, cells_of(column));
  });
}

py::object summary_record(const SweepTable& table) {
  const SweepSummary summary = without_gil([&] { return summarise(table); });
  const py::dict statistics;
  for (const SweepSummary::Statistics& it : summary.statistics) {
    statistics[text(it.name)] =
        record("Statistics")(it.count, it.mean, it.deviation, it.least, it.percentile_5, it.median,
                             it.percentile_95, it.most);
  }
  const py::list failures = list_of(summary.failures, [](const SweepSummary::Failure& it) {
    return record("Failure")(it.count, it.first_case, text(it.reason));
  });
  return record("SweepSummary")(
      summary.cases, summary.succeeded, summary.failed, summary.refused,
      std::pair(summary.lowest_success_rate, summary.highest_success_rate), statistics, failures);
}

void bind_table(py::module_& module) {
  py::class_<SweepTable>(module, "SweepTable")
      .def("columns", &columns_of)
      .def("summary", &summary_record)
      .def("csv", [](const SweepTable& table) { return without_gil([&] { return table.csv(); }); })
      .def(
          "save",
          [](const SweepTable& table, const std::string& path, bool force) {
            must(without_gil([&] { return table.save(path, force); }));
          },
          "path"_a, "force"_a)
      .def(
          "draw",
          [](const SweepTable& table, const std::vector<std::string>& results) {
            return must(without_gil([&] { return draw_sweep(table, results); }));
          },
          "results"_a);
}

/// It can be closed, because a traceback may keep it alive, and with it the journal's lock.
struct OpenRun {
  std::optional<SweepRun> run;

  SweepRun& get() {
    if (!run) refuse("the run is closed");
    return *run;
  }
};

void bind_run(py::module_& module) {
  py::class_<OpenRun>(module, "SweepRun")
      .def(py::init([](const Sweep& sweep, const std::string& journal, bool force) {
             return OpenRun{
                 must(without_gil([&] { return SweepRun::open(sweep, journal, force); }))};
           }),
           "sweep"_a, "journal"_a, "force"_a)
      .def("remaining", [](OpenRun& open) { return open.get().remaining(); })
      .def(
          "add",
          [](OpenRun& open, const std::string& result) {
            must(open.get().add(must(CaseResult::restore(result))));
          },
          "result"_a)
      .def("table", [](OpenRun& open) { return open.get().table(); })
      .def("close", [](OpenRun& open) { open.run.reset(); });
}

}  // namespace

void bind_sweeps(py::module_& module) {
  bind_sweep(module);
  bind_table(module);
  bind_run(module);
}

}  // namespace periapse_python
