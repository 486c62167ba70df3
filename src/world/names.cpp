#include "world/names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/text.hpp"

namespace periapse {
namespace {

Error ambiguity(std::string_view name, std::span<const VesselId> matches) {
  constexpr std::size_t most_shown = 8;
  std::string ids;
  for (const VesselId id : matches.first(std::min(matches.size(), most_shown))) {
    ids += fmt::format("{}#{}", ids.empty() ? "" : ", ", id.value);
  }
  return {fmt::format("{} vessels are named {}; choose one by its id: {}{}", matches.size(),
                      quote(name), ids, matches.size() > most_shown ? ", ..." : "")};
}

}  // namespace

Result<VesselId> Names::find(std::string_view name) const {
  std::vector<std::string_view> all(size());
  for (std::size_t i = 0; i < size(); ++i) all[i] = (*this)[VesselId::at(i)];
  for (const bool exact : {true, false}) {
    std::vector<VesselId> matches;
    for (std::size_t i = 0; i < size(); ++i) {
      if (exact ? all[i] == name : equal_ignoring_case(all[i], name)) {
        matches.push_back(VesselId::at(i));
      }
    }
    if (matches.size() == 1) return matches.front();
    if (!matches.empty()) return ambiguity(name, matches);
  }
  const double number = parse_number(name.substr(name.starts_with('#') ? 1 : 0)).value_or(0);
  if (number >= 1 && number <= static_cast<double>(size()) && number == std::floor(number)) {
    return VesselId{static_cast<std::uint32_t>(number)};
  }
  return Error{"unknown vessel " + quote(name) + suggest(name, all)};
}

}  // namespace periapse
