#include "io/toml_document.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "core/refusal.hpp"
#include "core/text.hpp"

namespace periapse {
namespace {

/// toml++ bounds the nesting of arrays, but would recurse without end on a key such as a.a.a...
void check_key_depth(std::string_view text, const std::string& name) {
  constexpr int depth_limit = 256;
  int line = 1;
  int dots = 0;
  for (const char c : text) {
    line += c == '\n' ? 1 : 0;
    dots = c == '\n' || c == ',' ? 0 : dots + (c == '.' ? 1 : 0);
    if (dots > depth_limit) refuse("keys nest more than 256 deep", name, line);
  }
}

/// For the slips that toml++ describes only by a character.
std::string_view advice_on(std::string_view text, const toml::parse_error& error) {
  for (auto line = error.source().begin.line; line > 1; --line)
    text.remove_prefix(text.find('\n') + 1);
  const std::string_view line = text.substr(0, text.find('\n'));
  if (line.find('\\') != std::string_view::npos) return "; write a path with /, not \\";
  if (line.find("\u00a0") != std::string_view::npos) return "; retype the line's no-break spaces";
  if (line.find("\u201c") != std::string_view::npos) return "; use straight quotation marks";
  if (error.description().find("digit, saw") != std::string_view::npos)
    return R"(; a number with a unit goes in quotation marks, as in "80km")";
  return {};
}

/// Null if a table lacks it. A list must have it, and a lone table stands for a list of one.
toml::node* find_child(toml::node& parent, std::string_view key) {
  if (toml::table* table = parent.as_table()) {
    for (auto&& [name, node] : *table) {
      if (equal_ignoring_case(name.str(), key)) return &node;
    }
    return key == "0" ? table : nullptr;
  }
  toml::array* array = parent.as_array();
  if (array == nullptr) refuse(quote(key) + " follows a plain value, which has no keys", {});
  std::size_t index = array->size();
  if (std::ranges::all_of(key, is_digit))
    std::from_chars(key.data(), key.data() + key.size(), index);
  if (index < array->size()) return array->get(index);
  refuse(fmt::format("{} is no index into that list of {}, which is counted from 0", quote(key),
                     array->size()),
         {});
}

/// Tables on the way are made where they are missing.
toml::node& find_parent(toml::table& root, std::span<const std::string_view> keys) {
  toml::node* parent = &root;
  for (const std::string_view key : keys) {
    toml::node* child = find_child(*parent, key);
    if (child == nullptr) child = &parent->as_table()->insert(key, toml::table()).first->second;
    parent = child;
  }
  return *parent;
}

template <class Value>
const toml::node& put_child(toml::node& parent, std::string_view key, const toml::node* old,
                            const Value& value) {
  if (parent.is_array()) {
    toml::array& array = *parent.as_array();
    const auto is_old = [&](const toml::node& item) { return &item == old; };
    return *array.replace(std::find_if(array.cbegin(), array.cend(), is_old), value);
  }
  toml::table& table = *parent.as_table();
  const auto is_old = [&](const auto& entry) { return &entry.second == old; };
  if (old != nullptr) table.erase(std::find_if(table.begin(), table.end(), is_old));
  return table.insert(key, value).first->second;
}

void apply_edit(const TomlTable::Edit& edit, TomlDocument& document) {
  constexpr std::size_t depth_limit = 16;
  const std::vector<std::string_view> keys = split(edit.path, ".");
  if (keys.empty() || keys.size() > depth_limit)
    refuse(fmt::format("a path is from 1 to {} keys, with dots between", depth_limit), {});
  toml::node& parent = find_parent(document.root, std::span(keys).first(keys.size() - 1));
  const toml::node* old = find_child(parent, keys.back());
  if (old != nullptr && !old->is_value()) refuse("that is a table or a list, not one value", {});
  if (std::ranges::count(document.edited, old, &TomlDocument::Edited::node) > 0)
    refuse("that value is given twice", {});
  const auto put = [&](const auto& value) { return &put_child(parent, keys.back(), old, value); };
  document.edited.push_back({std::visit(put, edit.value)});
}

}  // namespace

std::shared_ptr<const TomlDocument> parse_toml_document(std::string_view text,
                                                        const std::string& name,
                                                        std::span<const TomlTable::Edit> edits) {
  check_key_depth(text, name);
  try {
    auto document =
        std::make_shared<TomlDocument>(TomlDocument{name, std::string(text), toml::parse(text)});
    for (const TomlTable::Edit& edit : edits) apply_edit(edit, *document);
    return document;
  } catch (const toml::parse_error& error) {
    refuse(fmt::format("this is not valid TOML: {}{}", error.description(), advice_on(text, error)),
           name, static_cast<int>(error.source().begin.line));
  }
}

}  // namespace periapse
