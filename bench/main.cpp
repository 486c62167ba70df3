// Runs the benchmarks, then prints each one's speed as a ratio to its baseline in the same run.
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <span>
#include <string_view>

namespace {

struct Comparison {
  const char* subject;
  const char* baseline;
};

constexpr std::array comparisons = {
    Comparison{"kepler/batch", "kepler/newton"},
    Comparison{"lines/exact", "lines/uniform"},
    Comparison{"lines/exact", "lines/area"},
    Comparison{"craft/parts10000", "craft/parts1000"},
    Comparison{"rails/frame", "rails/copy"},
    Comparison{"rails/frame", "rails/frame100k"},
    Comparison{"rails/build", "rails/build100k"},
    Comparison{"aero/batch", "aero/plain"},
    Comparison{"flight/parts1000", "flight/parts50"},
    Comparison{"command/limit50", "command/none50"},
    Comparison{"command/ignite50", "command/none50"},
    Comparison{"command/tank50", "command/none50"},
    Comparison{"command/flap50", "command/none50"},
    Comparison{"command/wheel50", "command/none50"},
    Comparison{"command/limit1000", "command/none1000"},
    Comparison{"command/ignite1000", "command/none1000"},
    Comparison{"command/tank1000", "command/none1000"},
    Comparison{"command/flap1000", "command/none1000"},
    Comparison{"command/wheel1000", "command/none1000"},
    Comparison{"frame/busy", "frame/busy_serial"},
    Comparison{"frame/busy_bases", "frame/busy"},
    Comparison{"colony/year1000", "colony/year100"},
    Comparison{"crowd/flying1000", "crowd/flying100"},
    Comparison{"crowd/coasting1000", "crowd/coasting100"},
    Comparison{"crowd/collision1000", "crowd/coasting1000"},
    Comparison{"crowd/shell10000", "crowd/shell1000"},
};

class RatioReporter : public benchmark::ConsoleReporter {
 public:
  RatioReporter() : ConsoleReporter(OO_None) {}

  void ReportRuns(const std::vector<Run>& runs) override {
    ConsoleReporter::ReportRuns(runs);
    for (const Run& run : runs) {
      const auto rate = run.counters.find("items_per_second");
      const bool typical = run.run_type == Run::RT_Iteration || run.aggregate_name == "median";
      if (rate != run.counters.end() && typical) rates_[run.run_name.function_name] = rate->second;
    }
  }

  void Finalize() override {
    fmt::print("\n");
    for (const auto [subject, baseline] : comparisons) {
      if (!rates_.contains(subject) || !rates_.contains(baseline)) continue;
      fmt::print("{} ({:.4g} ns an item) runs at {:.2f} times the rate of {} ({:.4g} ns)\n",
                 subject, 1e9 / rates_[subject], rates_[subject] / rates_[baseline], baseline,
                 1e9 / rates_[baseline]);
    }
  }

 private:
  std::map<std::string, double> rates_;
};

}  // namespace

int main(int count, char** arguments) {
  const bool formatted = std::ranges::any_of(
      std::span(arguments, static_cast<std::size_t>(count)),
      [](std::string_view argument) { return argument.starts_with("--benchmark_format"); });
  benchmark::Initialize(&count, arguments);
  if (benchmark::ReportUnrecognizedArguments(count, arguments)) return 2;
  RatioReporter reporter;
  benchmark::RunSpecifiedBenchmarks(formatted ? nullptr : &reporter);
  benchmark::Shutdown();
  return 0;
}
