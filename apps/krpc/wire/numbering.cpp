#include "wire/numbering.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <fstream>
#include <sstream>

#include "periapse/text.hpp"
#include "platform/paths.hpp"

namespace periapse::krpc {
namespace {

constexpr std::string_view service_numbers = "#2 SpaceCenter #3 Drawing #7 UI #12 Debug ";
constexpr std::string_view constant_numbers =
    "#1 KRPC GetClientID GetClientName GetStatus GetServices";

/// Reads the number that `text` starts with, after any commas and spaces; or 0.
std::uint32_t take_number(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(", "), text.size()));
  std::uint32_t number = 0;
  const char* end = std::from_chars(text.data(), text.data() + text.size(), number).ptr;
  text.remove_prefix(static_cast<std::size_t>(end - text.data()));
  return number;
}

/// C leaves out the word that marks a getter or a static method.
std::string full_name(const Table& table, const std::string& service, const std::string& name,
                      Dialect dialect) {
  const std::size_t member = name.rfind('_') + 1;
  for (const char* form : {"", "get_", "static_"}) {
    std::string full = std::string(name).insert(member, form);
    if (table.find(service, full, dialect) != nullptr) return full;
  }
  return name;
}

}  // namespace

const Numbering& Numbering::built_in(Dialect dialect) {
  static const std::array<Numbering, 2> by_dialect = [] {
    std::array<Numbering, 2> both;
    both[0].add_listing(built_in_numbers());
    both[1].add_listing(service_numbers);
    both[1].add_listing(constant_numbers);
    return both;
  }();
  return by_dialect.at(static_cast<std::size_t>(dialect));
}

Numbering Numbering::as_listed(const Table& table, Dialect dialect) {
  Numbering numbering;
  numbering.services_ = built_in(dialect).services_;
  std::map<std::string_view, std::uint32_t> counts;
  for (const Procedure& procedure : table.procedures()) {
    const std::string_view service = procedure.owner->service;
    if (procedure.is_in(dialect))
      numbering.procedures_[{std::string(service), ++counts[service]}] = procedure.name;
  }
  return numbering;
}

Result<Numbering> Numbering::read(const std::filesystem::path& folder) try {
  Numbering numbering;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.path().extension() != ".h" || !entry.is_regular_file()) continue;
    const std::string name = printable(platform::to_utf8(entry.path()));
    if (entry.file_size() > header_limit)
      return Error{fmt::format("{}: a header has at most {} bytes", name, header_limit)};
    std::string text(entry.file_size(), '\0');
    if (!std::ifstream(entry.path(), std::ios::binary).read(text.data(), std::ssize(text)))
      return Error{name + ": it cannot be read"};
    numbering.add_header(text);
  }
  if (numbering.procedures_.empty())
    return Error{printable(platform::to_utf8(folder)) +
                 ": it has no service's header of kRPC's C client"};
  return numbering;
} catch (const std::filesystem::filesystem_error& error) {
  return Error{printable(platform::to_utf8(folder)) + ": " + error.code().message()};
}

void Numbering::add_listing(std::string_view text) {
  std::istringstream words{std::string(text)};
  std::string service;
  std::string owner;
  std::uint32_t count = 0;
  for (std::string word; words >> word;) {
    if (word.starts_with('#')) {
      std::string_view digits = std::string_view(word).substr(1);
      words >> service;
      services_[take_number(digits)] = service;
      owner.clear();
      count = 0;
    } else if (word.ends_with(':')) {
      owner = word.substr(0, word.size() - 1) + '_';
    } else {
      const bool has_setter = word.ends_with('=');
      if (has_setter) word.pop_back();
      procedures_[{service, ++count}] = owner + word;
      if (has_setter) procedures_[{service, ++count}] = fmt::format("{}set_{}", owner, word);
    }
  }
}

/// Each function `krpc_error_t krpc_SERVICE_NAME(...)` makes one `krpc_call(&_call, S, P, ...)`.
void Numbering::add_header(std::string_view text) {
  constexpr std::string_view opening = "krpc_error_t krpc_";
  constexpr std::string_view call = "krpc_call(&_call";
  for (std::size_t end = 0; (end = text.find(call)) != std::string_view::npos;) {
    std::string_view function = text.substr(0, end);
    text.remove_prefix(end + call.size());
    const std::size_t start = function.rfind(opening);
    if (start == std::string_view::npos) continue;
    function.remove_prefix(start + opening.size());
    function = function.substr(0, function.find('('));
    const std::size_t divide = function.find('_');
    if (divide == std::string_view::npos) continue;
    const std::string service(function.substr(0, divide));
    services_[take_number(text)] = service;
    procedures_[{service, take_number(text)}] = function.substr(divide + 1);
  }
}

void Numbering::name(CallRequest& call_request, const Table& table, Dialect dialect) const {
  const std::uint32_t service_number = call_request.service_number;
  if (service_number != 0) {
    const auto service = services_.find(service_number);
    if (service == services_.end())
      refuse(Fault::not_served, fmt::format("Periapse does not serve service {}", service_number));
    call_request.service = service->second;
  }
  if (call_request.procedure_number == 0) return;
  const auto procedure = procedures_.find({call_request.service, call_request.procedure_number});
  if (procedure == procedures_.end()) {
    refuse(Fault::not_served,
           fmt::format("Periapse does not know procedure {} of {}; give it the client's headers "
                       "with --c-client",
                       call_request.procedure_number,
                       printable(call_request.service.substr(0, longest_name))));
  }
  call_request.procedure = full_name(table, call_request.service, procedure->second, dialect);
}

}  // namespace periapse::krpc
