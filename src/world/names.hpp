#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "periapse/id.hpp"
#include "periapse/result.hpp"

namespace periapse {

/// The vessels' names, end to end in one string: four bytes a vessel beside the text itself.
class Names {
 public:
  void push_back(std::string_view name) {
    text_ += name;
    ends_.push_back(static_cast<std::uint32_t>(text_.size()));
  }

  void rename(VesselId id, std::string_view name) {
    if ((*this)[id] != name) renamed_[id] = name;
  }

  [[nodiscard]] std::size_t size() const { return ends_.size(); }

  [[nodiscard]] std::string_view operator[](VesselId id) const {
    if (const auto found = renamed_.find(id); found != renamed_.end()) return found->second;
    const std::uint32_t start = id.index() == 0 ? 0 : ends_[id.index() - 1];
    return std::string_view(text_).substr(start, ends_[id.index()] - start);
  }

  /// As `World::find`.
  [[nodiscard]] Result<VesselId> find(std::string_view name) const;

 private:
  std::string text_;
  std::vector<std::uint32_t> ends_;
  std::map<VesselId, std::string> renamed_;
};

}  // namespace periapse
