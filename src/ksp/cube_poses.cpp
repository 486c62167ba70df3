#include "ksp/cube_poses.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "io/game_units.hpp"

namespace periapse::ksp {
namespace {

using Module = const ConfigNode&;

bool has_own_cubes(Module module) { return module.flag("useMultipleDragCubes", true); }

void apply_variant(const ConfigNode& variant, Puppet& puppet) {
  for (const ConfigNode* switches : variant.children_named("GAMEOBJECTS")) {
    for (const ConfigValue& object : switches->values) puppet.show(object.key, object.flag());
  }
}

/// With no baseVariant, the part as it is modelled is the base; with a misspelt one, the first is.
void apply_base_variant(Module module, Puppet& puppet) {
  const std::string_view name = module.text("baseVariant");
  const std::vector<const ConfigNode*> variants = module.children_named("VARIANT");
  if (name.empty() || variants.empty()) return;
  const auto base =
      std::ranges::find(variants, name, [](const ConfigNode* node) { return node->text("name"); });
  apply_variant(base == variants.end() ? *variants.front() : **base, puppet);
}

class Poser {
 public:
  Poser(const ConfigNode& part, Puppet rest, Warnings& warnings, const PoseVisitor& visit)
      : part_(part), rest_(std::move(rest)), warnings_(warnings), visit_(visit) {}

  void run() {
    if (const ConfigNode* variants = find_module(part_, {"ModulePartVariants"}))
      apply_base_variant(*variants, rest_);
    for (const ConfigNode* module : part_.children_named("MODULE")) {
      if (has_own_cubes(*module)) pose_module(*module);
    }
    if (!has_posed_) emit("Default", rest_);
  }

 private:
  void pose_module(Module module) {
    const std::string_view kind = module.text("name");
    if (kind == "ModuleAnimateGeneric") pose_clip(module, "animationName", {{"A", 1}, {"B", 0}});
    if (kind == "RetractableLadder")
      pose_clip(module, "ladderRetractAnimationName", {{"A", 1}, {"B", 0}});
    if (kind == "ModuleLandingLeg" || kind == "ModuleLandingGear")
      pose_clip(module, "animationName", {{"RETRACTED", 0}, {"DEPLOYED", 1}});
    if (kind == "ModuleWheelDeployment") {
      const double down = module.number("deployedPosition", 1);
      pose_clip(module, "animationStateName", {{"Deployed", down}, {"Retracted", 1 - down}});
    }
    if (kind == "ModuleAnimationGroup") pose_group(module);
    if (kind.starts_with("ModuleDeployable")) pose_panel(module);
    if (kind == "ModuleJettison") pose_shrouds();
    if (kind == "ModuleParachute") pose_parachute(module);
    if (kind == "ModuleControlSurface" || kind == "ModuleAeroSurface") pose_flap(module);
    if (kind == "ModulePartVariants") pose_variants(module);
  }

  void emit(const std::string& name, const Puppet& puppet) {
    has_posed_ = true;
    visit_(name, puppet);
  }

  /// Warns, once, that the model lacks something that a module names.
  void expect(bool found, Module module, std::string_view what, std::string_view name) {
    if (found) return;
    Error warning = module.origin.error(
        fmt::format("the model has no {} called {}, so it stays as it is", what, quote(name)));
    if (warnings_.empty() || warnings_.back().describe() != warning.describe())
      warnings_.push_back(std::move(warning));
  }

  Puppet played(Puppet puppet, Module module, std::string_view key, double progress) {
    expect(puppet.play(module.text(key), progress), module, "animation", module.text(key));
    return puppet;
  }

  Puppet turned(Puppet puppet, Module module, std::string_view object, Vec3 turn) {
    expect(puppet.turn(object, turn), module, "object", object);
    return puppet;
  }

  Puppet without(Puppet puppet, Module module, std::string_view object) {
    expect(object.empty() || puppet.show(object, false), module, "object", object);
    return puppet;
  }

