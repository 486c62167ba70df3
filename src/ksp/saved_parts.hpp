// The PART nodes of craft files and saves, which differ only in how they name and place parts.
#pragma once

#include <map>
#include <set>

#include "io/config_node.hpp"
#include "ksp/roster.hpp"
#include "ksp/tailoring.hpp"
#include "periapse/craft.hpp"

namespace periapse::ksp {

/// Reads the parts of one file, and warns once of each part or resource that it does not know.
class PartReader {
 public:
  PartReader(const Catalogue& catalogue, Warnings& warnings, Roster roster = {})
      : catalogue_(catalogue),
        physics_(std::make_shared<const Physics>(catalogue.physics)),
        warnings_(warnings),
        roster_(std::move(roster)) {}

  [[nodiscard]] const Catalogue& catalogue() const { return catalogue_; }
  [[nodiscard]] const std::shared_ptr<const Physics>& physics() const { return physics_; }

  /// All but its place in the tree.
  Part read(const ConfigNode& node, std::string_view type_name);

  /// Seats those whom a save's PART names. Their mass is in the part's already.
  void read_crew(const ConfigNode& node, Part& part) const;

  /// Unless it has said the same before.
  void warn_once(const Origin& origin, const std::string& message);

 private:
  Catalogue::Entry type_for(const ConfigNode& node, std::string_view name);
  Catalogue::Entry type_named(std::string_view name, const Origin& origin);
  void describe(Tank& tank, const Origin& origin);

  const Catalogue& catalogue_;
  std::shared_ptr<const Physics> physics_;
  Warnings& warnings_;
  Roster roster_;
  std::map<std::pair<Catalogue::Entry, Tailoring>, Catalogue::Entry> tailored_;
  std::map<std::string, Catalogue::Entry, std::less<>> placeholders_;
  std::set<std::string, std::less<>> messages_;
};

}  // namespace periapse::ksp
