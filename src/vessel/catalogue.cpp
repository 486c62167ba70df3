// Finding parts and resources by name. Compiling a part is in part_type.cpp.
#include <mutex>

#include "periapse/parts.hpp"
#include "vessel/part_names.hpp"

namespace periapse {

/// A type is made when it is first looked at, and baked when it is first used.
struct Catalogue::Slot {
  std::function<Entry()> make;
  std::once_flag is_made;
  std::once_flag is_baked;
  Entry unbaked;
  Entry whole;

  const Entry& peek() {
    std::call_once(is_made, [this] { unbaked = make(); });
    return unbaked;
  }

  const Entry& get() {
    std::call_once(is_baked, [this] { whole = baked(peek()); });
    return whole;
  }
};

Result<Done> Catalogue::add(PartType type) {
  const auto unbaked = compile_unbaked(std::move(type));
  if (!unbaked) return unbaked.error();
  add(*unbaked);
  return Done{};
}

void Catalogue::add(const Entry& type) {
  add_lazily(type->name, [type] { return type; });
}

void Catalogue::add_lazily(std::string_view name, std::function<Entry()> make) {
  auto slot = std::make_shared<Slot>();
  slot->make = std::move(make);
  parts_[canonical_part_name(name)] = std::move(slot);
}

Catalogue::Entry Catalogue::find(std::string_view name) const {
  const auto found = find_in_any_case(parts_, canonical_part_name(name));
  return found == parts_.end() ? nullptr : found->second->get();
}

Catalogue::Entry Catalogue::peek(std::string_view name) const {
  const auto found = find_in_any_case(parts_, canonical_part_name(name));
  return found == parts_.end() ? nullptr : found->second->peek();
}

const ResourceType* Catalogue::find_resource(std::string_view name) const {
  const auto found = find_in_any_case(resources_, name);
  return found == resources_.end() ? nullptr : &found->second;
}

std::string_view Catalogue::translate(std::string_view text) const {
  const auto found = translations_.find(text);
  return found == translations_.end() ? text : found->second;
}

std::vector<std::string_view> Catalogue::names() const {
  std::vector<std::string_view> all;
  all.reserve(parts_.size());
  for (const auto& [name, slot] : parts_) all.emplace_back(name);
  return all;
}

std::vector<ResourceType> Catalogue::resources() const {
  std::vector<ResourceType> all;
  all.reserve(resources_.size());
  for (const auto& [name, resource] : resources_) all.push_back(resource);
  return all;
}

}  // namespace periapse
