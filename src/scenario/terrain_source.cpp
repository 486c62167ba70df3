#include "scenario/terrain_source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <functional>
#include <iterator>
#include <utility>
#include <vector>

#include "celestial/ground/relief.hpp"
#include "celestial/ground/smoothing.hpp"
#include "core/parallel.hpp"
#include "io/raw_file.hpp"
#include "scenario/maps/gap_filling.hpp"
#include "scenario/maps/kittopia.hpp"
#include "scenario/maps/map_folder.hpp"
#include "scenario/maps/png_check.hpp"
#include "scenario/maps/scansat.hpp"
#include "scenario/maps/sea_floor.hpp"
#include "scenario/sources.hpp"

namespace periapse {
namespace {

constexpr std::string_view smooth_source = "smooth";
constexpr std::string_view default_source = "default";  // the system's own ground

/// Reads one file into a terrain. No two tasks write the same member.
using MapTask = std::function<void()>;

/// The landscape's sites are real places, so they stay, unless it was drawn for another size.
void set_heights(BodyDefinition& body, HeightMap map) {
  Terrain& terrain = body.terrain;
  if (terrain.landscape && terrain.landscape->radius == body.radius)
    std::ranges::copy(terrain.landscape->level, std::back_inserter(terrain.level));
  terrain.map = std::make_shared<const HeightMap>(std::move(map));
  terrain.model = nullptr;
  terrain.landscape = nullptr;
}

MapTask height_task(const BodyMaps& maps, const KittopiaConfig& config, BodyDefinition& body) {
  check_map_png(maps.heights);
  if (!config.white) {
    refuse(fmt::format("the height of white is not known; put {}.cfg beside this image, with the "
                       "mapMaxHeight of its PQS node",
                       body.name),
           maps.heights);
  }
  if (*config.white > 10 * body.radius) {
    refuse(fmt::format("a mapMaxHeight of {:g} m is over 10 radii of the body", *config.white),
           maps.config.empty() ? maps.heights : maps.config);
  }
  return [&body, path = maps.heights, white = *config.white] {
    HeightMap map = read_kittopia_heights(path, white);
    if (body.terrain.has_ocean) sink_sea_floor(map, body.radius);
    set_heights(body, std::move(map));
  };
}

MapTask biome_task(const std::string& path, std::vector<Biome> biomes, Terrain& terrain) {
  check_map_png(path);
  terrain.biomes = std::move(biomes);
  return [&terrain, path] {
    terrain.biome_map =
        std::make_shared<const BiomeMap>(read_kittopia_biomes(path, terrain.biomes));
  };
}

MapTask scan_task(const std::string& path, const Relief& before, BodyDefinition& body) {
  return [&body, &before, path] {
    const auto name = ScanName::parse(file_name_of(path));
    HeightMap map = read_scan(path, name.value_or(ScanName()), body.radius);
    fill_gaps(map, *before.model());
    set_heights(body, std::move(map));
  };
}

/// Makes every check that is quick, so that a bad file is refused before any image is decoded.
void add_map_tasks(const BodyMaps& maps, const Relief& before, BodyDefinition& body,
                   std::vector<MapTask>& tasks, Warnings& warnings) {
  KittopiaConfig config = read_kittopia_config(maps.config, body.name);
  if (!maps.scan.empty()) tasks.insert(tasks.begin(), scan_task(maps.scan, before, body));
  if (!maps.heights.empty()) tasks.push_back(height_task(maps, config, body));
  if (maps.biomes.empty()) return;
  if (config.biomes.empty()) {
    warnings.push_back(
        {fmt::format("this map is left out: no {}.cfg names its colours", body.name), maps.biomes});
  } else {
    tasks.push_back(biome_task(maps.biomes, std::move(config.biomes), body.terrain));
  }
}

/// Tasks start in order, and none starts after a failure, so the first failure is always the same.
void run_map_tasks(const std::vector<MapTask>& tasks, Executor* executor) {
  std::vector<Result<Done>> outcomes(tasks.size(), Done{});
  std::atomic<std::size_t> taken = 0;
  std::atomic<bool> has_failed = false;
  for_each_chunk(executor, tasks.size(), 1, [&](std::size_t /*first*/, std::size_t /*last*/) {
    if (has_failed) return;
    const std::size_t index = taken++;
    outcomes[index] = catch_refusal([&] {
      tasks[index]();
      return Done{};
    });
    if (!outcomes[index]) has_failed = true;
  });
  for (const Result<Done>& outcome : outcomes) value_or_refuse(outcome, {});
}

}  // namespace

std::shared_ptr<const System> read_terrain_source(const System& system, const std::string& source,
                                                  const TerrainOptions& options,
                                                  Warnings& warnings) {
  SystemDefinition definition = system.definition();
  if (source == smooth_source) {
    for (BodyDefinition& body : definition.bodies) make_smooth(body.terrain);
  } else if (source != default_source) {
    std::vector<MapTask> tasks;
    for (const BodyMaps& maps : find_maps(system, source, warnings)) {
      if (options.only && options.only != maps.body) continue;
      const std::size_t index = maps.body.index();
      add_map_tasks(maps, system.reliefs()[index], definition.bodies[index], tasks, warnings);
    }
    run_map_tasks(tasks, options.executor);
  }
  return value_or_refuse(System::create(std::move(definition)), source);
}

std::string terrain_source_of(const TomlTable& scenario) {
  if (!scenario.has("terrain")) return {};
  std::string name = scenario.text("terrain");
  if (name == smooth_source || name == default_source) return name;
  std::string folder = scenario.path("terrain");
  if (name.empty() || !exists(folder))
    scenario.refuse_at("terrain", quote(name) + R"( is not a folder, "smooth" or "default")");
  return folder;
}

}  // namespace periapse
