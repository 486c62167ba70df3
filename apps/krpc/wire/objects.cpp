#include "wire/objects.hpp"

#include <fmt/format.h>

namespace periapse::krpc {
namespace {

constexpr std::size_t property_overhead = 100;  // bytes

}  // namespace

void Objects::make_room(std::size_t bytes) {
  if (identities_.size() + kept_.size() >= count_limit || memory_ + bytes > memory_limit) {
    refuse_operation(fmt::format("the server holds its limit of {} objects or {} MiB of their data",
                                 count_limit, memory_limit >> 20U));
  }
  memory_ += bytes;
}

std::uint64_t Objects::id_of(const Declaration& type, std::string key) {
  Identity identity{&type, std::move(key)};
  if (const auto found = ids_.find(identity); found != ids_.end()) return found->second;
  make_room(identity.second.size());
  identities_.push_back(&ids_.emplace(std::move(identity), identities_.size() + 1).first->first);
  return identities_.size();
}

std::string_view Objects::key_of(const Declaration& type, std::uint64_t id) const {
  if (id == 0) refuse_argument(fmt::format("a {} is needed, not None", type.name));
  if (id > identities_.size() || identities_[id - 1]->first != &type)
    refuse_argument(fmt::format("there is no {} with the id {}", type.name, id));
  return identities_[id - 1]->second;
}

std::uint32_t Objects::keep(std::any value, std::optional<std::string> recipe) {
  if (const auto found = recipe ? recipes_.find(*recipe) : recipes_.end(); found != recipes_.end())
    return found->second;
  make_room(recipe ? recipe->size() : 0);
  const auto number = static_cast<std::uint32_t>(kept_.size());
  kept_.push_back(std::move(value));
  if (recipe) recipes_.emplace(*std::move(recipe), number);
  return number;
}

void Objects::remember(std::uint64_t id, std::string_view name, std::string value) {
  make_room(value.size() + property_overhead);
  const auto [place, is_new] = properties_.try_emplace({id, name});
  if (!is_new) memory_ -= place->second.size() + property_overhead;
  place->second.swap(value);
}

const std::string* Objects::recall(std::uint64_t id, std::string_view name) const {
  const auto found = properties_.find({id, name});
  return found == properties_.end() ? nullptr : &found->second;
}

void Objects::forget(std::uint64_t id) {
  auto place = properties_.lower_bound({id, {}});
  while (place != properties_.end() && place->first.first == id) {
    memory_ -= place->second.size() + property_overhead;
    place = properties_.erase(place);
  }
}

}  // namespace periapse::krpc
