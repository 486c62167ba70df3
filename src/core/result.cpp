#include "periapse/result.hpp"

#include <fmt/format.h>

#include "periapse/text.hpp"

namespace periapse {

std::string Error::describe() const {
  if (file.empty()) return printable(message);
  return printable(line > 0 ? fmt::format("{}:{}: {}", file, line, message)
                            : fmt::format("{}: {}", file, message));
}

}  // namespace periapse
