// The PART nodes of craft files and saves. The two differ in how they name and place their parts,
// and share the rest, which is here.
#pragma once

#include <set>

#include "core/text.hpp"
#include "formats/craft_file.hpp"
#include "formats/ksp/config_node.hpp"

namespace periapse::ksp {

/// A part's own word on what it touches, which may be one-sided or wrong.
struct Contacts {
  std::vector<std::pair<std::string_view, PartIndex>> stack;  // its node, and the part on it
  std::optional<PartIndex> surface;
  bool on_skin = false;  // by its attach mode
};

/// Reads the parts of one file, and warns once of each part or resource that it does not know.
class PartReader {
 public:
  PartReader(const Catalogue& catalogue, Warnings& warnings)
      : catalogue_(catalogue),
        physics_(std::make_shared<const Physics>(catalogue.physics)),
        warnings_(warnings) {}

  [[nodiscard]] const Catalogue& catalogue() const { return catalogue_; }
  [[nodiscard]] const std::shared_ptr<const Physics>& physics() const { return physics_; }

  /// All but its place in the tree.
  Part read(const ConfigNode& node, std::string_view type_name);

 private:
  Catalogue::Entry type_named(std::string_view name, const Origin& origin);
  void describe(Tank& tank, const Origin& origin);

  const Catalogue& catalogue_;
  std::shared_ptr<const Physics> physics_;
  Warnings& warnings_;
  std::map<std::string, Catalogue::Entry, std::less<>> placeholders_;
  std::set<std::string, std::less<>> unknown_resources_;
};

/// The label of the far end of a strut or fuel line, in whichever form the file has; or empty.
std::string_view link_target(const ConfigNode& part);

/// Gives `part` and `counterpart` one symmetry group.
void join_symmetry(Craft& craft, PartIndex part, PartIndex counterpart);

/// Checks the tree, and settles the ends of its joints, its control and its stages. `label` names a
/// part in a message.
void finish_craft(Craft& craft, std::span<const ConfigNode* const> nodes,
                  std::span<const Contacts> contacts, std::string_view label);

/// Runs `read`, and adds the part's name to whatever it refuses.
template <class Read>
void about_part(std::string_view name, const Read& read) {
  try {
    read();
  } catch (const Refusal& refusal) {
    throw refusal.about("part " + quote(name));
  }
}

Design read_craft(const ConfigFile& file, PartReader& reader);

/// The parts of a VESSEL node, in the frame of its root; null if it has none.
std::shared_ptr<const Craft> read_vessel_parts(const ConfigNode& vessel, PartReader& reader);

}  // namespace periapse::ksp
