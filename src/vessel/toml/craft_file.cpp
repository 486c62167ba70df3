#include "vessel/toml/craft_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/refusal.hpp"
#include "core/suggestion.hpp"
#include "core/text.hpp"
#include "io/raw_file.hpp"
#include "modules/kind.hpp"
#include "vessel/action_groups.hpp"
#include "vessel/joints.hpp"
#include "vessel/part_names.hpp"
#include "vessel/toml/catalogue_file.hpp"
#include "vessel/toml/craft_crew.hpp"
#include "vessel/toml/craft_placement.hpp"
#include "vessel/toml/craft_tracks.hpp"

namespace periapse {
namespace {

constexpr int craft_format = 1;

/// One `[[part]]` table, which symmetry can make into many parts.
struct Entry {
  TomlTable table;
  std::string id;
  std::optional<std::size_t> parent = {};
  std::vector<PartIndex> copies = {};
};

void read_resources(const TomlTable& amounts, const Catalogue& catalogue, Part& part) {
  for (const std::string& name : amounts.keys()) {
    Tank wanted{name, amounts.number(name)};
    if (!describe_resource(catalogue, wanted)) {
      amounts.refuse_at(name, "unknown resource " + quote(name) +
                                  suggest_among(name, part.tanks, &Tank::resource));
    }
    const auto tank = std::ranges::find(part.tanks, wanted.resource, &Tank::resource);
    if (tank == part.tanks.end())
      amounts.refuse_at(name, "its type has no tank for " + wanted.resource);
    if (wanted.amount > tank->capacity)
      amounts.refuse_at(name,
                        fmt::format("it holds at most {:g} {}", tank->capacity, wanted.resource));
    tank->amount = wanted.amount;
  }
}

void read_variant(const TomlTable& table, Part& part) {
  const std::string name = table.text("variant");
  const std::vector<PartVariant>& variants = part.type->variants;
  const auto found = std::ranges::find_if(variants, [&](const PartVariant& variant) {
    return equal_ignoring_case(variant.name, name);
  });
  if (found == variants.end())
    table.refuse_at("variant", "unknown variant " + quote(name) +
                                   suggest_among(name, variants, &PartVariant::name));
  part.variant = static_cast<std::size_t>(found - variants.begin());
  part.dry_mass = part.type->mass + found->extra_mass + part.seating_mass();
}

void read_shell(const TomlTable& table, Part& part) {
  if (!part.type->has<Fairing>()) table.refuse_at("shell", "only a fairing has a shell");
  const Fairing fairing = part.type->figures<Fairing>();
  part.shell = {{0, fairing.base_radius}};
  for (const auto& row : table.rows("shell")) {
    const FairingSection last = part.shell.back();
    if (row.size() != 2 || row[0] < last.height || row[0] > 1e3 || row[1] < 0 || row[1] > 1e3)
      table.refuse_at("shell", "a shell is a list of [height, radius] in metres, from the base up");
    part.shell.push_back({row[0], row[1]});
    part.shell_mass += fairing.shell_density * pi * (last.radius + row[1]) *
                       length({row[0] - last.height, row[1] - last.radius, 0});
  }
  part.dry_mass += part.shell_mass;
}

/// Players know a part by its title.
std::string suggest_type(std::string_view word, const Catalogue& catalogue) {
  const std::vector<std::string_view> names = catalogue.names();
  for (const std::string_view name : names) {
    if (equal_ignoring_case(catalogue.peek(name)->title, word)) return suggest(name, {&name, 1});
  }
  return suggest(word, names);
}

void read_module_fields(const TomlTable& values, Part& part, ModuleIndex place) {
  const Behaviour& kind = behaviour_of(part, place);
  for (const std::string& key : values.keys()) {
    const ModuleField* field = kind.find_field(key);
    if (field == nullptr)
      values.refuse_at(key, "that module has no field " + quote(key) +
                                suggest_among(key, kind.fields, &ModuleField::name));
    if (field->access != Access::setting) values.refuse_at(key, "that field can only be read");
    field->set(part, place,
               field->is_flag ? static_cast<double>(values.flag(key, false)) : values.number(key));
  }
}

/// `fields = { light.is_on = true }` sets that in each of the part's lights, and a list of tables
/// sets one light each.
void read_fields(const TomlTable& table, Part& part) {
  for (const std::string& name : table.keys()) {
    const Behaviour* kind = find_kind(name);
    const auto places = part.type->places_of(kind != nullptr ? kind->name : "");
    if (places.empty()) table.refuse_at(name, "the part has no module " + quote(name));
    const std::vector<TomlTable> lists = table.tables(name);
    if (lists.size() > places.size())
      table.refuse_at(name, fmt::format("the part has only {} of that module", places.size()));
    for (ModuleIndex i = 0; i < (table.is_list(name) ? lists.size() : places.size()); ++i)
      read_module_fields(lists[table.is_list(name) ? i : 0], part, places[i]);
  }
}

void read_module_state(const TomlTable& table, Part& part) {
  const double limit = table.number("thrust_limit", 1);
  if (limit < 0 || limit > 1)
    table.refuse_at("thrust_limit", "its thrust limit must be from 0 to 100%");
  part.set(Engine::kind_name, "thrust_limit", limit);
  const auto engines = part.type->places<Engine>();
  if (const int mode = table.integer("engine_mode", 0); mode != 0) {
    if (mode < 0 || mode >= std::ssize(engines))
      table.refuse_at("engine_mode", "it has no such mode");
    find_kind(Engine::kind_name)->find_field("is_standby")->set(part, engines[mode], 0);
  }
  if (table.has("deployed")) part.set_deployment(table.flag("deployed", false) ? 1 : 0);
  if (table.has("fields")) read_fields(table.table("fields"), part);
}

/// Everything about a part but its place.
Part read_part(const TomlTable& table, const Catalogue& catalogue) {
  const std::string name = table.text("type");
  const Catalogue::Entry type = catalogue.find(name);
  if (!type) table.refuse_at("type", "unknown type " + quote(name) + suggest_type(name, catalogue));
  Part part = Part::of(type);
  // The file may have redefined a resource since the type was compiled.
  for (Tank& tank : part.tanks) describe_resource(catalogue, tank);
  if (table.has("variant")) read_variant(table, part);
  if (table.has("shell")) read_shell(table, part);
  if (table.has("resources")) read_resources(table.table("resources"), catalogue, part);
  part.stage = std::max(-1, table.integer("stage", -1));
  part.crossfeed = table.flag("crossfeed", part.crossfeed);
  part.flow_priority = std::clamp(table.integer("flow_priority", 0), -1'000'000, 1'000'000);
  if (table.has("tag")) part.tag = table.text("tag");
  if (table.has("crew")) read_crew(table, part);
  read_module_state(table, part);
  for (const std::string& word : table.texts("action_groups")) {
    const std::size_t group = table.choose("action_groups", word, action_groups);
    part.actions.push_back(main_action_of(*type, std::string(action_groups.at(group))));
  }
  return part;
}

class CraftBuilder {
 public:
  CraftBuilder(const TomlTable& root, const Catalogue& catalogue) : catalogue_(catalogue) {
    for (const TomlTable& table : root.tables("part")) {
      entries_.push_back({table, table.text("id", "")});
      const std::string& id = entries_.back().id;
      if (!id.empty() && !by_id_.emplace(to_lower(id), entries_.size() - 1).second) {
        table.refuse_at("id", "two parts have the id " + quote(id));
      }
    }
    if (entries_.empty()) root.refuse_at({}, "the craft has no [[part]]");
  }

