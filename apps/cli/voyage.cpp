#include "voyage.hpp"

#include <algorithm>
#include <exception>

#include "outputs.hpp"
#include "periapse/export.hpp"
#include "periapse/records.hpp"
#include "progress.hpp"

namespace periapse::cli {
namespace {

std::vector<OutputFile> files_of(const CommonOptions& common, const VoyageOptions& options) {
  std::vector<OutputFile> files;
  if (options.save) files.push_back({*options.save, OutputKind::snapshot});
  if (options.record) files.push_back({*options.record, OutputKind::recording});
  if (options.game_save) files.push_back({*options.game_save, OutputKind::game_save});
  if (options.telemetry) files.push_back({*options.telemetry, OutputKind::telemetry});
  if (common.output) files.push_back({*common.output, OutputKind::picture});
  if (options.losses) files.push_back({*options.losses, OutputKind::picture});
  return files;
}

/// In s. Without the flag, advances are cut only for the progress bar's sake.
double step_of(const VoyageOptions& options, double length, const Calendar& calendar,
               const Progress& progress) {
  const double duration = length < Time::limit / 2 ? length : calendar.year();
  if (!options.step) return progress.is_visible() ? std::max(duration / 200, 1.0) : 2 * Time::limit;
  const double step = must(parse_duration(*options.step, calendar), "--step");
  if (step <= 0 || duration / step > 1e10)
    throw Refusal({"--step: it must be positive, and make at most 1e10 steps"});
  return step;
}

/// Makes the run with a stop for each step, and shows its progress. Returns the wall time, in s.
double run_in_steps(Session& session, const VoyageOptions& options, const Run& plan,
                    Voyage& voyage) {
  World& world = session.world();
  const Calendar& calendar = world.system().calendar();
  const Time start = world.time();
  Progress progress;
  const double step = step_of(options, plan.until - start, calendar, progress);
  double steps_done = 0;
  voyage = session.run(plan, [&](Time stop) {
    // Steps are counted from the start, so that no rounding builds up.
    const Time step_end = start + (steps_done + 1) * step;
    if (step_end <= stop) ++steps_done;
    const auto events = world.advance_to(std::min(stop, step_end));
    if (plan.ends_with_mission) {
      progress.show(world.time(), calendar);
    } else if (world.time() < plan.until) {
      progress.show((world.time() - start) / (plan.until - start));
    }
    return events;
  });
  return progress.seconds();
}

}  // namespace

void check_files(const CommonOptions& common, const VoyageOptions& options,
                 const std::vector<std::string>& inputs, const std::optional<std::string>& report) {
  std::vector<OutputFile> files = files_of(common, options);
  if (report) files.push_back({*report, OutputKind::report});
  check_outputs(files, common, inputs);
}

void check_files(const CommonOptions& common, const VoyageOptions& options,
                 const Scenario& scenario) {
  if (options.game_save) must(check_export(scenario, *options.game_save, common.force));
  check_files(common, options, scenario.inputs);
}

VesselId subject_of(const Session& session, const VoyageOptions& options) {
  return session.subject() && !options.vessel ? session.subject()
                                              : required_vessel(session.scenario, options.vessel);
}

Account make_voyage(Session& session, const CommonOptions& common, const VoyageOptions& options,
                    Run plan) {
  World& world = session.world();
  Account voyage{{}, world.vessel_count()};
  FlightRecord kept;
  if (options.vessel || options.telemetry || options.losses || common.output)
    plan.telemetry = &kept.telemetry.emplace(world, subject_of(session, options));
  if (options.record) {
    kept.start = session.scenario;
    world.record_commands();
  }
  voyage.wall_time = run_in_steps(session, options, plan, voyage);
  if (kept.telemetry && world.carrier(kept.telemetry->vessel()) == voyage.flown)
    kept.verdict = voyage.verdict;
  write_files(session.scenario, kept, common, options, voyage);
  return voyage;
}

void write_files(const Scenario& scenario, const FlightRecord& kept, const CommonOptions& common,
                 const VoyageOptions& options, Account& voyage) {
  const World& world = scenario.world;
  const std::optional<Telemetry>& telemetry = kept.telemetry;
  std::exception_ptr failure;
  const auto write = [&](const std::optional<std::string>& path, const auto& save) {
    try {
      if (path) save(*path);
    } catch (const Refusal&) {
      if (!failure) failure = std::current_exception();
    }
  };
  using Path = const std::string&;
  const bool force = common.force;
  write(options.save, [&](Path path) { must(save_snapshot(scenario, path, force)); });
  write(options.record, [&](Path path) {
    if (kept.start) must(save_recording(*kept.start, world, path, force));
  });
  write(options.telemetry, [&](Path path) {
    if (telemetry) must(telemetry->save(world.system(), path, force));
  });
  write(common.output, [&](Path path) {
    if (!telemetry) return;
    must(draw_flight_report(world, *telemetry, voyage.events, kept.verdict).save(path, force));
  });
  write(options.game_save, [&](Path path) {
    must_load([&](auto* warnings) { return export_save(scenario, path, force, warnings); });
  });
  write(options.losses, [&](Path path) {
    if (telemetry) must(must(draw_losses(world, *telemetry), "--losses").save(path, force));
  });
  if (failure) std::rethrow_exception(failure);
  for (const OutputFile& file : files_of(common, options)) voyage.files.push_back(file.path);
}

}  // namespace periapse::cli
