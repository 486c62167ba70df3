#include "wording.hpp"

#include <fmt/format.h>

namespace periapse::cli {

std::string count_of(std::size_t count, const std::string& noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string title_of(const Part& part) {
  return (part.type->title.empty() ? part.type->name : part.type->title) +
         (part.type->known ? "" : " (unknown)");
}

std::string gone_or(const VesselStatus& vessel, std::string_view usual) {
  if (!vessel.is_gone()) return std::string(usual);
  return vessel.situation == Situation::docked ? "is docked, and is part of another vessel"
                                               : "has been destroyed";
}

}  // namespace periapse::cli
