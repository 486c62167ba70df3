// Which parts lie in a shut bay or under a fairing.
#pragma once

#include <span>

#include "periapse/craft.hpp"

namespace periapse {

/// The bays and fairings of one craft. It must be made anew when the craft's joints change.
class Shielding {
 public:
  explicit Shielding(const Craft& craft);

  /// Searches only the enclosures that have shut, or gained or lost a part. Returns how many.
  std::size_t refresh(const Craft& craft);

  /// For each of the craft's own parts.
  [[nodiscard]] const std::vector<bool>& shielded() const { return shielded_; }
  /// How far from the craft's origin anything shut extends, in m; 0 if nothing is shut.
  [[nodiscard]] double reach() const { return reach_; }
  /// For a part of another vessel, by its visual centre in this craft's frame.
  [[nodiscard]] bool covers(const Craft& craft, Vec3 point) const;

 private:
  struct Enclosure {
    PartIndex part = 0;
    std::size_t hold = 0;  // shared by the bays that are joined end to end
    Bounds bounds;         // this and the next are in the part's frame
    Vec3 centre;
    double radius = 0;                // m; of the sphere that is searched
    std::array<bool, 2> continues{};  // into another bay, toward +z and -z
    bool is_shut = false;
    std::vector<PartIndex> contents = {};
  };

  void join_holds(const Craft& craft);
  void search(const Craft& craft, std::span<const Vec3> centres, Enclosure& enclosure) const;
  [[nodiscard]] static bool contains(const Craft& craft, const Enclosure& enclosure, Vec3 point);

  std::vector<Enclosure> enclosures_;  // in the order of their parts
  std::vector<Vec3> centres_;          // by part, as of the last refresh; empty if nothing was shut
  std::vector<bool> shielded_;
  double reach_ = 0;
};

/// For each part of `guest`, adds to `covered` whether a shut bay of `host` holds it. The poses
/// lead from each craft's frame to a common one.
void cover_guest(const Craft& host, const Shielding& shielding, const Pose& host_pose,
                 const Craft& guest, const Pose& guest_pose, std::vector<bool>& covered);

}  // namespace periapse
