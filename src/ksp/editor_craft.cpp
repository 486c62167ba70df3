// A .craft file. Each part is labelled "name_number", and the labels make the tree.
#include "ksp/editor_craft.hpp"

#include <unordered_map>
#include <utility>

#include "io/game_units.hpp"
#include "io/raw_file.hpp"
#include "ksp/saved_tracks.hpp"
#include "ksp/saved_tree.hpp"
#include "vessel/joints.hpp"

namespace periapse::ksp {
namespace {

class CraftReader {
 public:
  CraftReader(const ConfigNode& root, PartReader& reader)
      : nodes_(root.children_named("PART")), contacts_(nodes_.size()) {
    if (nodes_.empty()) root.origin.refuse("this is not a KSP craft: it has no PART");
    if (nodes_.size() > Craft::part_limit)
      root.origin.refuse(fmt::format("a craft has at most {} parts", Craft::part_limit));
    for (const ConfigNode* node : nodes_)
      about_part(node->text("part"), [&] { add_part(*node, reader); });
    for (PartIndex i = 0; i < nodes_.size(); ++i)
      about_part(nodes_[i]->text("part"), [&] { add_relations(i); });
    finish_craft(craft, nodes_, contacts_, "part");
    read_tracks(craft, nodes_, reader);
    craft.physics = reader.physics();
  }

  Craft craft;

 private:
  void add_part(const ConfigNode& node, PartReader& reader) {
    const ConfigValue& label = node.get("part");
    const std::size_t mark = label.text.rfind('_');
    const auto index = static_cast<PartIndex>(craft.parts.size());
    if (!by_label_.emplace(label.text, index).second)
      label.origin.refuse("another part has the same label");
    by_number_.emplace(label.text.substr(mark + 1), index);
    Part& part = craft.parts.emplace_back(reader.read(node, label.text.substr(0, mark)));
    part.pose = {read_vector(node.get("pos")), read_rotation(node.get("rot"))};
    contacts_[index].on_skin = node.text("attm") == "1";
    part.set(Engine::kind_name, "ignited", 0);
    part.set(Servo::kind_name, "is_stalled", 0);
    part.set(Sequencer::kind_name, "is_waiting", 0);
  }

  [[nodiscard]] std::optional<PartIndex> find(std::string_view label) const {
    const auto found = by_label_.find(label_in(label));
    return found == by_label_.end() ? std::nullopt : std::optional(found->second);
  }

  /// A number in new files; in old ones a label, or a name and a place in the file.
  [[nodiscard]] std::optional<PartIndex> find_link_target(std::string_view target) const {
    const std::string_view number = target.substr(target.rfind('_') + 1);
    if (const auto found = by_number_.find(number); found != by_number_.end()) return found->second;
    const double place = number.size() < target.size() ? parse_number(number).value_or(-1) : -1;
    return place >= 0 && place < static_cast<double>(nodes_.size())
               ? std::optional(static_cast<PartIndex>(place))
               : std::nullopt;
  }

  void add_relations(PartIndex index) {
    for (const ConfigValue& value : nodes_[index]->values) {
      const std::size_t comma = value.text.find(',');
      const std::string_view second =
          value.text.substr(comma + 1).substr(0, value.text.substr(comma + 1).find(','));
      if (equal_ignoring_case(value.key, "link")) {
        const auto child = find(value.text);
        if (!child)
          value.origin.refuse("it links to " + quote(value.text) + ", but that part is missing");
        if (std::exchange(craft.parts[*child].parent, index).value_or(index) != index) {
          value.origin.refuse("it links to " + quote(value.text) +
                              ", which has a parent already: the tree has a cycle");
        }
      } else if (equal_ignoring_case(value.key, "attN")) {
        if (const auto other = find(second))
          contacts_[index].stack.emplace_back(trim(value.text.substr(0, comma)), *other);
      } else if (equal_ignoring_case(value.key, "srfN")) {
        contacts_[index].surface = find(second);
        contacts_[index].collider = collider_in(value.text);
      } else if (const auto other =
                     equal_ignoring_case(value.key, "sym") ? find(value.text) : std::nullopt) {
        join_symmetry(craft, index, *other);
      }
    }
    if (craft.parts[index].type->has<Link>())
      craft.parts[index].linked_to = find_link_target(link_target(*nodes_[index]));
  }

  std::vector<const ConfigNode*> nodes_;
  std::vector<Contacts> contacts_;
  std::unordered_map<std::string_view, PartIndex> by_label_;
  std::unordered_map<std::string_view, PartIndex> by_number_;
};

}  // namespace

Design read_craft(const ConfigFile& file, PartReader& reader) {
  const ConfigNode& root = file.root();
  Design design{CraftReader(root, reader).craft, equal_ignoring_case(root.text("type"), "SPH")};
  Craft& craft = design.craft;
  craft.name = reader.catalogue().translate(root.text("ship"));
  if (craft.name.empty() || craft.name.starts_with("#autoLOC"))
    craft.name = stem_of(*root.origin.file);
  const Vec3 origin = craft.parts[root_of(craft)].pose.position;
  for (Part& part : craft.parts) part.pose.position -= origin;
  return design;
}

}  // namespace periapse::ksp
