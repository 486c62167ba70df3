#include "io/saved_key.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace periapse::ksp {

std::string spell(double number) {
  std::string text = fmt::format("{}", number == 0 ? 0.0 : number);  // never "-0"
  std::ranges::replace(text, 'e', 'E');
  return text;
}

std::string spell(Vec3 vector) {
  return fmt::format("{},{},{}", spell(vector.x), spell(vector.z), spell(vector.y));
}

std::string spell(const Rotation& rotation) {
  return fmt::format("{},{}", spell(-rotation.vector), spell(rotation.scalar));
}

}  // namespace periapse::ksp
