// The ground at many places, and its picture.
#include "periapse/ground_chart.hpp"
#include "shared_world.hpp"

namespace periapse_python {
namespace {

/// Each row is a latitude and a longitude, in degrees.
std::vector<Coordinates> places_in(const Array& table) {
  if (table.ndim() != 2 || table.shape(1) != 2) refuse("expected rows of 2 numbers");
  const auto rows = table.unchecked<2>();
  std::vector<Coordinates> places;
  for (py::ssize_t row = 0; row < rows.shape(0); ++row) {
    places.push_back({rows(row, 0), rows(row, 1)});
    if (!places.back().is_valid())
      refuse("a latitude must be from -90 to 90 degrees, and a longitude finite");
  }
  return places;
}

/// Heights, slopes, and indices into a list of biomes' names whose first is empty.
py::tuple survey(SharedWorld& shared, const std::string& name, const Array& table) {
  const BodyId body = must(shared.system().find(name));
  const std::vector<Biome>& biomes = shared.system()[body].terrain.biomes;
  const std::vector<Coordinates> places = places_in(table);
  const std::vector<GroundPoint> points = shared.work([&](PythonSession& session, ReleasedGil&) {
    return survey_ground(session.world(), body, places, session.executor.get());
  });
  const auto column = [&](const auto& read) {
    py::array_t<decltype(read(GroundPoint()))> values(std::ssize(points));
    std::ranges::transform(points, values.mutable_data(), read);
    return values;
  };
  py::list names = list_of(biomes, [](const Biome& biome) { return text(biome.name); });
  names.insert(0, "");
  return py::make_tuple(column([](const GroundPoint& it) { return it.height; }),
                        column([](const GroundPoint& it) { return to_degrees(it.slope); }),
                        column([&](const GroundPoint& it) {
                          return it.biome != nullptr ? it.biome - biomes.data() + 1 : 0;
                        }),
                        names);
}

Picture ground_picture(SharedWorld& shared, const std::string& name, const Array& table) {
  const BodyId body = must(shared.system().find(name));
  if (!shared.system()[body].terrain.is_solid)
    refuse(shared.system()[body].name + " has no ground");
  const std::vector<Coordinates> marks = places_in(table);
  return shared.work([&](PythonSession& session, ReleasedGil&) {
    return draw_ground(session.world(), body, marks, session.executor.get());
  });
}

}  // namespace

void bind_ground(WorldClass& world) {
  world.def("survey", &survey, "body"_a, "places"_a);
  world.def("draw_ground", &ground_picture, "body"_a, "marks"_a);
}

}  // namespace periapse_python
