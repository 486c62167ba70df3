#include "charts/canvas.hpp"
#include "charts/raster.hpp"
#include "core/text.hpp"
#include "periapse/charts.hpp"
#include "periapse/files.hpp"

namespace periapse {

Result<Done> Picture::check_path(const std::string& path) {
  const std::string name = to_lower(path);
  if (name.ends_with(".svg") || name.ends_with(".png")) return Done{};
  return Error{"a picture's name must end in .svg or .png", path};
}

std::string Picture::svg() const { return to_svg(*canvas_); }

Result<std::string> Picture::png() const { return to_png(*canvas_); }

Result<Bitmap> Picture::pixels() const {
  if (auto checked = check_raster_size(*canvas_); !checked) return checked.error();
  return Bitmap{canvas_->width, canvas_->height, rasterise(*canvas_)};
}

Result<Done> Picture::save(const std::string& path, bool force) const {
  if (auto checked = check_path(path); !checked) return checked;
  const Result<std::string> bytes = to_lower(path).ends_with(".svg") ? svg() : png();
  return bytes ? save_file(path, *bytes, OutputKind::picture, inputs, force) : bytes.error();
}

}  // namespace periapse