  void pose_clip(Module module, std::string_view key,
                 std::initializer_list<std::pair<const char*, double>> stops) {
    if (module.text(key).empty()) return;
    for (const auto& [name, progress] : stops) emit(name, played(rest_, module, key, progress));
  }

  /// Drills and converters. The game names these cubes, but bakes them all at rest.
  void pose_group(Module module) {
    for (const auto& [key, prefix] :
         {std::pair{"deployAnimationName", "DEPLOY_"}, {"activeAnimationName", "ACTIVE_"}}) {
      if (module.text(key).empty()) continue;
      for (const char end : {'A', 'B'}) emit(std::string(prefix) + end, rest_);
    }
  }

  /// Solar panels, radiators and antennas. One that tracks is also baked a quarter turn on.
  void pose_panel(Module module) {
    if (module.text("animationName").empty()) return;
    pose_clip(module, "animationName", {{"RETRACTED", 0}, {"EXTENDED_A", 1}});
    if (!module.flag("isTracking", true)) return;
    emit("EXTENDED_B", turned(played(rest_, module, "animationName", 1), module,
                              module.text("pivotName", "sunPivot"), {0, pi / 2, 0}));
  }

  /// A shroud in several pieces has a module for each, and they go together.
  void pose_shrouds() {
    if (std::exchange(has_posed_shrouds_, true)) return;
    Puppet clean = rest_;
    for (const ConfigNode* module : part_.children_named("MODULE")) {
      if (module->text("name") != "ModuleJettison" || !has_own_cubes(*module)) continue;
      for (const std::string_view name : split(module->text("jettisonName"), ","))
        clean = without(std::move(clean), *module, name);
    }
    emit("Fairing", rest_);
    emit("Clean", clean);
  }

  void pose_parachute(Module module) {
    emit("PACKED", without(rest_, module, module.text("canopyName")));
    const Puppet streaming =
        played(without(rest_, module, module.text("capName")), module, "semiDeployedAnimation", 1);
    emit("SEMIDEPLOYED", streaming);
    emit("DEPLOYED", played(streaming, module, "fullyDeployedAnimation", 1));
  }

  void pose_flap(Module module) {
    const std::string_view flap = module.text("transformName", "obj_ctrlSrf");
    const Vec3 turn{to_radians(module.number("ctrlSurfaceRange", 15)), 0, 0};
    emit("neutral", rest_);
    emit("fullDeflectionPos", turned(rest_, module, flap, turn));
    emit("fullDeflectionNeg", turned(rest_, module, flap, -turn));
  }

  /// Their cubes are known by number.
  void pose_variants(Module module) {
    int number = 0;
    if (module.text("baseVariant").empty()) emit(std::to_string(number++), rest_);
    for (const ConfigNode* variant : module.children_named("VARIANT")) {
      Puppet puppet = rest_;
      apply_variant(*variant, puppet);
      emit(std::to_string(number++), puppet);
    }
  }

  const ConfigNode& part_;
  Puppet rest_;
  Warnings& warnings_;
  const PoseVisitor& visit_;
  bool has_posed_ = false;
  bool has_posed_shrouds_ = false;
};

}  // namespace

void for_each_pose(const ConfigNode& part, Puppet puppet, Warnings& warnings,
                   const PoseVisitor& visit) {
  Poser(part, std::move(puppet), warnings, visit).run();
}

void apply_drag_modifiers(const ConfigNode& part, DragCube& cube) {
  for (const ConfigNode* module : part.children_named("MODULE")) {
    if (module->text("dragCubeName") != cube.name) continue;
    const auto multiply = [&](std::array<double, 6>& faces, std::string_view key) {
      const double factor = module->number(key, 1);
      if (factor < 0 || factor > 1e9)
        module->get(key).origin.refuse(fmt::format("{} must be from 0 to 1e9", key));
      for (double& face : faces) face *= factor;
    };
    if (module->text("name") == "ModuleDragModifier") multiply(cube.coefficient, "dragModifier");
    if (module->text("name") == "ModuleDragAreaModifier") {
      multiply(cube.area, "areaModifier");
      multiply(cube.outline, "areaModifier");
    }
  }
}

}  // namespace periapse::ksp
