#include "logbook.hpp"

#include <fmt/format.h>

#include <cmath>
#include <filesystem>
#include <utility>

#include "platform/paths.hpp"
#include "preflight.hpp"

namespace periapse::cli {
namespace {

constexpr double slack = 1e-6;  // s by which the world may stop short, on a point of its grid

krpc::Options server_options_of(const CommonOptions& common, const ServingFlags& flags) {
  return {.address = flags.address,
          .port = flags.port,
          .stream_port = flags.stream_port.value_or(flags.port == 0 ? 0 : flags.port + 1),
          .input = common.input,
          .folder = flags.folder,
          .loading = loading_of(common),
          .force = common.force,
          .c_client = flags.c_client};
}

Session open_checked(const CommonOptions& common, const VoyageOptions& options,
                     const ServingFlags& flags, const LoadOptions& loading) {
  std::error_code missing;
  if (flags.folder && !std::filesystem::is_directory(platform::to_path(*flags.folder), missing))
    throw Refusal({"--folder: there is no such folder", *flags.folder});

  Session session(open_scenario(common, loading));
  check_files(common, options, session.scenario);
  const VesselId vessel = subject_of(session, options);
  session.stop_pilot(session.subject());
  session.activate(vessel);
  return session;
}

}  // namespace

Logbook::Logbook(const CommonOptions& common, const VoyageOptions& options,
                 const ServingFlags& flags)
    : common_(common),
      options_(options),
      server_options_(server_options_of(common, flags)),
      session_(open_checked(common, options, flags, server_options_.loading)) {
  if (flags.limit) {
    server_options_.limit =
        must(parse_duration(*flags.limit, world().system().calendar()), "--limit");
  }
  prepare_flight(session_, flags);
}

void Logbook::watch_active_vessel() {
  if (options_.telemetry || common_.output) record_.telemetry.emplace(world(), session_.active());
}

void Logbook::begin() {
  voyage_ = {{.start = world().time(), .flown = session_.active()}, world().vessel_count()};
  opened_ = std::chrono::steady_clock::now();
  wrecks_.begin(world());
  watch_active_vessel();
  if (options_.record) record_.start = session_.scenario;
  if (options_.record || record_.telemetry) session_.world().record_commands();
  commands_at_last_sample_ = 0;
}

bool Logbook::may_have_woken() const {
  return record_.telemetry && !record_.telemetry->samples().back().is_stepping &&
         world().command_log().size() > commands_at_last_sample_;
}

Time Logbook::next_stop() const {
  if (may_have_woken()) return Time(std::floor(world().time().seconds() + slack) + 1);
  return record_.telemetry ? record_.telemetry->next_time() : Time::never();
}

void Logbook::advanced(std::span<const Event> events) {
  voyage_.events.insert(voyage_.events.end(), events.begin(), events.end());
  wrecks_.observe(world(), events);
  std::optional<Telemetry>& telemetry = record_.telemetry;
  if (!telemetry) return;

  for (const Event& event : events) {
    // It has made way for a new launch.
    if (event.kind == EventKind::removed && event.vessel == telemetry->vessel() &&
        event.vessel != session_.active())
      return watch_active_vessel();
  }
  const Time now = world().time();
  const bool is_whole_second = std::abs(now - Time(std::round(now.seconds()))) <= slack;
  if (now + slack < telemetry->next_time() && !(is_whole_second && may_have_woken())) return;
  const std::size_t count = telemetry->samples().size();
  telemetry->observe(world());
  if (telemetry->samples().size() > count) commands_at_last_sample_ = world().command_log().size();
}

void Logbook::remark(const std::string& text) { fmt::print(stderr, "warning: {}\n", text); }

const Account& Logbook::close(std::optional<Verdict> verdict, bool allows_wreck) {
  voyage_.wall_time =
      std::chrono::duration<double>(std::chrono::steady_clock::now() - opened_).count();
  // The last commands may have events of their own.
  const std::span<const Event> events = session_.world().advance(0);
  session_.follow(events);
  advanced(events);
  if (record_.telemetry) record_.telemetry->observe(world());
  const auto wreck = wrecks_.explain(world(), session_.active());
  if (verdict && wreck && !allows_wreck)
    verdict = Verdict{false, verdict->success ? *wreck : verdict->reason + "; " + *wreck};
  voyage_.verdict = record_.verdict = verdict;
  voyage_.has_changed_vessel = std::exchange(voyage_.flown, session_.active()) != session_.active();
  voyage_.is_scripted = true;
  write_files(session_.scenario, record_, common_, options_, voyage_);
  return voyage_;
}

}  // namespace periapse::cli
