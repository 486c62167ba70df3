// The worlds behind the Gymnasium environments.
#include "learning/arena.hpp"
#include "shared_world.hpp"

namespace periapse_python {
namespace {

using learning::Arena;
using Flags = py::array_t<bool, py::array::c_style | py::array::forcecast>;
using TermFields = std::tuple<std::string, std::vector<double>, std::vector<double>>;
using SiteFields = std::tuple<std::string, double, double>;  // a body, and degrees
using ProgressFields = std::tuple<double, double, double, Vec3, bool, bool, bool>;

constexpr py::ssize_t most_worlds = 100'000;
constexpr auto axes_names =
    std::to_array<std::string_view>({"horizon", "site", "vessel", "orbit", "inertial"});

/// The task and the size never change, so they need no lock.
struct SharedArena {
  explicit SharedArena(Arena own) : count(own.size()), task(own.task()), arena(std::move(own)) {}

  void check(std::size_t index) const {
    if (index >= count) refuse("there is no such world");
  }

  std::size_t count;
  learning::Task task;
  Guarded<Arena> arena;
};

/// New arrays for what is read, as `Arena::Sheet` lays them out.
struct SheetArrays {
  explicit SheetArrays(const SharedArena& shared)
      : values({shared.task.row_count + 1 + shared.task.actions.size(), shared.count}),
        flags({shared.task.row_count + 2, shared.count}),
        observations({shared.count, shared.task.observations.size()}),
        sheet{memory_of(values), memory_of(flags), memory_of(observations)} {
    std::ranges::fill(sheet.flags, false);
  }

  template <class Values>
  static std::span<typename Values::value_type> memory_of(Values& array) {
    return {array.mutable_data(), static_cast<std::size_t>(array.size())};
  }

  [[nodiscard]] py::tuple tuple() const { return py::make_tuple(values, flags, observations); }

