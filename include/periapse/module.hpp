// How a part's modules are held, and what can be asked of any of them without knowing its kind.
#pragma once

#include <any>
#include <array>
#include <cstddef>
#include <cstdint>
#include <new>
#include <optional>
#include <string_view>
#include <vector>

namespace [[gnu::visibility("default")]] periapse {

struct Part;
struct PartType;

/// A place in `PartType::modules`, and the same place in `Part::modules`.
using ModuleIndex = std::uint32_t;

/// What a flight must work out again after a field has changed.
enum class Stale : std::uint8_t {
  nothing,
  motion,     // which modules are stepped
  actuators,  // the limits of engines and gimbals
  thrusters,
  ignition,
  flaps,
  power,
  tanks,  // what they hold, and which are locked
  shape,
  structure,  // its dry mass, its fuel paths or its axes: the flight is rebuilt
  joints,     // likewise, after the part has let go of what it holds
};

/// One number of a module's state. A flag is 0 or 1.
struct ModuleField {
  enum class Access : std::uint8_t {
    setting,
    reading,
    hidden,  // only an action or the engine sets it, and it is not listed
  };

  std::string_view name;
  Stale stale = Stale::nothing;
  std::string_view game_name = {};  // the key in a save, whose value is `game_scale` times this one
  double game_scale = 1;
  Access access = Access::setting;
  bool is_flag = true;

  double (*get)(const Part&, ModuleIndex) = nullptr;
  /// Does all that follows from the new value, within the part.
  void (*set)(Part&, ModuleIndex, double) = nullptr;
  /// Why it cannot take a value now, or null. The last argument is whether the part is shielded.
  const char* (*refusal)(const Part&, ModuleIndex, double, bool) = nullptr;
  /// Writes the value alone, for a snapshot; null if it is derived from other state.
  void (*store)(Part&, ModuleIndex, double) = nullptr;

  double least = 0;
  double most = 1;
  std::string_view game_alias =
      {};  // a second `game_name`, which another of the game's modules has
};

/// A button that sets a field.
struct ModuleAction {
  std::string_view name;
  std::string_view field;
  std::optional<double> value = {};  // with none, it toggles
  std::vector<std::string_view> game_names = {};
};

struct ModuleKind {
  std::string_view name;
  std::vector<ModuleField> fields = {};
  std::vector<ModuleAction> actions = {};

  /// Null if there is none of that name, or of that name in the game, in any letter case.
  [[nodiscard]] const ModuleField* find_field(std::string_view field_name) const;
  [[nodiscard]] const ModuleAction* find_action(std::string_view action_name) const;
};

/// A module of a type of part: its kind, and that kind's struct of fixed figures.
struct ModuleType {
  const ModuleKind* kind = nullptr;
  std::any figures;
};

/// A module of one part. Its state is its kind's `State`, which must be trivially copyable.
struct Module {
  alignas(double) std::array<std::byte, 112> bytes{};
  bool is_staged = true;  // whether it answers its part's stage

  template <class Own>
  [[nodiscard]] Own& as() {
    return *std::launder(reinterpret_cast<Own*>(bytes.data()));
  }
  template <class Own>
  [[nodiscard]] const Own& as() const {
    return *std::launder(reinterpret_cast<const Own*>(bytes.data()));
  }
};

/// The game's name for a module, such as "ModuleLight"; empty if the game has none for it alone.
std::string_view game_name_of(const PartType& type, ModuleIndex module);
/// Whether the game's clip for its doors or the like ends with them stowed.
bool stows_at_clip_end(const PartType& type);

}  // namespace periapse
