// What another vessel can meet of a craft, in the craft's frame.
#pragma once

#include "encounter/convex.hpp"

namespace periapse {

/// The face of a docking port that has nothing on it.
struct PortFace {
  PartIndex part = 0;
  Vec3 position;
  Vec3 direction;
};

/// An engine's exhaust region at full thrust: a frustum from its mouth.
struct Plume {
  PartIndex part = 0;
  Vec3 mouth;
  Vec3 direction;  // of the gas
  double mouth_radius = 0;
  double end_radius = 0;
  double length = 0;
};

struct Exterior {
  /// A sphere round one piece, or round two others: the next in the list, and `second`.
  struct Node {
    Vec3 centre;
    double radius = 0;
    std::uint32_t second = 0;  // 0 in a leaf
    std::uint32_t piece = 0;
  };

  std::vector<Piece> pieces;
  std::vector<Node> tree;  // the root is first; empty if there are no pieces
  std::vector<PortFace> ports;
  std::vector<PortFace> claws;  // those that are open and hold nothing
  std::vector<Plume> plumes;    // of the lit engines

  explicit Exterior(const Craft& craft);
};

std::vector<PortFace> free_ports(const Craft& craft);
std::vector<Plume> plumes_of(const Craft& craft);
/// In m from its nozzle, of the longest of those.
double plume_reach_of(const Craft& craft);

}  // namespace periapse
