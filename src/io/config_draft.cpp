#include "io/config_draft.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "core/text.hpp"

namespace periapse::ksp {
namespace {

constexpr std::string_view line_ends = "\r\n";

/// The last line ending in `lead`, and the indent after it; empty if it has none.
std::string_view line_start_in(std::string_view lead) {
  const std::size_t end = lead.find_last_of(line_ends);
  if (end == std::string_view::npos) return {};
  const std::size_t start = end > 0 && lead.substr(end - 1, 2) == line_ends ? end - 1 : end;
  return lead.substr(start, lead.find_first_not_of(" \t", end + 1) - start);
}

}  // namespace

/// Splits the text as the parser of `ConfigFile` does, and hands every byte to one entry.
class Draft::Scanner {
 public:
  explicit Scanner(std::string_view text) : text_(text), open_(1) {}

  Draft scan() {
    for (std::size_t at = 0; at < text_.size(); ++at) {
      const std::size_t start = at;
      while (at < text_.size() && !ends_statement(at)) ++at;
      const std::string_view words = text_.substr(start, at - start);
      if (text_.substr(at, 2) == "//")
        at = std::min(text_.find_first_of(line_ends, at), text_.size());
      statement(words, at);
      if (text_.substr(at, 1) == "{") open(at);
      if (text_.substr(at, 1) == "}" && open_.size() > 1) close(at);
    }
    open_.front().tail_ = take_to(text_.size());
    return std::move(open_.front());
  }

 private:
  [[nodiscard]] bool ends_statement(std::size_t at) const {
    const char c = text_[at];
    return c == '\n' || c == '\r' || c == '{' || c == '}' || text_.substr(at, 2) == "//";
  }

  [[nodiscard]] std::size_t start_of(std::string_view piece) const {
    return static_cast<std::size_t>(piece.data() - text_.data());
  }

  std::string take_to(std::size_t end) {
    const std::size_t start = std::exchange(taken_, end);
    return std::string(text_.substr(start, end - start));
  }

  Draft take_named(std::string_view name) {
    Draft entry;
    entry.lead_ = take_to(start_of(name));
    entry.name_ = take_to(taken_ + name.size());
    return entry;
  }

  /// `end` is past any comment.
  void statement(std::string_view words, std::size_t end) {
    constexpr std::string_view byte_order_mark = "\ufeff";
    if (words.starts_with(byte_order_mark)) words.remove_prefix(byte_order_mark.size());
    if (trim_pasted(words).empty()) return;
    const std::size_t equals = words.find('=');
    word_ = equals == std::string_view::npos ? trim_pasted(words) : std::string_view();
    if (!word_.empty()) return;
    const std::string_view value = trim_pasted(words.substr(equals + 1));
    Draft entry = take_named(trim_pasted(words.substr(0, equals)));
    entry.is_node_ = false;
    entry.joint_ = take_to(start_of(value));
    entry.value_ = take_to(taken_ + value.size());
    entry.tail_ = take_to(end);
    open_.back().entries_.push_back(std::move(entry));
  }

  void open(std::size_t brace) {
    open_.push_back(take_named(word_.empty() ? text_.substr(brace, 0) : word_));
    open_.back().joint_ = take_to(brace + 1);
    word_ = {};
  }

  void close(std::size_t brace) {
    open_.back().tail_ = take_to(brace + 1);
    open_.back().entries_.shrink_to_fit();
    open_[open_.size() - 2].entries_.push_back(std::move(open_.back()));
    open_.pop_back();
    word_ = {};
  }