  Craft build() {
    for (std::size_t i = 0; i < entries_.size(); ++i) about(i, [&] { find_parent(i); });
    for (const std::size_t i : parents_first()) about(i, [&] { add_copies(entries_[i]); });
    for (std::size_t i = 0; i < entries_.size(); ++i)
      about(i, [&] {
        add_fuel_lines(entries_[i]);
        add_tracks(entries_[i]);
      });
    const std::vector<std::size_t> sources = restore_file_order();
    if (const auto fault = find_fault(craft_)) {
      about(sources[fault->part],
            [&] { entries_[sources[fault->part]].table.refuse_at({}, fault->cause); });
    }
    craft_.control = default_control(craft_);
    craft_.stages_left = stage_count(craft_);
    craft_.physics = std::make_shared<const Physics>(catalogue_.physics);
    add_docked_vessels(sources);
    const auto names_crew = [&](const Entry& entry) { return !entry.table.tables("crew").empty(); };
    if (std::ranges::any_of(entries_, names_crew)) add_life_support(craft_, catalogue_);
    return std::move(craft_);
  }

 private:
  /// A part is known by its id, or else by its type.
  template <class Work>
  void about(std::size_t index, const Work& work) const {
    const Entry& entry = entries_[index];
    about_part(entry.id.empty() ? entry.table.text("type", "") : entry.id, work);
  }

