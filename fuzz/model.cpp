// A .mu file, through to the figure that each of its clips poses.
#include "harness.hpp"
#include "ksp/model_file.hpp"
#include "ksp/model_library.hpp"
#include "support/model_bytes.hpp"

namespace periapse::fuzzing {

using testing::ModelBytes;

std::vector<std::string> seeds() {
  ModelBytes animated;
  animated.clip("open", {{"tip", "m_LocalPosition.x", 0, 1}, {"tip", "m_LocalRotation.y", 0, 1}});
  animated.skinned_cube({1, 1, 1}).open("tip", {0.5, 0, 0}).tag("Icon_Only", 1).close();
  ModelBytes colliders(2);
  colliders.integers({3}).fill(1).cube_arrays().integers({22});
  colliders.integers({4}).numbers({1}).vector({});
  colliders.integers({27}).fill(1).numbers({1, 3}).integers({1}).vector({});
  colliders.integers({28}).fill(1).vector({1, 2, 3}).vector({});
  return {ModelBytes().box("box", {0, 1, 0}, {1, 2, 3}).finish(), animated.finish(),
          colliders.finish()};
}

void fuzz(std::string_view input) {
  const auto model = std::make_shared<const ksp::Model>(ksp::parse_model(input, "input"));
  ksp::Puppet puppet = ksp::lone_model(model, 1);
  for (const ksp::Clip& clip : model->clips) puppet.play(clip.name, 0.5);
  static_cast<void>(puppet.figure());
}

}  // namespace periapse::fuzzing
