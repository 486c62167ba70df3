// The parts of a vessel in a save, which refer to each other by their place in the list.
#include "ksp/vessel_parts.hpp"

#include <algorithm>
#include <unordered_map>

#include "io/game_units.hpp"
#include "ksp/asteroids.hpp"
#include "ksp/saved_tracks.hpp"
#include "ksp/saved_tree.hpp"
#include "vessel/part_tree.hpp"

namespace periapse::ksp {
namespace {

bool can_be_flown_from(const PartType& type) {
  return type.has<CommandModule>() || type.has<DockingPort>();
}

class VesselReader {
 public:
  VesselReader(const ConfigNode& vessel, PartReader& reader)
      : nodes_(vessel.children_named("PART")), contacts_(nodes_.size()), reader_(reader) {
    if (nodes_.size() > Craft::part_limit)
      vessel.origin.refuse(fmt::format("a vessel has at most {} parts", Craft::part_limit));
    root_ = vessel.integer("root", 0);
    for (const ConfigNode* node : nodes_)
      about_part(node->text("name"), [&] { add_part(*node, vessel); });
    for (PartIndex i = 0; i < nodes_.size(); ++i)
      about_part(nodes_[i]->text("name"), [&] { add_relations(i); });
    finish_craft(craft, nodes_, contacts_, "name");
    read_tracks(craft, nodes_, reader);
    craft.physics = reader.physics();
    craft.stages_left = std::clamp(vessel.integer("stg", craft.stages_left), 0, craft.stages_left);
    const auto reference = by_uid(vessel.text("ref"));
    if (reference && can_be_flown_from(*craft.parts[*reference].type)) craft.control = *reference;
    add_docked_vessels();
  }

  Craft craft;

 private:
  void add_part(const ConfigNode& node, const ConfigNode& vessel) {
    const auto index = static_cast<PartIndex>(craft.parts.size());
    Part& part = craft.parts.emplace_back(reader_.read(node, node.get("name").text));
    reader_.read_crew(node, part);
    size_asteroid(part, node, vessel, reader_.catalogue());
    if (node.find("position") != nullptr) part.pose.position = read_vector(node.get("position"));
    if (node.find("rotation") != nullptr) part.pose.rotation = read_rotation(node.get("rotation"));
    contacts_[index].on_skin = node.text("attm") == "1";
    by_uid_.emplace(node.text("uid"), index);
    by_cid_.emplace(node.text("cid"), index);
  }

  [[nodiscard]] std::optional<PartIndex> at(std::string_view text) const {
    const double place = parse_number(trim(text)).value_or(-1);
    return place >= 0 && place < static_cast<double>(nodes_.size())
               ? std::optional(static_cast<PartIndex>(place))
               : std::nullopt;
  }

  [[nodiscard]] std::optional<PartIndex> by_uid(std::string_view uid) const {
    const auto found = by_uid_.find(uid);
    return found == by_uid_.end() || uid.empty() ? std::nullopt : std::optional(found->second);
  }

  /// Docked copies of one design share their numbers, so the nearest is meant. Old saves give a
  /// name and a place instead.
  [[nodiscard]] std::optional<PartIndex> find_link_target(PartIndex link,
                                                          std::string_view target) const {
    if (target.empty()) return std::nullopt;
    if (const std::size_t mark = target.rfind('_'); mark != std::string_view::npos)
      return at(target.substr(mark + 1));
    const auto [first, last] = by_cid_.equal_range(target);
    const auto nearest = std::ranges::min_element(first, last, {}, [&](const auto& entry) {
      return length(craft.parts[entry.second].pose.position - craft.parts[link].pose.position);
    });
    return nearest == last ? std::nullopt : std::optional(nearest->second);
  }

  void add_relations(PartIndex index) {
    const ConfigNode& node = *nodes_[index];
    Part& part = craft.parts[index];
    // The root is its own parent.
    const int parent = node.integer("parent", 0);
    if (static_cast<int>(index) != root_ || parent != root_) {
      if (parent < 0 || parent >= std::ssize(nodes_))
        node.get("parent").origin.refuse(fmt::format("its parent, number {}, is missing", parent));
      part.parent = static_cast<PartIndex>(parent);
    }
    for (const ConfigValue& value : node.values) {
      const std::size_t comma = value.text.find(',');
      const std::string_view rest = value.text.substr(comma + 1);
      const bool relates = value.key == "attN" || value.key == "srfN" || value.key == "sym";
      const auto other = relates ? at(rest.substr(0, rest.find(','))) : std::nullopt;
      if (other && value.key == "attN")
        contacts_[index].stack.emplace_back(trim(value.text.substr(0, comma)), *other);
      if (other && value.key == "srfN") contacts_[index].surface = other;
      if (value.key == "srfN") contacts_[index].collider = collider_in(value.text);
      if (other && value.key == "sym") join_symmetry(craft, index, *other);
    }
    if (part.type->has<Link>()) part.linked_to = find_link_target(index, link_target(node));
  }

  /// The record of the vessel that hangs from its parent at `child`, if the joint is a docking. A
  /// port describes its own side; a claw describes both.
  [[nodiscard]] const ConfigNode* docking_record(PartIndex child, PartIndex parent) const {
    for (const auto& [end, other, key] :
         {std::tuple{child, parent, "DOCKEDVESSEL"}, {parent, child, "DOCKEDVESSEL_Other"}}) {
      const ConfigNode* port =
          find_module(*nodes_[end], {"ModuleDockingNode", "ModuleGrappleNode"});
      if (port == nullptr) continue;
      const std::string_view state = port->text("state");
      const bool holds = state.starts_with("Docked (dock") || state == "Grappled";
      if (holds && by_uid(port->text("dockUId")) == other && port->child(key) != nullptr)
        return port->child(key);
    }
    return nullptr;
  }

  /// A record's root goes stale; then the port stands for its vessel.
  void add_docked_vessels() {
    std::vector<PartIndex> section(nodes_.size());  // the port from which each part's vessel hangs
    std::vector<std::pair<PartIndex, const ConfigNode*>> records;
    for (const auto [part, from] : walk(craft)) {
      const ConfigNode* record = part != from ? docking_record(part, from) : nullptr;
      section[part] = record != nullptr || part == from ? part : section[from];
      if (record != nullptr) records.emplace_back(part, record);
    }
    for (const auto& [port, record] : records) {
      const auto root = by_uid(record->text("rootUId"));
      const std::string_view name =
          truncate(reader_.catalogue().translate(record->text("vesselName")), 240);
      craft.docked.push_back(
          {std::string(name), root && section[*root] == port ? *root : port, craft.stages_left});
    }
  }

  std::vector<const ConfigNode*> nodes_;
  std::vector<Contacts> contacts_;
  PartReader& reader_;
  int root_ = 0;
  std::unordered_map<std::string_view, PartIndex> by_uid_;
  std::multimap<std::string_view, PartIndex> by_cid_;
};

}  // namespace

std::shared_ptr<Craft> read_vessel_parts(const ConfigNode& vessel, PartReader& reader) {
  if (vessel.child("PART") == nullptr) return nullptr;
  return std::make_shared<Craft>(std::move(VesselReader(vessel, reader).craft));
}

}  // namespace periapse::ksp