  [[nodiscard]] std::size_t named_by(const TomlTable& table, TomlTable::Key key) const {
    const std::string id = table.text(key);
    if (const auto found = by_id_.find(to_lower(id)); found != by_id_.end()) return found->second;
    table.refuse_at(key, fmt::format("{} names {}, but that part is missing{}", key, quote(id),
                                     suggest_among(id, entries_, &Entry::id)));
  }

  /// A part that names no parent hangs below the one before it.
  void find_parent(std::size_t index) {
    const TomlTable& table = entries_[index].table;
    table.allow({"id",          "type",      "below",         "above",     "on",
                 "parent",      "node",      "parent_node",   "height",    "angle",
                 "symmetry",    "offset",    "rotation",      "stage",     "resources",
                 "variant",     "crossfeed", "flow_priority", "fuel_line", "thrust_limit",
                 "engine_mode", "deployed",  "action_groups", "shell",     "tag",
                 "fields",      "crew",      "tracks",        "docked_as"});
    if (table.has("below") || table.has("above") || table.has("on") || table.has("parent")) {
      entries_[index].parent = named_by(table, table.one_of({"below", "above", "on", "parent"}));
    } else if (index > 0) {
      entries_[index].parent = index - 1;
    }
  }

  [[nodiscard]] std::vector<std::size_t> parents_first() const {
    enum class Mark : std::uint8_t { unseen, on_path, listed };
    std::vector<Mark> marks(entries_.size());
    std::vector<std::size_t> order;
    for (std::size_t first = 0; first < entries_.size(); ++first) {
      const auto known = std::ssize(order);
      std::optional<std::size_t> at = first;
      for (; at && marks[*at] == Mark::unseen; at = entries_[*at].parent)
        marks[order.emplace_back(*at)] = Mark::on_path;
      if (at && marks[*at] == Mark::on_path) {
        const TomlTable& table = entries_[*at].table;
        about(*at, [&] { table.refuse_at({}, "it is its own ancestor: the tree has a cycle"); });
      }
      std::reverse(order.begin() + known, order.end());
      for (const std::size_t i : std::span(order).subspan(static_cast<std::size_t>(known)))
        marks[i] = Mark::listed;
    }
    return order;
  }

  /// One ring of copies on each copy of the parent.
  void add_copies(Entry& entry) {
    Part part = read_part(entry.table, catalogue_);
    if (!entry.parent) {
      part.pose.rotation = own_rotation(entry.table);
      entry.copies = {static_cast<PartIndex>(craft_.parts.size())};
      craft_.parts.push_back(std::move(part));
      return;
    }
    const std::vector<PartIndex>& hosts = entries_[*entry.parent].copies;
    const std::vector<Pose> ring = attach(entry.table, part, craft_.parts[hosts[0]]);
    if (craft_.parts.size() + hosts.size() * ring.size() > Craft::part_limit) {
      entry.table.refuse_at({}, fmt::format("a craft has at most {} parts", Craft::part_limit));
    }
    if (!part.parent_node.empty() && part.parent_node != head_node &&
        part.parent_node != engine_node &&
        !used_nodes_.emplace(*entry.parent, part.parent_node).second) {
      entry.table.refuse_at(
          {},
          fmt::format("its parent's {} node is taken; say where it goes with below, above or on",
                      part.parent_node));
    }
    used_nodes_.emplace(&entry - entries_.data(), part.node);
    if (hosts.size() * ring.size() > 1) part.symmetry_group = ++symmetry_groups_;
    for (const PartIndex host : hosts) {
      for (const Pose& pose : ring) {
        part.parent = host;
        part.pose = craft_.parts[host].pose * pose;
        part.pose.rotation = part.pose.rotation.normalized();
        entry.copies.push_back(static_cast<PartIndex>(craft_.parts.size()));
        craft_.parts.push_back(part);
      }
    }
  }

