#include "vessel/toml/craft_crew.hpp"

#include "core/text.hpp"
#include "vessel/crew.hpp"
#include "vessel/toml/part_fields.hpp"

namespace periapse {
namespace {

CrewMember read_member(const TomlTable& table) {
  table.allow({"name", "role", "stars", "mass"});
  CrewMember member;
  member.name = table.text("name", "");
  member.role = static_cast<CrewRole>(
      table.choose("role", table.text("role", "pilot"), words_for(member.role)));
  member.stars = table.integer("stars", member.stars);
  member.mass = table.number("mass", member.mass);
  if (member.stars < 0 || member.stars > 5) table.refuse_at("stars", "stars run from 0 to 5");
  if (member.mass < 0 || member.mass > 1e6) table.refuse_at("mass", "a mass is from 0 to 1e6 kg");
  return member;
}

}  // namespace

void read_crew(const TomlTable& table, Part& part) {
  if (!table.is_list("crew"))
    table.refuse_at("crew", R"(a crew is a list of its members, such as [{ role = "pilot" }])");
  std::vector<CrewMember> crew;
  for (const TomlTable& member : table.tables("crew")) crew.push_back(read_member(member));
  if (std::ssize(crew) > part.type->crew)
    table.refuse_at(
        "crew", fmt::format("it has a crew of {}, but seats for {}", crew.size(), part.type->crew));
  seat_crew(part, std::move(crew));
}

}  // namespace periapse
