// Stage, and a vessel's delta-v.
#include <algorithm>
#include <set>

#include "periapse/portable_math.hpp"
#include "services/classes.hpp"

namespace periapse::krpc {
namespace {

constexpr auto stage_class =
    in_space_center("Stage",
                    "The parts that one stage fires or drops. Figures for the present air lie "
                    "between those of a vacuum and sea level.");

struct StageKey {
  VesselId vessel;
  int number = 0;
  std::uint32_t drops = 0;  // 1 for the parts that it drops, and 0 for those that it fires
};

/// In the present air.
StagePerformance performance_of(const VesselView& vessel, const StageReport& report) {
  const double share = vessel.air().pressure / standard_pressure;
  const auto between = [&](double StagePerformance::* figure) {
    return std::max(0.0, std::lerp(report.vacuum.*figure, report.sea_level.*figure, share));
  };
  return {between(&StagePerformance::delta_v), between(&StagePerformance::thrust),
          between(&StagePerformance::burn_time)};
}

const std::vector<StageReport>& reports_of(const VesselView& vessel) {
  vessel.require_parts();
  return vessel.game.readings.stages(vessel.id);
}

std::vector<int> numbers_of(const VesselView& vessel, bool drops) {
  std::vector<int> numbers(vessel.parts().parts.size());
  for (PartIndex i = 0; i < numbers.size(); ++i) numbers[i] = stage_of(vessel, i);
  return drops ? vessel.game.readings.drop_stages(vessel.id) : numbers;
}

struct StageView {
  using Key = StageKey;
  StageView(Call& call, StageKey stage) : vessel(call, stage.vessel), key(stage) {}

  /// All zero for one that burns nothing.
  [[nodiscard]] StageReport report() const {
    if (key.drops != 0) refuse_operation("a decouple stage has no performance");
    const std::vector<StageReport>& reports = reports_of(vessel);
    const auto found = std::ranges::find(reports, key.number, &StageReport::stage);
    return found == reports.end() ? StageReport{} : *found;
  }

  VesselView vessel;
  StageKey key;
};

using RemoteStage = Remote<stage_class, StageView>;
using ThisStage = const RemoteStage&;
using OnVessel = const RemoteVessel&;
using Condition = StagePerformance (*)(const VesselView&, const StageReport&);

StagePerformance in_vacuum(const VesselView& /*vessel*/, const StageReport& report) {
  return report.vacuum;
}

StagePerformance at_sea_level(const VesselView& /*vessel*/, const StageReport& report) {
  return report.sea_level;
}

double ratio(double a, double b) { return b > 0 ? a / b : 0; }

template <Condition In, double StagePerformance::* Figure>
double total(OnVessel vessel) {
  double sum = 0;
  for (const StageReport& report : reports_of(vessel)) sum += In(vessel, report).*Figure;
  return sum;
}

template <Condition In>
void serve_condition(Members& vessel, Members& stage, const std::string& prefix) {
  vessel.get<Float>(prefix + "DeltaV", &total<In, &StagePerformance::delta_v>);
  stage.get<Float>(prefix + "DeltaV",
                   [](ThisStage it) { return In(it.vessel, it.report()).delta_v; });
  stage.get<Float>(prefix + "Thrust",
                   [](ThisStage it) { return In(it.vessel, it.report()).thrust; });
  stage.get<Float>(prefix + "TWR", [](ThisStage it) {
    const Body& body = it.vessel.home();
    return ratio(In(it.vessel, it.report()).thrust,
                 it.report().start_mass * body.mu / (body.radius * body.radius));
  });
  stage.get<Float>(prefix + "SpecificImpulse", [](ThisStage it) {
    const StageReport report = it.report();
    return ratio(In(it.vessel, report).delta_v,
                 standard_gravity * portable::log(ratio(report.start_mass, report.end_mass)));
  });
}

template <bool Drops>
void serve_stage_lists(Members& vessel, std::string_view all, std::string_view one) {
  vessel.get(all, [](OnVessel it) {
    const std::vector<int> numbers = numbers_of(it, Drops);
    std::vector<RemoteStage::Ref> stages;
    for (const int number : std::set(numbers.begin(), numbers.end())) {
      if (Drops || number >= 0) stages.push_back({{it.id, number, Drops}});
    }
    return stages;
  });
  vessel.method(one, {"stage"}, [](OnVessel it, int number) {
    const int last = std::max(it.parts().stages_left - 1, std::ranges::max(numbers_of(it, Drops)));
    if (number < -1 || number > last) refuse_argument("the vessel has no such stage");
    return RemoteStage::Ref{{it.id, number, Drops}};
  });
}

/// Of the parts that are still aboard once it has fired.
double dry_mass_of(ThisStage it) {
  if (it.key.drops != 0) refuse_operation("a decouple stage has no performance");
  double mass = 0;
  for (std::size_t i = 0; const int dropping : numbers_of(it.vessel, true)) {
    if (dropping < it.key.number) mass += it.vessel.parts().parts[i].dry_mass;
    ++i;
  }
  return mass;
}

/// What a stage fires burns the tanks that the next one drops.
ResourcesRef resources_of(ThisStage it, bool is_cumulative) {
  const int dropping = it.key.drops != 0 ? it.key.number : std::max(it.key.number, 0) - 1;
  return {{it.vessel.id, {}, dropping, is_cumulative ? Craft::stage_limit : dropping}};
}

}  // namespace

void serve_stages(Table& table) {
  Members vessel(table, classes::vessel);
  Members stage(table, stage_class);
  serve_stage_lists<false>(vessel, "Stages", "StageAt");
  serve_stage_lists<true>(vessel, "DecoupleStages", "DecoupleStageAt");
  vessel.get("DeltaVReady", [](VesselRef /*vessel*/) { return true; });
  vessel.method("RecalculateDeltaV", {}, [](VesselRef /*vessel*/) {}).note("It is never stale.");
  vessel.get<Float>("BurnTime", &total<performance_of, &StagePerformance::burn_time>);
  serve_condition<performance_of>(vessel, stage, "");
  serve_condition<in_vacuum>(vessel, stage, "Vacuum");
  serve_condition<at_sea_level>(vessel, stage, "SeaLevel");
  stage.get("Number", [](ThisStage it) { return it.key.number; });
  stage.get<Float>("BurnTime",
                   [](ThisStage it) { return performance_of(it.vessel, it.report()).burn_time; });
  stage.get<Float>("StartMass", [](ThisStage it) { return it.report().start_mass; });
  stage.get<Float>("EndMass", [](ThisStage it) { return it.report().end_mass; });
  stage.get<Float>("DryMass", &dry_mass_of);
  stage.get<Float>("FuelMass",
                   [](ThisStage it) { return it.report().start_mass - it.report().end_mass; });
  stage.get("Parts", [](ThisStage it) {
    std::vector<PartRef> parts;
    for (std::size_t i = 0; const int number : numbers_of(it.vessel, it.key.drops != 0)) {
      if (number == it.key.number) parts.push_back({it.vessel.parts().parts[i].id});
      ++i;
    }
    return parts;
  });
  stage.method("Resources", {{"cumulative", 1.0}}, &resources_of);
}

}  // namespace periapse::krpc
