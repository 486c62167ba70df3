// The PART nodes of craft files and saves, which differ only in how they name and place parts.
#pragma once

#include <map>
#include <set>

#include "io/config_node.hpp"
#include "periapse/craft.hpp"

namespace periapse::ksp {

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

}  // namespace periapse::ksp
