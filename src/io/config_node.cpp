// Look-ups and conversions.
#include "io/config_node.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/text.hpp"

namespace periapse::ksp {
namespace {

double number_in(const ConfigValue& value, std::string_view text) {
  auto number = parse_number(text);
  // Some mods write C#'s suffix.
  if (!number && text.ends_with('f')) number = parse_number(text.substr(0, text.size() - 1));
  if (!number || !std::isfinite(*number)) {
    value.origin.refuse(
        fmt::format("{} is {}, which is not a finite number", value.key, quote(value.text)));
  }
  return *number;
}

template <class Item, class Name>
const Item* first_named(const std::vector<Item>& items, std::string_view wanted, Name name) {
  auto found = std::ranges::find(items, wanted, name);
  if (found == items.end()) {
    found = std::ranges::find_if(
        items, [&](const Item& item) { return equal_ignoring_case(item.*name, wanted); });
  }
  return found == items.end() ? nullptr : &*found;
}

template <class Item, class Name>
std::vector<const Item*> all_named(const std::vector<Item>& items, std::string_view wanted,
                                   Name name) {
  std::vector<const Item*> found;
  for (const Item& item : items) {
    if (equal_ignoring_case(item.*name, wanted)) found.push_back(&item);
  }
  return found;
}

bool is_given(const ConfigValue* value) { return value != nullptr && !value->text.empty(); }

}  // namespace

double ConfigValue::number() const { return number_in(*this, text); }

int ConfigValue::integer() const {
  const double value = number();
  if (value != std::floor(value) || std::abs(value) > 2e9) {
    origin.refuse(fmt::format("{} is {}, which is not a whole number", key, quote(text)));
  }
  return static_cast<int>(value);
}

bool ConfigValue::flag() const {
  if (equal_ignoring_case(text, "true")) return true;
  if (equal_ignoring_case(text, "false")) return false;
  origin.refuse(fmt::format("{} is {}, but must be True or False", key, quote(text)));
}

std::vector<double> ConfigValue::numbers(std::size_t at_least) const {
  std::vector<double> result;
  for (const std::string_view piece : split(text, ",| \t")) {
    result.push_back(number_in(*this, piece));
  }
  if (result.size() < at_least) {
    origin.refuse(fmt::format("{} is {}, but needs {} numbers", key, quote(text), at_least));
  }
  return result;
}

const ConfigValue* ConfigNode::find(Key key) const {
  return first_named(values, key, &ConfigValue::key);
}

const ConfigNode* ConfigNode::child(Key key) const {
  return first_named(children, key, &ConfigNode::name);
}

std::vector<const ConfigValue*> ConfigNode::find_all(Key key) const {
  return all_named(values, key, &ConfigValue::key);
}

std::vector<const ConfigNode*> ConfigNode::children_named(Key key) const {
  return all_named(children, key, &ConfigNode::name);
}

const ConfigValue& ConfigNode::get(Key key) const {
  const ConfigValue* value = find(key);
  if (value == nullptr) origin.refuse(fmt::format("{} has no {}", name, key));
  return *value;
}

std::string_view ConfigNode::text(Key key, std::string_view fallback) const {
  const ConfigValue* value = find(key);
  return is_given(value) ? value->text : fallback;
}

double ConfigNode::number(Key key, double fallback) const {
  const ConfigValue* value = find(key);
  return is_given(value) ? value->number() : fallback;
}

int ConfigNode::integer(Key key, int fallback) const {
  const ConfigValue* value = find(key);
  return is_given(value) ? value->integer() : fallback;
}

bool ConfigNode::flag(Key key, bool fallback) const {
  const ConfigValue* value = find(key);
  return is_given(value) ? value->flag() : fallback;
}

}  // namespace periapse::ksp
