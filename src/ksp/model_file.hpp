// The game's .mu model files.
#pragma once

#include <string_view>

#include "ksp/model.hpp"

namespace periapse::ksp {

struct ModelLimits {
  static constexpr std::size_t file_size = std::size_t{128} << 20U;
  static constexpr std::size_t objects = 20'000;
  static constexpr std::size_t depth = 200;
  static constexpr std::size_t colliders = 2000;
  static constexpr std::size_t bones = 100'000;  // over all the skins
};

/// A damaged file is refused, with the offset of the byte at fault.
Model read_model(const std::string& path);
Model parse_model(std::string_view bytes, const std::string& name);

}  // namespace periapse::ksp
