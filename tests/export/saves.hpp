// A small save of our own, and what is asked of every export.
#pragma once

#include "io/config_node.hpp"
#include "periapse/export.hpp"
#include "support/fixtures.hpp"

namespace periapse::testing {

/// Laid out as the game does it, with Windows line endings. In order, its vessels are
/// - "Far", at a body that we do not know
/// - "Lander": a port, a pod with Ann in it, a decoupler, a tank with two panels and a strut to the
///   pod, and an engine. Its target is the depot
/// - "Depot": a probe, with a tank and then a port that faces the lander's from 30 cm
/// - "Doomed": a pod with Bo in it, falling on the Mun
/// - "Base": a probe at rest on Minmus, whose target is that pod
/// - "Voyager": a probe that is leaving the Mun, with two nodes
std::string small_save();
/// A pod on a tank, whose root is not its first part.
std::string small_craft();

Scenario open_save(const std::string& text);
std::string bytes_in(const std::string& path);
std::string exported(const Scenario& scenario);

/// An export, read as text alone.
class SaveText {
 public:
  explicit SaveText(std::string text);

  [[nodiscard]] const ksp::ConfigNode& game() const { return *file_.root().child("GAME"); }
  [[nodiscard]] const ksp::ConfigNode& flight() const { return *game().child("FLIGHTSTATE"); }
  [[nodiscard]] std::vector<std::string_view> names() const;
  /// Each of these throws if there is none.
  [[nodiscard]] const ksp::ConfigNode& vessel(std::string_view name) const;
  [[nodiscard]] const ksp::ConfigNode& part(std::string_view vessel_name, std::size_t place) const;
  [[nodiscard]] const ksp::ConfigNode& kerbal(std::string_view name) const;

 private:
  ksp::ConfigFile file_;
};

const ksp::ConfigNode& module_in(const ksp::ConfigNode& part, std::string_view name);
std::vector<std::string_view> texts_of(const ksp::ConfigNode& node, std::string_view key);

/// The rules that the game's own saves keep. It does not use our reader of vessels.
void expect_as_the_game_writes(const SaveText& save);

/// Exports it, checks those rules, and checks that the file opens as the scenario now is.
SaveText expect_reopens(const Scenario& scenario);

}  // namespace periapse::testing
