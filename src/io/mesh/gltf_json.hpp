#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

namespace periapse {

/// The geometry of a glTF 1.0 or 2.0 document, as glTF 2.0 that tinygltf reads rightly. By itself
/// that library fails on 1.0, on Draco's accessors and on a faulty texture, and takes a value of
/// the wrong type for a missing one. Throws a `Refusal`, or nlohmann's exceptions.
nlohmann::json parse_gltf_geometry(std::string_view text, const std::string& path);

}  // namespace periapse
