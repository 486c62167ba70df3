// Making, copying, saving and destroying worlds.
#include "c/host_executor.hpp"
#include "c/output.hpp"
#include "c/registry.hpp"
#include "periapse/maps.hpp"
#include "periapse/records.hpp"

using namespace periapse;
using namespace periapse::c;

namespace {

void check(const PeriapseWorldDefinition& definition) {
  require_argument(definition.source == nullptr || definition.snapshot == nullptr,
                   "give a source or a snapshot, not both");
  require_argument(definition.steps_per_second >= 10 && definition.steps_per_second <= 10'000,
                   "steps_per_second must be from 10 to 10,000; start from "
                   "periapse_default_world_definition");
  require_argument(definition.threads >= 0, "threads cannot be negative");
}

LoadOptions options_for(const PeriapseWorldDefinition& definition, std::vector<Error>& warnings) {
  LoadOptions options{.steps_per_second = definition.steps_per_second};
  if (definition.system != nullptr)
    options.system = value_or_fail(load_system(definition.system, &warnings), PERIAPSE_BAD_FILE);
  options.executor = definition.executor.run != nullptr
                         ? std::make_shared<HostExecutor>(definition.executor)
                         : make_executor(definition.threads);
  const char* const game = definition.game != nullptr ? definition.game : "";
  options.catalogue = value_or_fail(load_catalogue(game, &warnings), PERIAPSE_BAD_FILE);
  return options;
}

Result<Scenario> load(const PeriapseWorldDefinition& definition, const LoadOptions& options,
                      std::vector<Error>& warnings) {
  if (definition.source != nullptr) return load_scenario(definition.source, options);
  if (definition.snapshot != nullptr) {
    return load_record_bytes(
        {static_cast<const char*>(definition.snapshot), definition.snapshot_size},
        {options.executor});
  }
  auto system = options.system ? options.system : load_system();
  if (system && !options.terrain.empty())
    system = load_terrain(**system, options.terrain, {options.executor.get()}, &warnings);
  if (!system) return system.error();
  return Scenario{World(*system, {}, options.executor, options.steps_per_second)};
}

HostedWorld create(const PeriapseWorldDefinition& definition, const char* terrain) {
  check(definition);
  std::vector<Error> warnings;
  LoadOptions options = options_for(definition, warnings);
  if (terrain != nullptr) options.terrain = terrain;
  HostedWorld host{Session(value_or_fail(load(definition, options, warnings), PERIAPSE_BAD_FILE)),
                   options.catalogue, options.executor};
  host.note(warnings);
  host.note(host.scenario.warnings);
  return host;
}

}  // namespace

const char* periapse_version() { return PERIAPSE_VERSION; }

PeriapseWorldDefinition periapse_default_world_definition() {
  PeriapseWorldDefinition definition{};
  definition.steps_per_second = LoadOptions().steps_per_second;
  definition.threads = 1;
  return definition;
}

PeriapseResult periapse_world_create(const PeriapseWorldDefinition* definition,
                                     PeriapseWorldId* world) {
  return periapse_world_create_with_terrain(definition, nullptr, world);
}

PeriapseResult periapse_world_create_with_terrain(const PeriapseWorldDefinition* definition,
                                                  const char* terrain, PeriapseWorldId* world) {
  return guarded([&] {
    PeriapseWorldId& id = required(world, "world");
    id = enrol(create(required(definition, "definition"), terrain));
  });
}

PeriapseResult periapse_world_copy(PeriapseWorldId world, PeriapseWorldId* copy) {
  return with_world(world, [&](const HostedWorld& host) {
    PeriapseWorldId& id = required(copy, "copy");
    id = enrol({Session(host.scenario), host.catalogue, host.executor, host.warnings});
  });
}

PeriapseResult periapse_world_destroy(PeriapseWorldId world) {
  return guarded([&] { strike_off(world); });
}

bool periapse_world_is_valid(PeriapseWorldId world) { return is_enrolled(world); }

PeriapseResult periapse_world_status(PeriapseWorldId world, PeriapseWorldStatus* status) {
  return with_world(world, [&](const HostedWorld& host) {
    const System& system = host.world().system();
    required(status, "status") = {
        .time = host.world().time().seconds(),
        .step = host.world().step(),
        .duration = host.scenario.duration.value_or(0),
        .active = host.wrap(host.scenario.active),
        .home = host.wrap(system.home()),
        .vessel_count = static_cast<std::uint32_t>(host.world().vessel_count()),
        .body_count = static_cast<std::uint32_t>(system.bodies().size())};
  });
}

PeriapseResult periapse_world_warnings(PeriapseWorldId world, PeriapseError* warnings,
                                       size_t capacity, size_t* count) {
  return with_world(world, [&](const HostedWorld& host) {
    Output(warnings, capacity, count).write(host.warnings, std::mem_fn(&ErrorText::view));
  });
}

PeriapseResult periapse_world_save_snapshot(PeriapseWorldId world, const char* path) {
  return with_world(world, [&](const HostedWorld& host) {
    value_or_fail(save_snapshot(host.scenario, required_text(path, "path")), PERIAPSE_BAD_FILE);
  });
}

PeriapseResult periapse_world_force_save_snapshot(PeriapseWorldId world, const char* path) {
  return with_world(world, [&](const HostedWorld& host) {
    value_or_fail(save_snapshot(host.scenario, required_text(path, "path"), /*force=*/true),
                  PERIAPSE_BAD_FILE);
  });
}

PeriapseResult periapse_world_snapshot_bytes(PeriapseWorldId world, uint8_t* bytes, size_t capacity,
                                             size_t* count) {
  return with_world(world, [&](const HostedWorld& host) {
    const Output output(bytes, capacity, count);
    output.write(value_or_fail(snapshot_bytes(host.scenario), PERIAPSE_REFUSED),
                 [](char byte) { return static_cast<std::uint8_t>(byte); });
  });
}
