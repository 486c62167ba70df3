// Node.
#include "game/nodes.hpp"

#include "services/classes.hpp"

namespace periapse::krpc {
namespace {

using Kind = FrameKey::Kind;

struct NodeView : PlannedNode {
  using Key = NodeKey;
  NodeView(Call& call, NodeKey node_key)
      : PlannedNode(find_node(call.game, node_key)), game(call.game), key(node_key) {}

  [[nodiscard]] ReferenceFrame frame(Kind kind) const {
    return {game, {kind, key.vessel.value, key.serial}, {}};
  }
  /// By default, in the vessel's orbital frame.
  [[nodiscard]] Vec3 express(Vec3 change, const std::optional<RemoteFrame>& in) const {
    return (in ? ReferenceFrame(*in) : frame(Kind::vessel_orbital)).direction_of(change);
  }
  [[nodiscard]] Vec3 remaining() const { return game.session.remaining_burn(key.vessel, *this); }
  void replace(const std::optional<Node>& next) const {
    accept(game.session.replace_node(key.vessel, serial, next));
  }

  Game& game;
  NodeKey key;
};

using RemoteNode = Remote<classes::node, NodeView>;
using ThisNode = const RemoteNode&;

template <class Value, Value Node::* Field>
void serve_field(Members& members, std::string_view name) {
  members.get(name, [](ThisNode it) { return it.node.*Field; });
  members.set(name, [](ThisNode it, Value value) {
    Node node = it.node;
    node.*Field = value;
    it.replace(node);
  });
}

}  // namespace

void serve_nodes(Table& table) {
  Members node(table, classes::node);
  serve_field<Time, &Node::time>(node, "UT");
  serve_field<double, &Node::prograde>(node, "Prograde");
  serve_field<double, &Node::normal>(node, "Normal");
  serve_field<double, &Node::radial>(node, "Radial");
  node.get("DeltaV", [](ThisNode it) { return it.node.delta_v(); });
  node.set("DeltaV", [](ThisNode it, double size) {
    const Vec3 burn = normalized({it.node.prograde, it.node.normal, it.node.radial}) * size;
    it.replace(Node{it.node.time, burn.x, burn.y, burn.z});
  });
  node.get("TimeTo", [](ThisNode it) { return it.node.time - it.game.now(); });
  node.get("RemainingDeltaV", [](ThisNode it) { return length(it.remaining()); });
  node.method("BurnVector", {{in_frame, nullptr}},
              [](ThisNode it, const std::optional<RemoteFrame>& frame) {
                return it.express(it.burn(), frame);
              });
  node.method("RemainingBurnVector", {{in_frame, nullptr}},
              [](ThisNode it, const std::optional<RemoteFrame>& frame) {
                return it.express(it.remaining(), frame);
              });
  node.get("Orbit", [](ThisNode it) {
    return OrbitRef{{OrbitKey::Kind::node, it.key.vessel.value, it.key.serial}};
  });
  node.get("ReferenceFrame", [](ThisNode it) { return FrameRef{it.frame(Kind::node).key}; })
      .note("Its y is along the remaining burn, but against it for the first 1 m/s of overshoot.");
  serve_frame<RemoteNode, Kind::node_orbital>(node, "OrbitalReferenceFrame");
  node.method("Position", {in_frame}, [](ThisNode it, const RemoteFrame& frame) {
    return frame.position_of(it.frame(Kind::node).origin);
  });
  node.method("Rotation", {in_frame}, [](ThisNode it, const RemoteFrame& frame) {
    return frame.rotation_of(it.frame(Kind::node).axes);
  });
  node.method("Direction", {in_frame}, [](ThisNode it, const RemoteFrame& frame) {
    return frame.direction_of(normalized(it.burn()));
  });
  node.method("Remove", {}, [](ThisNode it) { it.replace(std::nullopt); });
}

}  // namespace periapse::krpc
