#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace periapse::ksp {

/// `operation` is one of * / + -, or ! for a power. The result has the 15 digits that .NET prints,
/// since later patches compare it as text. None unless both sides are numbers.
std::optional<std::string> calculate(std::string_view left, char operation, std::string_view right);

}  // namespace periapse::ksp
