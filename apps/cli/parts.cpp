#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

#include "input.hpp"
#include "json.hpp"
#include "periapse/text.hpp"
#include "table.hpp"
#include "wording.hpp"

namespace periapse::cli {
namespace {

/// By the names of their kinds.
std::vector<std::string_view> modules_of(const PartType& type) {
  std::vector<std::string_view> names;
  for (const ModuleType& module : type.modules) {
    const bool is_leg = module.kind->name == Wheel::kind_name && type.figures<Wheel>().is_leg;
    if (names.empty() || names.back() != module.kind->name)
      names.push_back(is_leg ? "leg" : module.kind->name);
  }
  return names;
}

std::string summary_of(const PartType& type) {
  std::vector<std::string> notes;
  notes.reserve(type.modules.size() + type.tanks.size());
  for (const ModuleIndex i : type.places<Engine>()) {
    const auto& engine = type.at<Engine>(i);
    notes.push_back(fmt::format("{:g} kN at {:g} s", engine.thrust / 1e3, engine.isp(0)));
  }
  for (const Tank& tank : type.tanks)
    notes.push_back(fmt::format("{:g} {}", tank.capacity, tank.resource));
  for (const std::string_view module : modules_of(type))
    std::ranges::replace(notes.emplace_back(module), '_', ' ');
  if (type.retired) notes.emplace_back("retired");
  return fmt::format("{}", fmt::join(notes, ", "));
}

/// Every word must be somewhere in what the table would show.
bool matches(const PartType& type, const std::vector<std::string>& words) {
  const auto fold = [](std::string_view text) {
    std::string folded = to_lower(text);
    std::ranges::replace(folded, '_', '.');
    return folded;
  };
  const std::string text =
      fold(fmt::format("{} {} {} {}", type.name, type.title, type.category, summary_of(type)));
  return std::ranges::all_of(
      words, [&](const std::string& word) { return text.find(fold(word)) != std::string::npos; });
}

void write_type(Json& json, const Catalogue::Entry& entry) {
  const PartType& type = *entry;
  json.field("name", type.name);
  json.field("title", type.title);
  json.field("category", type.category);
  json.field("retired", type.retired);
  json.field("dry_mass", type.mass);
  json.field("mass", Part::of(entry).mass());
  json.array("modules", modules_of(type), [&](std::string_view name) { json.value(name); });
}

}  // namespace

void parts_command(const CommonOptions& common, const PartsOptions& options) {
  const auto catalogue = open_catalogue(common);
  std::vector<std::string_view> names = catalogue->names();
  std::erase_if(names, [&](std::string_view name) {
    return !matches(*catalogue->peek(name), options.words);
  });
  if (options.export_to) must(save_catalogue(*catalogue, names, *options.export_to, common.force));
  if (common.json) {
    Json::print([&](Json& json) {
      json.objects("parts", names, [&](auto name) { write_type(json, catalogue->peek(name)); });
    });
  } else if (options.export_to) {
    fmt::print("Wrote {} to {}\n", count_of(names.size(), "part"), printable(*options.export_to));
  } else {
    Table table({"Name", "Title", ">Dry mass", "Has"});
    for (const std::string_view name : names) {
      const PartType& type = *catalogue->peek(name);
      table.add({type.name, type.title, format_mass(type.mass), summary_of(type)});
    }
    table.print();
    fmt::print("{}{}.\n", names.empty() ? "" : "\n", count_of(names.size(), "part"));
  }
}

}  // namespace periapse::cli