  std::string_view text_;
  std::vector<Draft> open_;
  std::size_t taken_ = 0;
  std::string_view word_;  // that names the next node
};

Draft Draft::parse(std::string_view text) { return Scanner(text).scan(); }

std::string Draft::str() const {
  std::string text;
  write(text);
  return text;
}

/// Where nodes share lines, an edit can leave something on the line of a value, which would take it
/// for its own text or for part of its comment.
void Draft::write(std::string& text) const {
  text.append(lead_).append(name_).append(joint_).append(value_);
  const Draft* last_value = nullptr;
  for (const Draft& entry : entries_) {
    const bool is_bare_brace = entry.is_node_ && entry.name_.empty();
    if (last_value != nullptr && !is_bare_brace && line_start_in(entry.lead_).empty())
      text += inner_lead();
    entry.write(text);
    last_value = entry.is_node_ ? nullptr : &entry;
  }
  const bool is_in_comment =
      last_value != nullptr && last_value->tail_.find("//") != std::string::npos;
  if (is_in_comment && tail_.ends_with('}') && line_start_in(tail_).empty()) text += inner_lead();
  text += tail_;
}

ConfigNode Draft::config() const {
  ConfigNode node{name_, {}};
  for (const Draft& entry : entries_) {
    if (entry.is_node_) {
      node.children.push_back(entry.config());
    } else {
      node.values.push_back({entry.name_, entry.value_, {}});
    }
  }
  return node;
}

void Draft::set_value(std::string_view text) {
  if (text == value_) return;
  if (value_.empty() && joint_.ends_with(" =")) joint_ += ' ';
  value_.clear();
  for (const char c : printable(text)) {
    if (c == '/' && value_.ends_with('/')) value_ += ' ';
    value_ += c == '{' ? '[' : (c == '}' ? ']' : c);
  }
}

bool Draft::is(Key key, bool is_node) const {
  return is_node_ == is_node && name_.size() == key.size() &&
         (name_ == key || equal_ignoring_case(name_, key));
}

const Draft* Draft::find(Key key, bool is_node) const {
  const auto found =
      std::ranges::find_if(entries_, [&](const Draft& entry) { return entry.is(key, is_node); });
  return found == entries_.end() ? nullptr : &*found;
}

Draft* Draft::find(Key key, bool is_node) {
  const auto found =
      std::ranges::find_if(entries_, [&](const Draft& entry) { return entry.is(key, is_node); });
  return found == entries_.end() ? nullptr : &*found;
}

Draft* Draft::child(Key key) { return find(key, true); }

std::string_view Draft::text(Key key) const {
  const Draft* entry = find(key, false);
  return entry != nullptr ? entry->value() : std::string_view();
}

double Draft::number(Key key, double fallback) const {
  const double value = parse_number(text(key)).value_or(fallback);
  return std::isfinite(value) ? value : fallback;
}

std::vector<std::string> Draft::texts(Key key) const {
  std::vector<std::string> found;
  for (const Draft& entry : entries_) {
    if (entry.is(key, false)) found.push_back(entry.value_);
  }
  return found;
}

std::vector<const Draft*> Draft::children(Key key) const {
  std::vector<const Draft*> found;
  for (const Draft& entry : entries_) {
    if (entry.is(key, true)) found.push_back(&entry);
  }
  return found;
}

std::vector<Draft*> Draft::children(Key key) {
  std::vector<Draft*> found;
  for (Draft& entry : entries_) {
    if (entry.is(key, true)) found.push_back(&entry);
  }
  return found;
}

std::string Draft::inner_lead() const {
  for (const Draft& entry : entries_) {
    if (const std::string_view start = line_start_in(entry.lead_); !start.empty())
      return std::string(start);
  }
  const std::string own(line_start_in(lead_));
  return (own.empty() ? "\n" : own) + (own.ends_with(' ') ? "  " : "\t");
}

Draft& Draft::insert(Draft entry) {
  auto last = std::find_if(entries_.rbegin(), entries_.rend(), [&](const Draft& other) {
    return other.is(entry.name_, entry.is_node_);
  });
  if (last == entries_.rend()) {
    last = std::find_if(entries_.rbegin(), entries_.rend(),
                        [&](const Draft& other) { return entry.is_node_ || !other.is_node_; });
  }
  return *entries_.insert(last.base(), std::move(entry));
}

void Draft::add(const SavedKey& value) {
  Draft entry;
  entry.is_node_ = false;
  entry.lead_ = inner_lead();
  entry.name_ = value.key;
  entry.joint_ = " = ";
  entry.set_value(value.text);
  insert(std::move(entry));
}

void Draft::set(const SavedKey& value) {
  if (Draft* entry = find(value.key, false)) return entry->set_value(value.text);
  add(value);
}

void Draft::set(const SavedKeys& values) {
  for (const SavedKey& value : values) set(value);
}

void Draft::update(const SavedKeys& values) {
  for (const SavedKey& value : values) {
    if (Draft* entry = find(value.key, false)) entry->set_value(value.text);
  }
}

void Draft::set_all(Key key, std::span<const std::string> texts) {
  std::size_t count = 0;
  std::vector<Draft> kept;
  for (Draft& entry : entries_) {
    if (entry.is(key, false) && count == texts.size()) continue;
    if (entry.is(key, false)) entry.set_value(texts[count++]);
    kept.push_back(std::move(entry));
  }
  entries_ = std::move(kept);
  for (const std::string& text : texts.subspan(count)) add({key, text});
}

Draft& Draft::add_child(Key key) {
  Draft node;
  node.lead_ = inner_lead();
  node.name_ = key;
  node.joint_ = node.lead_ + '{';
  node.tail_ = node.lead_ + '}';
  return insert(std::move(node));
}

Draft& Draft::ensure_child(Key key) {
  Draft* const found = child(key);
  return found != nullptr ? *found : add_child(key);
}

void Draft::add_copy(const Draft& node) {
  Draft& copy = add_child(node.name_);
  for (const Draft& entry : node.entries_) {
    if (entry.is_node_) {
      copy.add_copy(entry);
    } else {
      copy.add({entry.name_, entry.value_});
    }
  }
}

void Draft::replace_children(Key key, std::vector<Draft> nodes) {
  // They take the old ones' places in turn, so that what lay between those stays there.
  auto left = static_cast<std::ptrdiff_t>(children(key).size());
  auto next = nodes.begin();
  std::vector<Draft> entries;
  for (Draft& entry : entries_) {
    if (!entry.is(key, true)) {
      entries.push_back(std::move(entry));
      continue;
    }
    const auto last = --left == 0 || next == nodes.end() ? nodes.end() : next + 1;
    std::move(std::exchange(next, last), last, std::back_inserter(entries));
  }
  entries_ = std::move(entries);
}

Draft Draft::take() {
  std::vector<Draft> entries = std::exchange(entries_, {});
  Draft node = *this;
  node.entries_ = std::move(entries);
  return node;
}

void Draft::seal() {
  tail_ = str().substr(lead_.size() + name_.size() + joint_.size());
  entries_ = std::vector<Draft>();
}

void Draft::remove(Key key) {
  std::erase_if(entries_, [&](const Draft& entry) { return entry.is(key, entry.is_node_); });
}

SavedKeys changed_keys(const SavedKeys& before, SavedKeys now) {
  std::erase_if(now, [&](const SavedKey& key) { return std::ranges::count(before, key) > 0; });
  return now;
}

}  // namespace periapse::ksp
