#pragma once

#include <cstdint>
#include <set>
#include <string>

#include "io/config_draft.hpp"

namespace periapse::ksp {

/// Makes the ids of new vessels and parts. They follow from the save, and none is in it already.
class FreshIds {
 public:
  explicit FreshIds(const Draft& game);

  /// For a `uid`, a `mid` or a `persistentId`.
  std::string number();
  /// Gives a VESSEL a `pid` and a `persistentId` of its own.
  void identify(Draft& vessel);
  /// Gives a VESSEL's parts ids of their own, and changes all in it that refers to them.
  void renumber_parts(Draft& vessel);

 private:
  void take_in(const Draft& node);
  std::uint64_t next();

  std::uint64_t state_ = 0;
  std::set<std::string, std::less<>> used_;
};

}  // namespace periapse::ksp
