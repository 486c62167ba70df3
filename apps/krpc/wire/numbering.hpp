// Calls by number, as kRPC's C client sends them. A service keeps its number, but its procedures
// are numbered in the order of kRPC's source, and so differently in each release.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "wire/codec.hpp"

namespace periapse::krpc {

class Numbering {
 public:
  static constexpr std::uintmax_t header_limit = 32U << 20U;  // bytes

  /// That of the C client which speaks this dialect over TCP. Of protocol 1, only the first calls
  /// of the KRPC service are known, which are the same in every release.
  static const Numbering& built_in(Dialect dialect);
  /// Each procedure's place in the reply to GetServices, as with kRPC's own server.
  static Numbering as_listed(const Table& table, Dialect dialect);
  /// From the generated headers of a C client, in this folder or below it.
  static Result<Numbering> read(const std::filesystem::path& folder);

  /// Gives names to a call that has numbers. Throws a `Refusal` if they are unknown.
  void name(CallRequest& call_request, const Table& table, Dialect dialect) const;

 private:
  void add_listing(std::string_view text);
  void add_header(std::string_view text);

  std::map<std::uint32_t, std::string> services_;
  /// By service and number. A name may lack its "get_" or "static_", as in C.
  std::map<std::pair<std::string, std::uint32_t>, std::string> procedures_;
};

/// Words: "#2 SpaceCenter" opens a service and "Vessel:" a class. Each other is the next procedure,
/// and one that ends in "=" is followed by its setter.
std::string_view built_in_numbers();

}  // namespace periapse::krpc
