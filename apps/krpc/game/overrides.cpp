#include "game/overrides.hpp"

#include "game/game.hpp"

namespace periapse::krpc {
namespace {

void offer_all(Game& game, PartId part, const std::vector<SetField>& settings) {
  for (SetField setting : settings) {
    const auto place = game.readings.find_part(part);
    if (!place) return;
    setting.vessel = place->vessel;
    setting.part = part;
    game.offer(setting);
  }
}

}  // namespace

double field_value(const Part& part, std::string_view kind, std::string_view field) {
  const ModuleIndex place = part.type->places_of(kind).front();
  return part.type->modules[place].kind->find_field(field)->get(part, place);
}

ActuatorOverride* find_override(Game& game, PartId part, std::string_view kind) {
  const auto found = game.state.overrides.find({part, kind});
  return found == game.state.overrides.end() ? nullptr : &found->second;
}

void begin_override(Game& game, ClientId client, const Part& part, std::string_view kind,
                    const std::vector<SetField>& settings) {
  const auto [entry, is_new] =
      game.state.overrides.try_emplace({part.id, kind}, ActuatorOverride{client, settings});
  if (!is_new) return;
  for (SetField& undo : entry->second.undo) undo.value = field_value(part, undo.module, undo.field);
  offer_all(game, part.id, settings);
}

void end_override(Game& game, PartId part, std::string_view kind) {
  if (const auto entry = game.state.overrides.extract({part, kind}))
    offer_all(game, part, entry.mapped().undo);
}

void end_overrides(Game& game, ClientId client) {
  for (const auto& [key, own] : std::map(game.state.overrides)) {
    if (own.client == client) end_override(game, key.first, key.second);
  }
}

}  // namespace periapse::krpc
