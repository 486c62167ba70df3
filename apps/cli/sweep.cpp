#include "sweep.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "input.hpp"
#include "json.hpp"
#include "outputs.hpp"
#include "periapse/charts.hpp"
#include "periapse/maps.hpp"
#include "periapse/records.hpp"
#include "periapse/text.hpp"
#include "platform/paths.hpp"
#include "platform/signals.hpp"
#include "progress.hpp"
#include "sweep_account.hpp"
#include "wording.hpp"

namespace periapse::cli {
namespace {

namespace fs = std::filesystem;

Sweep open_sweep(const CommonOptions& common, const SweepFlags& flags) {
  SweepOptions options{.samples = flags.samples,
                       .seed = flags.seed,
                       .system = common.system ? open_system(common) : nullptr,
                       .catalogue = open_catalogue(common),
                       .to = flags.to,
                       .land = flags.land,
                       .returns = flags.returns};
  for (const std::string& text : flags.parameters)
    options.parameters.push_back(must(SweepParameter::parse(text), "--vary"));
  if (common.terrain) options.parameters.push_back(terrain_parameter(*common.terrain));
  return must_load([&](auto* warnings) { return Sweep::load(common.input, options, warnings); });
}

bool is_table(const std::string& path) {
  return to_lower(platform::to_utf8(platform::to_path(path).extension())) == ".csv";
}

/// Beside the table, or else the picture. Empty if there is nothing to put it beside.
std::string journal_of(const SweepFlags& flags) {
  if (flags.journal || flags.outputs.empty()) return flags.journal.value_or("");
  const auto table = std::ranges::find_if(flags.outputs, is_table);
  return (table != flags.outputs.end() ? *table : flags.outputs.front()) + ".journal";
}

/// Before any case is flown.
void check_sweep_outputs(const Sweep& sweep, const CommonOptions& common, const SweepFlags& flags) {
  std::vector<OutputFile> files;
  for (const std::string& file : flags.outputs) {
    if (!is_table(file) && !Picture::check_path(file))
      throw Refusal({"an output's name must end in .csv, .svg or .png", file});
    files.push_back({file, is_table(file) ? OutputKind::sweep_table : OutputKind::picture});
  }
  if (flags.journal || !files.empty()) files.push_back({journal_of(flags), OutputKind::journal});
  check_outputs(files, common, sweep.inputs());
  if (flags.plotted.empty()) return;
  if (std::ranges::all_of(flags.outputs, is_table))
    throw Refusal({"--plot: name a picture too, as in -o sweep.png"});
  must(draw_sweep(must(SweepRun::open(sweep)).table(), flags.plotted), "--plot");
}

/// Returns the wall time, in s.
double fly_cases(SweepRun& run, std::size_t count, int threads) {
  Progress progress;
  must(run.fly(*make_executor(threads), [&](std::size_t flown) {
    progress.show(static_cast<double>(flown) / static_cast<double>(count));
    return true;
  }));
  return progress.seconds();
}

void write_outputs(const SweepTable& table, const SweepFlags& flags, bool force) {
  for (const std::string& file : flags.outputs) {
    must(is_table(file) ? table.save(file, force)
                        : must(draw_sweep(table, flags.plotted)).save(file, force));
  }
}

void save_case(const Sweep& sweep, std::size_t index, const CommonOptions& common,
               const std::string& file) {
  must(save_snapshot(must(sweep.scenario(index), "--case"), file, common.force));
  if (common.json) {
    Json::print([&](Json& json) { json.field("case", index); });
  } else {
    fmt::print("Wrote {}, the start of case {}\n", printable(file), index);
  }
}

void run_sweep(const Sweep& sweep, const CommonOptions& common, const SweepFlags& flags) {
  check_sweep_outputs(sweep, common, flags);
  const std::string journal = journal_of(flags);
  SweepRun run = must(SweepRun::open(sweep, journal, common.force));
  if (sweep_for_old_journal(sweep, journal))
    warn(std::array{
        Error{"release 1.0 began this sweep, so it keeps that ground and route", journal}});
  // The journal is whole at every moment, so Ctrl-C is left to end the process.
  std::optional<platform::InterruptNotice> notice;
  if (!journal.empty()) notice.emplace("\nInterrupted. The same command goes on from here.\n");
  const std::size_t left = run.remaining().size();
  if (left < sweep.size()) {
    fmt::print(stderr, "Resuming from {}: {} of {} done\n", printable(journal), sweep.size() - left,
               count_of(sweep.size(), "case"));
  }
  const double seconds = fly_cases(run, left, common.threads);
  const SweepTable table = run.table();
  write_outputs(table, flags, common.force);
  notice.reset();
  std::error_code ignored;
  if (!flags.journal) fs::remove(platform::to_path(journal), ignored);

  if (common.json) {
    write_sweep_json(table);
    return;
  }
  print_sweep(table);
  fmt::print("Flew {} in {:.1f} s.\n", count_of(left, "case"), seconds);
  for (const std::string& file : flags.outputs) fmt::print("Wrote {}\n", printable(file));
  if (flags.outputs.empty()) fmt::print("-o FILE.csv keeps the table, and -o FILE.png draws it.\n");
}

}  // namespace

void sweep_command(const CommonOptions& common, const SweepFlags& flags) {
  const Sweep sweep = open_sweep(common, flags);
  if (flags.saved_case) {
    save_case(sweep, *flags.saved_case, common, flags.snapshot);
  } else {
    run_sweep(sweep, common, flags);
  }
}

}  // namespace periapse::cli
