#include "wording.hpp"

#include <fmt/core.h>

namespace periapse::cli {

std::string count_of(std::size_t count, const std::string& noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string title_of(const Part& part) {
  return (part.type->title.empty() ? part.type->name : part.type->title) +
         (part.type->known ? "" : " (unknown)");
}

}  // namespace periapse::cli