  /// Each copy feeds the copy of the target that is at the same place in its own ring.
  void add_fuel_lines(const Entry& entry) {
    if (!entry.table.has("fuel_line")) return;
    const std::vector<PartIndex>& targets = entries_[named_by(entry.table, "fuel_line")].copies;
    for (std::size_t i = 0; i < entry.copies.size(); ++i) {
      craft_.parts[entry.copies[i]].linked_to = targets[i * targets.size() / entry.copies.size()];
      craft_.parts[entry.copies[i]].pipes_fuel = true;
    }
  }

  void add_tracks(const Entry& entry) {
    for (const TomlTable& track : entry.table.tables("tracks")) {
      for (const PartIndex& owner : entry.copies)
        read_track(track, craft_, owner,
                   track.has("part") ? std::span(entries_[named_by(track, "part")].copies)
                                     : std::span(&owner, 1));
    }
  }

  /// The root keeps control where the nearest command part is a guest's.
  void add_docked_vessels(std::span<const std::size_t> sources) {
    for (PartIndex i = 0; i < sources.size(); ++i) {
      const TomlTable& table = entries_[sources[i]].table;
      if (!table.has("docked_as")) continue;
      if (!craft_.parts[i].parent) table.refuse_at("docked_as", "the first part is the host's own");
      craft_.docked.push_back(
          {std::string(truncate(table.text("docked_as"), 240)), i, craft_.stages_left});
      if (craft_.control == i) craft_.control = root_of(craft_);
    }
  }

  /// Returns the entry that each part came from.
  std::vector<std::size_t> restore_file_order() {
    std::vector<PartIndex> moved_to(craft_.parts.size());
    std::vector<std::size_t> sources;
    std::vector<Part> parts;
    for (std::size_t i = 0; i < entries_.size(); ++i) {
      for (const PartIndex copy : entries_[i].copies) {
        moved_to[copy] = static_cast<PartIndex>(parts.size());
        parts.push_back(std::move(craft_.parts[copy]));
        sources.push_back(i);
      }
    }
    for (Part& part : parts) {
      if (part.parent) part.parent = moved_to[*part.parent];
      if (part.linked_to) part.linked_to = moved_to[*part.linked_to];
      for (FieldTrack& track : part.tracks) track.part = moved_to[track.part];
    }
    craft_.parts = std::move(parts);
    return sources;
  }

  const Catalogue& catalogue_;
  std::vector<Entry> entries_;
  std::map<std::string, std::size_t> by_id_;  // in lower case
  std::set<std::pair<std::size_t, std::string>> used_nodes_;
  std::uint32_t symmetry_groups_ = 0;
  Craft craft_;
};

}  // namespace

Design read_craft_file(const TomlTable& root, const Catalogue& catalogue) {
  root.check_format(craft_format);
  root.allow(
      {"format", "name", "aircraft", "part", "part_type", "resource", "physics", "life_support"});
  Catalogue extended = catalogue;
  Warnings faults;
  read_catalogue_entries(root, extended, faults);
  // These types serve this craft alone, so no file of the game can give their names a meaning.
  if (!faults.empty()) throw Refusal(faults.front());
  Design design{CraftBuilder(root, extended).build(), root.flag("aircraft", false)};
  if (root.has("life_support")) add_life_support(design.craft, extended);
  design.craft.name = root.text("name", stem_of(root.file()));
  // An aircraft is written nose up like any other craft, and then laid on its belly.
  const Pose level{{}, Rotation::about({design.is_aircraft ? -pi / 2 : 0, 0, 0})};
  for (Part& part : design.craft.parts) part.pose = level * part.pose;
  return design;
}

}  // namespace periapse
