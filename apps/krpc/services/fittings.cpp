#include "services/fittings.hpp"

namespace periapse::krpc {

std::optional<std::size_t> ground_drill(const PartType& type) {
  for (std::size_t instance = 0; const ModuleIndex place : type.places<Drill>()) {
    if (!type.at<Drill>(place).mines_asteroids) return instance;
    ++instance;
  }
  return std::nullopt;
}

void write_field(const PartView& it, std::string_view kind, std::string_view field, double value,
                 std::optional<std::size_t> instance) {
  if (std::isnan(value)) refuse_argument("a setting must be a number");
  const ModuleField& own =
      *it.type.modules[it.type.places_of(kind).front()].kind->find_field(field);
  it.game.offer(SetField{it.vessel.id, it.part.id, std::string(kind), std::string(own.name),
                         std::clamp(value, own.least, own.most), instance});
}

double Setting::read(const PartView& it) const {
  if (check != nullptr) check(it);
  return field_value(it.part, kind, field) * scale;
}

void Setting::write(const PartView& it, double value) const {
  if (check != nullptr) check(it);
  write_field(it, kind, field, value / scale);
}

}  // namespace periapse::krpc
