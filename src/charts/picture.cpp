#include <algorithm>

#include "charts/canvas.hpp"
#include "core/atomic_file.hpp"
#include "core/overloaded.hpp"
#include "core/text.hpp"
#include "periapse/charts.hpp"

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

Result<Done> Picture::check_path(const std::string& path) {
  const std::string name = to_lower(path);
  if (name.ends_with(".svg") || name.ends_with(".png")) return Done{};
  return Error{"a picture's name must end in .svg or .png", path};
}

std::string Picture::svg() const { return to_svg(*canvas_); }

Result<std::string> Picture::png() const { return to_png(*canvas_); }

Result<Done> Picture::save(const std::string& path) const {
  if (auto checked = check_path(path); !checked) return checked;
  const Result<std::string> bytes = to_lower(path).ends_with(".svg") ? svg() : png();
  return bytes ? write_file_atomically(path, *bytes) : bytes.error();
}

}  // namespace periapse
