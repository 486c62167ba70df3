#pragma once

#include <set>
#include <string_view>
#include <vector>

namespace periapse::web {

/// Turns a browser's key events into the viewer's codes, and passes on those that edit ImGui's
/// fields.
class Keyboard {
 public:
  /// `code` is a `KeyboardEvent.code`. Returns whether the viewer knows the key.
  bool set(std::string_view code, bool is_down);
  /// For when the page loses the focus, and so will not hear of the keys' release.
  void release_all() { held_.clear(); }

  /// Those since the last `end_frame`.
  [[nodiscard]] const std::vector<int>& presses() const { return presses_; }
  /// A tap within one slow frame counts as held for that frame.
  [[nodiscard]] bool is_down(int key) const;
  [[nodiscard]] bool is_any_held() const { return !held_.empty(); }
  void end_frame() { presses_.clear(); }

 private:
  std::set<int> held_;
  std::vector<int> presses_;
};

}  // namespace periapse::web
