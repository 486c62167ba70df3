#include "charts/canvas.hpp"

#include "core/overloaded.hpp"

namespace periapse {
namespace {

std::uint8_t to_byte(double value) {
  return static_cast<std::uint8_t>(value > 0 ? std::min(value + 0.5, 255.0) : 0);
}

}  // namespace

void Canvas::paste(Canvas inset, Pixel corner) {
  const Overloaded shift{[&](Path& path) {
                           for (Pixel& point : path.points) point = point + corner;
                         },
                         [&](Circle& circle) { circle.centre = circle.centre + corner; },
                         [&](Text& text) { text.anchor = text.anchor + corner; },
                         [&](Image& image) {
                           image.left += static_cast<int>(corner.x);
                           image.top += static_cast<int>(corner.y);
                         }};
  for (auto& shape : inset.shapes) {
    std::visit(shift, shape);
    shapes.push_back(std::move(shape));
  }
}

std::uint32_t pack_pixel(Vec3 colour, double opacity) {
  const std::uint8_t alpha = to_byte(255 * opacity);
  std::uint32_t pixel = alpha;
  for (const double channel : {colour.x, colour.y, colour.z}) {
    pixel = (pixel << 8U) | std::min(to_byte(channel), alpha);
  }
  return pixel;
}

Colour mix(Colour a, Colour b, double share_of_b) {
  const Vec3 blend = channels(a) * (1 - share_of_b) + channels(b) * share_of_b;
  return {to_byte(blend.x), to_byte(blend.y), to_byte(blend.z)};
}

Colour along(std::span<const Colour> ramp, double share) {
  const double place = std::clamp(share, 0.0, 1.0) * static_cast<double>(ramp.size() - 1);
  const std::size_t stop = std::min(static_cast<std::size_t>(place), ramp.size() - 2);
  return mix(ramp[stop], ramp[stop + 1], place - static_cast<double>(stop));
}

}  // namespace periapse
