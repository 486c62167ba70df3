#include "wire/values.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace periapse::krpc {
namespace {

constexpr double largest_number = 1e100;  // whose cube is still finite

void check_items(const Objects& objects, const Type& type, std::string_view bytes) {
  const bool is_list = type.code == Type::Code::list;
  const auto items = is_list ? read_items(bytes) : read_items(bytes, type.items.size());
  for (std::size_t i = 0; i < items.size(); ++i)
    check_value(objects, type.items[is_list ? 0 : i], items[i]);
}

}  // namespace

double Wire<double>::read(Call& /*call*/, std::string_view bytes) {
  const double value = read_real(bytes);
  if (!(std::abs(value) <= largest_number))
    refuse_argument(fmt::format("{} is not a number that can be used", value));
  return value;
}

Time Wire<Time>::read(Call& /*call*/, std::string_view bytes) {
  const double value = read_real(bytes);
  if (!(std::abs(value) <= Time::limit))
    refuse_argument(fmt::format("the time {} is not within {:g} s", value, Time::limit));
  return Time(value);
}

Vec3 Wire<Vec3>::read(Call& call, std::string_view bytes) {
  const auto [x, y, z] = Wire<Triple>::read(call, bytes);
  return {x, z, y};
}

std::string Wire<Vec3>::write(Call& call, Vec3 value) {
  return Wire<Triple>::write(call, {value.x, value.z, value.y});
}

Rotation Wire<Rotation>::read(Call& call, std::string_view bytes) {
  const auto [x, y, z, w] = Wire<std::array<double, 4>>::read(call, bytes);
  if (x * x + y * y + z * z + w * w < 1e-12) refuse_argument("a rotation cannot be zero");
  return Rotation{{-x, -z, -y}, w}.normalized();
}

std::string Wire<Rotation>::write(Call& call, const Rotation& value) {
  const auto [x, y, z] = -value.vector;
  return Wire<std::array<double, 4>>::write(call, {x, z, y, value.scalar});
}

int read_enumerator(const Declaration& declaration, std::string_view bytes) {
  const int value = read_signed(bytes);
  if (value < 0 || value > std::ranges::count(declaration.text, ' '))
    refuse_argument(fmt::format("{} has no value {}", declaration.name, value));
  return value;
}

void check_value(const Objects& objects, const Type& type, std::string_view bytes) {
  using Code = Type::Code;
  if (type.is_nullable && bytes == null_value) return;
  if (!type.items.empty()) return check_items(objects, type, bytes);
  if (type.code == Code::real) read_real(bytes);
  if (type.code == Code::single) read_single(bytes);
  if (type.code == Code::int32) read_signed(bytes);
  if (type.code == Code::flag) read_unsigned(bytes);
  if (type.code == Code::text) read_text(bytes);
  if (type.code == Code::enumeration) read_enumerator(*type.declaration, bytes);
  if (type.code == Code::object)
    static_cast<void>(objects.key_of(*type.declaration, read_unsigned(bytes)));
}

}  // namespace periapse::krpc
