#pragma once

#include <fmt/format.h>

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/refusal.hpp"
#include "periapse/math.hpp"

namespace periapse::ksp {

/// Little-endian values, as .NET's BinaryWriter leaves them. Whatever is not there is refused.
class ByteReader {
 public:
  static constexpr std::size_t text_limit = 4096;  // bytes

  ByteReader(std::string_view bytes, std::string file) : bytes_(bytes), file_(std::move(file)) {}

  [[nodiscard]] bool at_end() const { return next_ == bytes_.size(); }

  /// Blames the value that was read last.
  [[noreturn]] void refuse(const std::string& cause) const {
    periapse::refuse(fmt::format("at byte {}: {}", last_, cause), file_);
  }

  [[noreturn]] void refuse_end() {
    last_ = bytes_.size();
    refuse("the file ends too soon; is it cut short?");
  }

  std::string_view take(std::size_t size) {
    if (size > bytes_.size() - next_) refuse_end();
    last_ = next_;
    next_ += size;
    return bytes_.substr(last_, size);
  }

  std::uint8_t byte() { return static_cast<std::uint8_t>(take(1).front()); }

  std::int32_t integer() {
    std::uint32_t bits = 0;
    for (const char piece : take(4))
      bits = (bits >> 8U) | (std::uint32_t{static_cast<std::uint8_t>(piece)} << 24U);
    return static_cast<std::int32_t>(bits);
  }

  float any_number() { return std::bit_cast<float>(integer()); }

  float number() {
    const float value = any_number();
    if (!std::isfinite(value)) refuse("a number is not finite");
    return value;
  }

  Vec3 vector() { return {number(), number(), number()}; }

  /// The length of a list whose items each take `item_size` bytes or more. It is checked against
  /// what is left of the file, so it is safe to allocate for.
  std::size_t count(std::string_view items, std::size_t item_size) {
    const std::int32_t claimed = integer();
    if (claimed < 0 || static_cast<std::size_t>(claimed) > (bytes_.size() - next_) / item_size)
      refuse(fmt::format("the rest of the file cannot hold {} {}", claimed, items));
    return static_cast<std::size_t>(claimed);
  }

  /// Its length comes first, seven bits to a byte.
  std::string_view text() {
    std::size_t size = byte();
    if (size >= 128) size = size - 128 + std::size_t{128} * byte();
    if (size > text_limit) refuse(fmt::format("a name has more than {} bytes", text_limit));
    return take(size);
  }

 private:
  std::string_view bytes_;
  std::string file_;
  std::size_t last_ = 0;
  std::size_t next_ = 0;
};

}  // namespace periapse::ksp
