#pragma once

#include <filesystem>
#include <map>

#include "options.hpp"

namespace periapse::krpc {

/// The saves and the craft that clients name. No name, and no link, leads out of its folder.
/// Each function throws a `Refusal` if it cannot be done.
class SaveFolder {
 public:
  static constexpr std::size_t memory_limit = 256 << 20;  // bytes of saves that have no folder
  static constexpr std::size_t save_limit = 1000;         // names in one run

  explicit SaveFolder(const Options& options);

  [[nodiscard]] const Catalogue& catalogue() const { return *options_.loading.catalogue; }

  /// As NAME.snap.
  void save(const std::string& name, const Scenario& scenario);
  /// What was saved; or else the game's own NAME.sfs.
  [[nodiscard]] Scenario load(const std::string& name, const World& present) const;

  /// `building` is "VAB" or "SPH". Craft lie in Ships/ under that name, or in the folder itself.
  [[nodiscard]] std::vector<std::string> craft_names(const std::string& building) const;
  /// Alone on its pad or runway, at time 0.
  [[nodiscard]] Scenario load_craft(const std::string& building, const std::string& name,
                                    const World& present) const;

 private:
  [[nodiscard]] bool holds(const std::filesystem::path& file) const;
  [[nodiscard]] std::vector<std::filesystem::path> hangars(const std::string& building) const;
  [[nodiscard]] Scenario open(const std::filesystem::path& file, const World& present) const;

  Options options_;
  std::filesystem::path folder_;
  std::map<std::string, std::string> saves_;  // with a folder, only their names
  /// What no snapshot holds of each.
  std::map<std::string, std::pair<std::shared_ptr<const Provenance>, std::optional<Career>>>
      backgrounds_;
};

}  // namespace periapse::krpc
