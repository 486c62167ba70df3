#include "resources/idleness.hpp"

#include <fmt/format.h>

#include <utility>

#include "core/text.hpp"
#include "modules/shared.hpp"
#include "resources/cooling.hpp"

namespace periapse {
namespace {

struct Provisions {
  std::set<std::string> stored;    // in tanks
  std::set<std::string> supplied;  // those, and what overflows straight to its users
};

Provisions provisions_of(const Craft& craft) {
  Provisions provisions;
  for (const ResourceTotal& total : resource_totals(craft))
    provisions.stored.insert(total.resource);
  provisions.supplied = provisions.stored;
  provisions.supplied.emplace(electric_charge);
  for (const Part& part : craft.parts) {
    for (const ModuleIndex place : part.type->places<Converter>()) {
      for (const ResourceRate& output : part.type->at<Converter>(place).outputs)
        if (output.overflows) provisions.supplied.insert(output.resource);
    }
  }
  return provisions;
}

/// Empty if nothing stops it.
std::string hindrance_to(const Converter& converter, const Provisions& provisions, double cooling) {
  for (const auto& [rates, known] : {std::pair{&converter.inputs, &provisions.supplied},
                                     {&converter.outputs, &provisions.stored}}) {
    for (const ResourceRate& own : *rates) {
      if (own.rate > 0 && !own.overflows && !known->contains(own.resource))
        return "the craft has no tank for " + quote(own.resource);
    }
  }
  return converter.heat > 0 && cooling == 0 ? "no radiator cools it" : "";
}

}  // namespace

std::set<std::string> causes_of_idleness(const Craft& craft) {
  const Provisions provisions = provisions_of(craft);
  std::vector<double> cooling = cooling_shares(craft, std::vector<bool>(craft.parts.size()));
  cooling.resize(craft.parts.size());
  std::set<std::string> causes;
  for (PartIndex i = 0; i < craft.parts.size(); ++i) {
    const Part& part = craft.parts[i];
    const auto note = [&](ModuleIndex place, const std::string& cause) {
      if (part.state<Converter>(place).is_on && !cause.empty())
        causes.insert(fmt::format("{} is on, but cannot work: {}", quote(part.type->name), cause));
    };
    for (const ModuleIndex place : part.type->places<Converter>())
      note(place, hindrance_to(part.type->at<Converter>(place), provisions, cooling[i]));
    for (const ModuleIndex place : part.type->places<Drill>())
      note(place, is_fully_out(part)
                      ? hindrance_to(part.type->at<Drill>(place), provisions, cooling[i])
                      : "it is not deployed");
  }
  return causes;
}

}  // namespace periapse
