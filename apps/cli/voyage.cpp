#include "voyage.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "outputs.hpp"
#include "periapse/records.hpp"
#include "progress.hpp"

namespace periapse::cli {
namespace {

std::vector<OutputFile> files_of(const CommonOptions& common, const VoyageOptions& options) {
  std::vector<OutputFile> files;
  if (options.save) files.push_back({*options.save, OutputKind::snapshot});
  if (options.record) files.push_back({*options.record, OutputKind::recording});
  if (options.telemetry) files.push_back({*options.telemetry, OutputKind::telemetry});
  if (common.output) files.push_back({*common.output, OutputKind::picture});
  return files;
}

/// In s. Without the flag, advances are cut only for the progress bar's sake.
double step_of(const VoyageOptions& options, const Ending& ending, const Calendar& calendar,
               const Progress& progress) {
  const double duration = std::isfinite(ending.duration) ? ending.duration : calendar.year();
  if (!options.step) return progress.is_visible() ? std::max(duration / 200, 1.0) : 2 * Time::limit;
  const double step = must(parse_duration(*options.step, calendar), "--step");
  if (step <= 0 || duration / step > 1e10)
    throw Refusal({"--step: it must be positive, and make at most 1e10 steps"});
  return step;
}

/// Moves a world on, with a stop for each step and each sample.
class Driver {
 public:
  Driver(World& world, double step, std::optional<Telemetry>& telemetry, std::vector<Event>& events)
      : world_(world), start_(world.time()), step_(step), telemetry_(telemetry), events_(events) {}

  /// As far as the next stop, or `end` if that is sooner.
  void advance_toward(Time end) {
    // Steps are counted from the start, so that no rounding builds up.
    const Time step_end = start_ + static_cast<double>(steps_done_ + 1) * step_;
    const Time sample_time = telemetry_ ? telemetry_->next_time() : Time::never();
    const Time target = std::min({end, step_end, sample_time});
    const auto found = world_.advance_to(target);
    events_.insert(events_.end(), found.begin(), found.end());
    if (target == step_end) ++steps_done_;
    if (telemetry_ && target == sample_time) telemetry_->observe(world_);
  }

 private:
  World& world_;
  Time start_;
  double step_;
  std::uint64_t steps_done_ = 0;
  std::optional<Telemetry>& telemetry_;
  std::vector<Event>& events_;
};

/// Returns when the voyage should end: a step after the pilot's last tick, or at `limit`.
Time fly_mission(const Scenario& scenario, Driver& driver, Time limit, Progress& progress) {
  const World& world = scenario.world;
  Time end = world.time();
  while (pilot_of(scenario)->status() == Pilot::Status::flying && world.time() < limit) {
    // A tick runs as time leaves it. Half a step on, that one has run and the next has not.
    const Time tick = std::min(world.next_tick(scenario.pilot), limit);
    // As a plain double, so that a replay, or --for with the printed time, ends at the same
    // instant.
    end = std::min(Time((tick + world.step()).seconds()), limit);
    driver.advance_toward(std::min(tick + world.step() / 2, limit));
    progress.show(world.time(), world.system().calendar());
  }
  return end;
}

/// Returns the wall time, in s.
double advance(Scenario& scenario, const VoyageOptions& options, const Ending& ending,
               std::optional<Telemetry>& telemetry, std::vector<Event>& events) {
  World& world = scenario.world;
  Progress progress;
  Driver driver(world, step_of(options, ending, world.system().calendar(), progress), telemetry,
                events);
  const Time start = world.time();
  Time end = std::min(start + std::min(ending.duration, 2 * Time::limit), ending.latest);
  if (ending.with_mission) end = fly_mission(scenario, driver, end, progress);
  // Even no time at all has the events of its one moment.
  do {
    driver.advance_toward(end);
    if (world.time() < end) progress.show((world.time() - start) / (end - start));
  } while (world.time() < end);
  if (telemetry) telemetry->observe(world);
  return progress.seconds();
}

void debrief(const World& world, const Pilot& pilot, const Ending& ending, Voyage& voyage) {
  const auto remarks = pilot.remarks();
  voyage.has_changed_vessel = std::exchange(voyage.flown, pilot.vessel()) != pilot.vessel();
  std::ranges::copy_if(remarks, std::back_inserter(voyage.remarks),
                       [&](const Pilot::Remark& remark) { return remark.time >= voyage.start; });
  voyage.verdict = pilot.verdict();
  if (!voyage.verdict && ending.with_mission) {
    const std::string reason =
        "not done within the limit of " +
        format_duration(world.time() - voyage.start, world.system().calendar());
    voyage.remarks.push_back({world.time(), reason});
    voyage.verdict = {false, reason};
  }
}

}  // namespace

void check_files(const CommonOptions& common, const VoyageOptions& options,
                 const std::vector<std::string>& inputs, const std::optional<std::string>& report) {
  std::vector<OutputFile> files = files_of(common, options);
  if (report) files.push_back({*report, OutputKind::report});
  check_outputs(files, common, inputs);
}

VesselId subject_of(const Scenario& scenario, const VoyageOptions& options) {
  const Pilot* pilot = pilot_of(scenario);
  return pilot != nullptr && !options.vessel ? pilot->vessel()
                                             : required_vessel(scenario, options.vessel);
}

Voyage make_voyage(Scenario& scenario, const CommonOptions& common, const VoyageOptions& options,
                   const Ending& ending) {
  World& world = scenario.world;
  Voyage voyage{world.time(), world.vessel_count()};
  if (const Pilot* pilot = pilot_of(scenario)) voyage.flown = pilot->vessel();
  FlightRecord kept;
  if (options.vessel || options.telemetry || common.output)
    kept.telemetry.emplace(world, subject_of(scenario, options));
  const bool watches_mission = kept.telemetry && kept.telemetry->vessel() == voyage.flown;
  if (options.record) {
    kept.start = scenario;
    world.record_commands();
  }
  voyage.wall_time = advance(scenario, options, ending, kept.telemetry, voyage.events);
  if (const Pilot* pilot = pilot_of(scenario)) debrief(world, *pilot, ending, voyage);
  if (watches_mission) kept.verdict = voyage.verdict;
  write_files(scenario, kept, common, options, voyage);
  return voyage;
}

void write_files(const Scenario& scenario, const FlightRecord& kept, const CommonOptions& common,
                 const VoyageOptions& options, Voyage& voyage) {
  const World& world = scenario.world;
  const std::optional<Telemetry>& telemetry = kept.telemetry;
  if (options.save) must(save_snapshot(scenario, *options.save, common.force));
  if (kept.start && options.record)
    must(save_recording(*kept.start, world, *options.record, common.force));
  if (telemetry && options.telemetry)
    must(telemetry->save(world.system(), *options.telemetry, common.force));
  if (telemetry && common.output)
    must(draw_flight_report(world, *telemetry, voyage.events, kept.verdict)
             .save(*common.output, common.force));
  for (const OutputFile& file : files_of(common, options)) voyage.files.push_back(file.path);
}

}  // namespace periapse::cli
