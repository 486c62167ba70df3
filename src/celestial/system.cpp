// What a system's tree can be asked.
#include "periapse/system.hpp"

#include "core/text.hpp"

namespace periapse {

Result<BodyId> System::find(std::string_view name) const {
  if (const auto found = by_name_.find(to_lower(name)); found != by_name_.end())
    return found->second;
  std::vector<std::string_view> names;
  names.reserve(bodies_.size());
  for (const Body& body : bodies_) names.emplace_back(body.name);
  return Error{"unknown body " + quote(name) + suggest(name, names)};
}

bool System::is_within(BodyId body, BodyId ancestor) const {
  while (body && body != ancestor) body = (*this)[body].parent;
  return body == ancestor;
}

State System::relative_state(BodyId body, BodyId origin, Time time) const {
  State state;
  for (const BodyId other = origin; !is_within(other, body); body = (*this)[body].parent) {
    state = state + (*this)[body].orbit.state_at(time);
  }
  for (; origin != body; origin = (*this)[origin].parent) {
    state = state - (*this)[origin].orbit.state_at(time);
  }
  return state;
}

std::vector<std::string> System::inputs() const {
  std::vector<std::string> files;
  for (const Body& body : bodies_) {
    if (body.terrain.map && !body.terrain.map->file.empty())
      files.push_back(body.terrain.map->file);
    if (body.terrain.biome_map && !body.terrain.biome_map->file.empty())
      files.push_back(body.terrain.biome_map->file);
  }
  return files;
}

}  // namespace periapse
