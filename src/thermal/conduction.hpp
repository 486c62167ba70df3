// Heat within a vessel. Each part has a skin and an inside; engines heat insides, radiators cool
// them, and skins take sunlight and radiate. What the air does to skins is in heating.hpp.
#pragma once

#include <vector>

#include "periapse/craft.hpp"
#include "periapse/exposure.hpp"

namespace periapse {

/// The greatest of any part's temperatures over its limit.
double heat_of(const Craft& craft);

/// What a grey body far from anything would settle at, in K. `sunlight` is a share of the home
/// world's, and falls on it; `glow` is the same for the body below, times the share of the sky
/// that it fills. Air that is as dense as 1 kg/m3 stands in for that body, and dims the sun.
double radiant_temperature(double sunlight, double glow, double air_temperature, double density);

/// On rails and at rest, as in the game's time warp: each temperature relaxes toward `goal`.
void relax(Craft& craft, double goal, double duration);

/// It must be made anew when joints, deployment or shielding change.
class Conduction {
 public:
  Conduction(const Craft& craft, const std::vector<bool>& shielded);

  /// `radiant` is none in air, where `Heating` lets the skins radiate. The parts that pass a limit
  /// are added to `burned`.
  void step(Craft& craft, std::optional<double> radiant, double duration,
            std::vector<PartIndex>& burned);
  /// The flows that `step` would act on, but for those of radiators.
  [[nodiscard]] std::vector<HeatReading> read(const Craft& craft,
                                              std::optional<double> radiant) const;

 private:
  struct Node {
    double skin_capacity = 0;  // J/K
    double dry_capacity = 0;
    double conductance = 0;  // W/K between its skin and its inside
    double radiance = 0;     // W/K4; 0 if it is shielded
    double capacity = 0;     // of its inside, with what its tanks hold now
  };

  /// A joint, with its conductances in W/K.
  struct Bridge {
    PartIndex part = 0;
    PartIndex parent = 0;
    double inside = 0;
    double skin = 0;
  };

  void run_engines(Craft& craft, double duration) const;
  void run_radiator(Craft& craft, PartIndex index, double duration) const;

  std::vector<Node> nodes_;  // by part
  std::vector<Bridge> bridges_;
  std::vector<std::pair<PartIndex, ModuleIndex>> engines_;
  std::vector<PartIndex> radiators_;
};

}  // namespace periapse