  py::array_t<double> values;
  py::array_t<bool> flags;
  py::array_t<float> observations;
  Arena::Sheet sheet;
};

World world_of(SharedWorld& shared) {
  return shared.use([](PythonSession& session) { return session.world(); });
}

SurfacePoint point_of(const SiteFields& site) {
  const auto& [body, latitude, longitude] = site;
  if (!(std::abs(latitude) <= 90 && std::isfinite(longitude)))
    refuse("a site has a latitude from -90 to 90 degrees, and a finite longitude");
  return {to_radians(latitude), to_radians(longitude)};
}

/// From the craft's frame to east, north and up: as it stands, or with its nose up and its belly
/// east.
Rotation stance_of(const Glance& vessel) {
  if (vessel.is_touching)
    return Rotation::from_axes(learning::horizon_at(vessel.state.position)).inverse() *
           vessel.attitude;
  return Rotation::about({0, 0, -pi / 2}) *
         vessel.craft->parts[vessel.craft->control].pose.rotation.inverse();
}

/// Sets the site, and with a height, puts the agent upright and at rest that far above it.
void place_site(World& world, learning::Setting& setting, const SiteFields& site,
                std::optional<double> height) {
  setting.site_body = must(world.system().find(std::get<0>(site)));
  const Body& body = world.system()[setting.site_body];
  SurfacePoint point = point_of(site);
  point.altitude = world.surface_height(body.id, point);
  setting.site = Rotation::about({0, 0, -body.rotation_at(world.time())}) *
                 body.surface_state(point, world.time()).position;
  setting.site_axes = learning::horizon_at(setting.site);
  if (!height) return;
  if (!(*height > 0)) refuse("a task's height must be above 0");
  point.altitude += *height;
  const State state = body.surface_state(point, world.time());
  const Rotation upright = Rotation::from_axes(learning::horizon_at(state.position)) *
                           stance_of(glance_at(world, setting.agent));
  must(world.apply(PlaceVessel{setting.agent, body.id, state}));
  must(world.apply(OrientVessel{setting.agent, upright}));
}

learning::TaskTerms terms_of(const std::array<std::vector<TermFields>, 8>& lists) {
  const auto convert = [&](std::size_t index) {
    std::vector<learning::Term> terms;
    for (const auto& [name, first, second] : lists.at(index))
      terms.push_back({name, first, second});
    return terms;
  };
  return {convert(0), convert(1), convert(2), convert(3),
          convert(4), convert(5), convert(6), convert(7)};
}

std::unique_ptr<SharedArena> make_arena(SharedWorld& shared, VesselId agent, VesselId target,
                                        const SiteFields& site, std::optional<double> height,
                                        const std::string& axes, double interval, double time_limit,
                                        std::optional<int> last_stage,
                                        const std::array<std::vector<TermFields>, 8>& terms,
                                        py::ssize_t count, int threads) {
  if (count < 1 || count > most_worlds) refuse("an environment has from 1 to 100,000 worlds");
  if (!(interval >= 1e-6 && interval <= 1e9 && time_limit > 0))
    refuse("a task's interval is from a microsecond to 1e9 s, and its time limit above 0");
  learning::Setting setting{
      agent, target, {}, {}, {}, choose<learning::Axes>(axes, axes_names), interval, time_limit};
  World start = shared.use([&](PythonSession& session) {
    if (const VesselStatus own = session.vessel(agent); own.craft == nullptr || own.is_gone())
      refuse("a task needs a vessel that has parts, and is neither destroyed nor docked");
    if (target && session.vessel(target).id == agent) refuse("a vessel cannot be its own target");
    Session own = session;
    own.stop_pilot(agent);
    return std::move(own.world());
  });
  return without_gil([&] {
    place_site(start, setting, site, height);
    return std::make_unique<SharedArena>(Arena({setting, terms_of(terms), last_stage},
                                               std::move(start), static_cast<std::size_t>(count),
                                               make_executor(threads)));
  });
}

/// A copy, which no other thread can change once it has been checked.
std::vector<double> finite_rows(const Array& array, std::size_t rows, std::size_t columns,
                                const char* what) {
  if (array.ndim() != 2 || std::cmp_not_equal(array.shape(0), rows) ||
      std::cmp_not_equal(array.shape(1), columns)) {
    refuse("expected " + std::string(what) + " of the shape (" + std::to_string(rows) + ", " +
           std::to_string(columns) + "), a row for each world, and not " +
           std::string(py::str(array.attr("shape"))));
  }
  std::vector<double> numbers(array.data(), array.data() + array.size());
  if (!std::ranges::all_of(numbers, [](double number) { return std::isfinite(number); }))
    refuse(std::string(what) + " must be finite");
  return numbers;
}

void begin_episode(SharedArena& shared, std::size_t index, const Array& draws, SharedWorld* start) {
  shared.check(index);
  const auto drawn =
      finite_rows(draws, 1, shared.task.starts.size() + shared.task.target_starts.size(), "draws");
  std::optional<World> world;
  if (start != nullptr) world = world_of(*start);
  shared.arena.use([&](Arena& arena) { arena.begin(index, drawn, std::move(world)); });
}

/// Returns the sheet, and whether any world is destroyed, past a limit or out of time.
py::tuple step_arena(SharedArena& shared, const Array& actions,
                     const std::optional<Array>& others) {
  auto own = finite_rows(actions, shared.count, shared.task.actions.size(), "actions");
  std::vector<double> targets;
  if (const std::size_t width = shared.task.target_actions.size(); width > 0)
    targets = finite_rows(others.value_or(Array()), shared.count, width, "target actions");
  const SheetArrays arrays(shared);
  shared.arena.work([&](Arena& arena, ReleasedGil&) { arena.step(own, targets, arrays.sheet); });
  const std::span<const bool> flags = arrays.sheet.flags;
  const bool may_have_ended = std::ranges::count(flags.first(shared.count), true) > 0 ||
                              std::ranges::count(flags.last(2 * shared.count), true) > 0;
  return py::make_tuple(arrays.tuple(), may_have_ended);
}

py::tuple read_arena(SharedArena& shared) {
  const SheetArrays arrays(shared);
  shared.arena.work([&](Arena& arena, ReleasedGil&) { arena.read(arrays.sheet); });
  return arrays.tuple();
}

/// Only the chosen worlds are read.
py::tuple settle_arena(SharedArena& shared, const Flags& chosen, double duration) {
  if (chosen.ndim() != 1 || std::cmp_not_equal(chosen.size(), shared.count))
    refuse("expected one flag for each world");
  if (!(duration >= 0 && duration <= 3600)) refuse("a vessel may settle for from 0 to 3,600 s");
  Flags own(chosen.size(), chosen.data());
  const std::span<const bool> flags = SheetArrays::memory_of(own);
  const SheetArrays arrays(shared);
  shared.arena.work(
      [&](Arena& arena, ReleasedGil&) { arena.settle(flags, duration, arrays.sheet); });
  return arrays.tuple();
}

std::shared_ptr<SharedWorld> copy_world(SharedArena& shared, std::size_t index) {
  shared.check(index);
  World world = shared.arena.use([&](Arena& arena) { return arena.episode(index).world; });
  const VesselId active = world.carrier(shared.task.setting.agent);
  return std::make_shared<SharedWorld>(PythonSession{Session({std::move(world), active}), nullptr});
}

ProgressFields progress_of(SharedArena& shared, std::size_t index) {
  shared.check(index);
  const auto it = shared.arena.use([&](Arena& arena) { return arena.episode(index).progress; });
  return {it.start_time, it.start_mass, it.closest,     it.offset,
          it.is_damaged, it.has_docked, it.has_collided};
}

void restore_episode(SharedArena& shared, std::size_t index, SharedWorld& world,
                     const ProgressFields& progress) {
  shared.check(index);
  learning::Episode episode{world_of(world), std::make_from_tuple<learning::Progress>(progress)};
  shared.arena.use([&](Arena& arena) { arena.episode(index) = std::move(episode); });
}

/// Each reading's name, first row and kind.
py::list layout_of(const SharedArena& shared) {
  return list_of(shared.task.rows, [](const learning::Task::Row& row) {
    return py::make_tuple(row.reading->name, row.first, static_cast<int>(row.reading->kind));
  });
}

/// On uneven ground, a disc round the site is levelled at the height that its middle has.
SharedSystem level_site(const SharedSystem& shared, const SiteFields& site, double radius) {
  const BodyId body = must(shared.system->find(std::get<0>(site)));
  const World world(shared.system);
  if (world.highest_ground(body) == 0) return shared;
  const SurfacePoint point = point_of(site);
  SystemDefinition definition = shared.system->definition();
  definition.bodies[body.index()].terrain.level.push_back(
      {.name = "pad",
       .latitude = point.latitude,
       .longitude = point.longitude,
       .altitude = world.ground_height(body, point),
       .radius = radius});
  return {must(System::create(std::move(definition)))};
}

}  // namespace

void bind_arena(py::module_& module) {
  py::class_<SharedArena>(module, "Arena")
      .def(py::init(&make_arena), "world"_a, "agent"_a, "target"_a, "site"_a, "height"_a, "axes"_a,
           "interval"_a, "time_limit"_a, "last_stage"_a, "terms"_a, "count"_a, "threads"_a)
      .def("sizes",
           [](const SharedArena& shared) {
             const learning::Task& task = shared.task;
             return std::tuple(task.starts.size() + task.target_starts.size(), task.actions.size(),
                               task.row_count);
           })
      .def("layout", &layout_of)
      .def(
          "check",
          [](const SharedArena& shared, const Array& actions) {
            finite_rows(actions, shared.count, shared.task.actions.size(), "actions");
          },
          "actions"_a)
      .def("begin", &begin_episode, "index"_a, "draws"_a, "world"_a)
      .def("step", &step_arena, "actions"_a, "target_actions"_a)
      .def("read", &read_arena)
      .def("settle", &settle_arena, "chosen"_a, "duration"_a)
      .def("copy_world", &copy_world, "index"_a)
      .def("progress", &progress_of, "index"_a)
      .def("restore", &restore_episode, "index"_a, "world"_a, "progress"_a);
  module.def("level_site", &level_site, "system"_a, "site"_a, "radius"_a);
  module.def("reading_names", [] {
    return list_of(learning::all_readings(), [](const learning::Reading& it) { return it.name; });
  });
  module.attr("observation_limit") = learning::observation_limit;
}

}  // namespace periapse_python
