// A ConfigNode that can be edited, and that keeps every byte that no edit touches.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/config_node.hpp"
#include "io/saved_key.hpp"

namespace periapse::ksp {

/// A value or a node, with the spaces, line endings and comments around it. A new entry is laid out
/// as its neighbours are. Adding or removing an entry invalidates pointers to the others.
class Draft {
 public:
  using Key = std::string_view;

  /// `text` is one that `ConfigFile` accepts, but with its own line endings.
  static Draft parse(std::string_view text);
  /// The whole text again.
  [[nodiscard]] std::string str() const;
  /// For the readers. It is valid until the next edit.
  [[nodiscard]] ConfigNode config() const;

  [[nodiscard]] std::string_view name() const { return name_; }
  [[nodiscard]] bool is_node() const { return is_node_; }
  [[nodiscard]] std::string_view value() const { return value_; }
  /// What the format cannot hold in a value, such as a brace, becomes the nearest that it can.
  void set_value(std::string_view text);

  [[nodiscard]] std::vector<Draft>& entries() { return entries_; }
  [[nodiscard]] const std::vector<Draft>& entries() const { return entries_; }

  // Look-ups give the first, in any letter case.

  [[nodiscard]] bool has(Key key) const { return find(key, false) != nullptr; }
  /// Empty if there is none.
  [[nodiscard]] std::string_view text(Key key) const;
  /// The fallback stands for anything but a finite number.
  [[nodiscard]] double number(Key key, double fallback) const;
  [[nodiscard]] std::vector<std::string> texts(Key key) const;
  [[nodiscard]] const Draft* child(Key key) const { return find(key, true); }
  [[nodiscard]] Draft* child(Key key);
  [[nodiscard]] std::vector<const Draft*> children(Key key) const;
  [[nodiscard]] std::vector<Draft*> children(Key key);

  /// After the last of that key, or else after the last value.
  void add(const SavedKey& value);
  /// Adds it if there is none.
  void set(const SavedKey& value);
  void set(const SavedKeys& values);
  /// Leaves out those that the node lacks, as one from another version of the game may.
  void update(const SavedKeys& values);
  /// For a key that repeats.
  void set_all(Key key, std::span<const std::string> texts);

  /// After the last of that name, or else at the end.
  Draft& add_child(Key key);
  /// Adds it if there is none.
  Draft& ensure_child(Key key);
  /// Adds the content of a node of any file, in this one's layout.
  void add_copy(const Draft& node);
  /// In place of those of that name, of which there must be one. They keep their own layout.
  void replace_children(Key key, std::vector<Draft> nodes);
  /// Moves the node out, and leaves an empty one to hold its place.
  Draft take();
  /// Turns its entries into plain text, which takes far less memory and can be edited no more.
  void seal();
  /// Every value and node of that name.
  void remove(Key key);

 private:
  class Scanner;

  [[nodiscard]] bool is(Key key, bool is_node) const;
  [[nodiscard]] const Draft* find(Key key, bool is_node) const;
  [[nodiscard]] Draft* find(Key key, bool is_node);
  /// The line ending and the indent that start each of its entries.
  [[nodiscard]] std::string inner_lead() const;
  Draft& insert(Draft entry);
  void write(std::string& text) const;

  std::string lead_;  // all since the entry before
  std::string name_;
  std::string joint_;  // the = or the {, with the spaces around it
  std::string value_;
  std::vector<Draft> entries_;
  std::string tail_;  // the rest of a value's line; all from a node's last entry to its }
  bool is_node_ = true;
};

/// Those of `now` that are not in `before` with the same text.
SavedKeys changed_keys(const SavedKeys& before, SavedKeys now);

}  // namespace periapse::ksp
