#include "ksp/patching/installed_mods.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/text.hpp"
#include "ksp/patching/scanning.hpp"

namespace periapse::ksp {

InstalledMods::InstalledMods() : names_{"modulemanager", "squad"} {}

void InstalledMods::add(std::string_view name) { names_.insert(to_lower(name)); }

bool InstalledMods::contains(std::string_view name) const {
  return names_.contains(to_lower(name));
}

bool InstalledMods::has_mod_or_folder(std::string_view name) const {
  if (name.find('/') == std::string_view::npos) return contains(name);
  return contains(name) || folders_.contains(fmt::format("{}", fmt::join(split(name, "/"), "/")));
}

bool InstalledMods::meet(std::string_view needs, const Origin& origin) const {
  const auto is_met = [&](std::string_view need) {
    if (needs.empty() || need == "!") origin.refuse("a :NEEDS names no mod");
    if (need.starts_with('!')) return !has_mod_or_folder(need.substr(1));
    return !need.empty() && has_mod_or_folder(need);
  };
  return std::ranges::all_of(split_exactly(needs, ",&"), [&](std::string_view choices) {
    return std::ranges::any_of(split_exactly(choices, "|"), is_met);
  });
}

std::string turn_of_mod(std::string_view name) {
  constexpr std::string_view marks = R"( !"#$%&()*,./:;?@[\]^_`{|}~+<=>)";
  const std::string lower = to_lower(name);
  std::string key;
  for (const char c : lower) {
    const std::size_t rank = marks.find(c);
    if (c != '-' && c != '\'') key += rank < marks.size() ? static_cast<char>(rank + 1) : c;
  }
  // Of two names that differ only by hyphens, the shorter is first.
  return fmt::format("{}{}{:08}{}", key, '\0', lower.size(), lower);
}

}  // namespace periapse::ksp
