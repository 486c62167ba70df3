// One scenario, flown over a grid or random dispersions of its values. See docs/sweeps.md.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "periapse/load.hpp"

namespace [[gnu::visibility("default")]] periapse {

struct SweepParameter {
  enum class Spread : std::uint8_t {
    list,     // each of `values`
    range,    // `count` even steps from the first value to the second
    uniform,  // drawn between the two
    normal,   // drawn with that mean and standard deviation
  };

  std::string path;  // of a value in the scenario's file: "mission.steps.0.altitude"
  Spread spread = Spread::list;
  std::vector<std::string> values = {};  // as the file takes them: "80km", "0.9", "Mun"
  std::size_t count = 0;

  /// "PATH=" and then "A,B,C", "FROM..TO:COUNT", "uniform:LOW..HIGH" or "normal:MEAN,DEVIATION".
  static Result<SweepParameter> parse(std::string_view text);
};

/// What is set here outranks the scenario's own [sweep] table.
struct SweepOptions {
  std::vector<SweepParameter> parameters = {};  // each replaces one of its path, or is added
  std::optional<std::size_t> samples = {};      // random draws at each point of the grid
  std::optional<std::uint32_t> seed = {};
  std::shared_ptr<const System> system = {};
  std::shared_ptr<const Catalogue> catalogue = {};

  // A craft given alone flies to a low orbit, and then as these say.
  std::string to = {};
  bool land = false;
  bool returns = false;
};

enum class CaseOutcome : std::uint8_t {
  succeeded,
  failed,   // its mission did, or its vessel was destroyed
  refused,  // its values make no scenario
};

/// The enumerator's own name.
std::string_view to_string(CaseOutcome outcome);

/// How the active vessel ended. A figure that does not apply is absent.
struct CaseResult {
  std::size_t index = 0;
  CaseOutcome outcome = CaseOutcome::refused;
  std::string reason = {};  // unless it succeeded
  std::string body = {};
  std::optional<Situation> situation = {};
  std::optional<double> time = {};           // s from the start
  std::optional<double> delta_v_spent = {};  // m/s
  std::optional<double> delta_v_left = {};   // m/s, in vacuum
  std::optional<double> mass = {};           // kg
  std::optional<double> altitude = {};       // m
  std::optional<double> latitude = {};       // rad
  std::optional<double> longitude = {};
  std::optional<double> periapsis = {};  // m of altitude
  std::optional<double> apoapsis = {};
  std::optional<double> inclination = {};            // rad
  std::optional<double> peak_dynamic_pressure = {};  // Pa; the peaks are those of its `Telemetry`
  std::optional<double> peak_heat = {};              // of any part, as a share of its limit

  /// To bring it back from another process.
  [[nodiscard]] std::string bytes() const;
  static Result<CaseResult> restore(std::string_view bytes);
};

struct SweepPlan;

/// Immutable and cheap to copy. It holds its craft and its system, and so reads no file once it is
/// loaded. A case depends on the seed and on its own index, and on nothing else.
class Sweep {
 public:
  static constexpr std::size_t case_limit = 1'000'000;
  static constexpr std::size_t parameter_limit = 32;

  /// `source` is a TOML scenario, a KSP or TOML craft, or a built-in name.
  static Result<Sweep> load(const std::string& source, const SweepOptions& options = {},
                            std::vector<Error>* warnings = nullptr);

  /// All of it, for another process or machine.
  [[nodiscard]] Result<std::string> bytes() const;
  static Result<Sweep> restore(std::string_view bytes);

  /// The count of cases.
  [[nodiscard]] std::size_t size() const;
  /// One case, before it is flown.
  [[nodiscard]] Result<Scenario> scenario(std::size_t index) const;
  /// On the calling thread. Any number of threads may fly cases at once.
  [[nodiscard]] CaseResult fly(std::size_t index) const;

  /// The images that its systems were read from, for `check_output`.
  [[nodiscard]] std::vector<std::string> inputs() const;

 private:
  friend class SweepRun;
  explicit Sweep(std::shared_ptr<const SweepPlan> plan) : plan_(std::move(plan)) {}

  std::shared_ptr<const SweepPlan> plan_;
};

/// A row for each finished case, in order of index; in SI units and degrees.
struct SweepTable {
  using Numbers = std::vector<double>;  // NaN where there is none
  using Texts = std::vector<std::string>;

  enum class Role : std::uint8_t { label, parameter, result };

  struct Column {
    std::string name;
    std::string unit;  // empty if it has none, or none that is known
    Role role{};
    std::variant<Numbers, Texts> cells;
  };

  std::string title;
  std::optional<std::uint32_t> seed;  // absent if nothing is random
  std::vector<CaseOutcome> outcomes;
  std::vector<Column> columns;
  std::vector<std::string> inputs = {};  // those of its sweep

  /// The error suggests the nearest name.
  [[nodiscard]] Result<const Column*> find(std::string_view name) const;

  /// Numbers round-trip.
  [[nodiscard]] std::string csv() const;
  /// Writes the CSV as `save_file` does.
  Result<Done> save(const std::string& path, bool force = false) const;
};

struct SweepSummary {
  /// Of one result, over the cases that succeeded and have it.
  struct Statistics {
    std::string name;
    std::string unit;
    std::size_t count = 0;
    double mean = 0;
    double deviation = 0;  // of a sample; 0 for a single case
    double least = 0;
    double percentile_5 = 0;  // these three are interpolated between ranks
    double median = 0;
    double percentile_95 = 0;
    double most = 0;
  };

  /// Cases whose reasons differ only in their numbers.
  struct Failure {
    std::size_t count = 0;
    std::size_t first_case = 0;
    std::string reason;  // of that case
  };

  std::size_t cases = 0;
  std::size_t succeeded = 0;
  std::size_t failed = 0;
  std::size_t refused = 0;
  double lowest_success_rate = 0;  // Wilson's 95% interval
  double highest_success_rate = 1;
  std::vector<Statistics> statistics = {};
  std::vector<Failure> failures = {};  // the commonest first
};

SweepSummary summarise(const SweepTable& table);

struct SweepRunState;

/// The results of a sweep, as they come in from wherever they are flown. Any thread may call it.
class SweepRun {
 public:
  /// With a `journal`, each result goes into that file at once, and those that it holds already are
  /// done. One of another sweep, or one that is in use, is refused and left as it is. So is a
  /// file that `check_output` refuses, to which `force` goes.
  static Result<SweepRun> open(const Sweep& sweep, const std::string& journal = {},
                               bool force = false);

  SweepRun(SweepRun&& other) noexcept;
  SweepRun& operator=(SweepRun&& other) noexcept;
  ~SweepRun();

  /// The indices of the cases that have no result yet, in order.
  [[nodiscard]] std::vector<std::size_t> remaining() const;
  /// A second result for a case is ignored.
  Result<Done> add(CaseResult result);

  /// Is told how many cases this call has flown, by one thread at a time. False stops the rest.
  using Watcher = std::function<bool(std::size_t flown)>;
  /// Flies the remaining cases, up to eight in each job.
  Result<Done> fly(Executor& executor, const Watcher& watcher = {});

  [[nodiscard]] SweepTable table() const;

 private:
  explicit SweepRun(std::unique_ptr<SweepRunState> state);

  std::unique_ptr<SweepRunState> state_;
};

}  // namespace periapse
