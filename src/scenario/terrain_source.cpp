#include "scenario/terrain_source.hpp"

#include <utility>

#include "celestial/ground/smoothing.hpp"

namespace periapse {

std::shared_ptr<const System> read_terrain_source(const System& system, const std::string& source,
                                                  Warnings& /*warnings*/) {
  SystemDefinition definition = system.definition();
  if (source != "smooth") refuse("there is no such folder", source);
  for (BodyDefinition& body : definition.bodies) make_smooth(body.terrain);
  return value_or_refuse(System::create(std::move(definition)), source);
}

}  // namespace periapse
