#include "io/mesh/gltf_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <utility>

#include "core/refusal.hpp"
#include "core/text.hpp"
#include "io/mesh/gltf_json.hpp"
#include "platform/paths.hpp"

namespace periapse {
namespace {

struct GlbChunks {
  std::string_view json;
  std::string_view binary;
};

/// Both versions start: magic, version, file size, JSON size, JSON type, JSON. In version 2 the
/// binary data then has a size and a type of its own.
GlbChunks split_glb(std::string_view bytes, const std::string& path) {
  constexpr std::size_t header_size = 20;
  if (bytes.size() < header_size) refuse_mesh("the file is cut short", path);
  const auto [magic, version, size, json_size, type] =
      little_endian_at<std::array<std::uint32_t, 5>>(bytes, 0);
  if (version != 1 && version != 2)
    refuse_mesh(fmt::format("GLB version {} is unknown", version), path);
  if (json_size > bytes.size() - header_size) refuse_mesh("the file is cut short", path);
  const std::size_t json_end = (header_size + json_size + 3) / 4 * 4;
  const std::size_t binary_start = std::min(json_end + (version == 2 ? 8 : 0), bytes.size());
  return {bytes.substr(header_size, json_size), bytes.substr(binary_start)};
}

std::string percent_decoded(std::string_view uri) {
  std::string text;
  for (std::size_t i = 0; i < uri.size(); ++i) {
    const char* const digits = uri.data() + i + 1;
    std::uint8_t byte = 0;
    const bool is_escape = uri[i] == '%' && i + 2 < uri.size() &&
                           std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    text += is_escape ? static_cast<char>(byte) : uri[i];
    if (is_escape) i += 2;
  }
  return text;
}

std::string read_gltf_uri(std::string_view uri, const GltfFile& file) {
  if (uri.starts_with("data:")) {
    // tinygltf knows only a few media types, and the type does not matter.
    const std::size_t data = std::min(uri.find(";base64,"), uri.size());
    const std::string plain = std::string("data:application/octet-stream").append(uri.substr(data));
    std::vector<unsigned char> bytes;
    std::string type;
    if (!tinygltf::DecodeDataURI(&bytes, type, plain, 0, false))
      file.refuse("an embedded buffer is not base64");
    return {bytes.begin(), bytes.end()};
  }
  // Not every exporter escapes the name.
  const std::string folder = file.path.substr(0, file.path.find_last_of("/\\") + 1);
  for (const std::string& name : {std::string(uri), percent_decoded(uri)}) {
    if (std::error_code error;
        std::filesystem::is_regular_file(platform::to_path(folder + name), error))
      return read_bytes(folder + name, mesh_size_limit);
  }
  file.refuse("its buffer " + quote(uri) + " is missing");
}

/// `binary` is a GLB's own data, which is the buffer with no URI. These are not left to tinygltf,
/// which knows no limits, takes "+" for a space and looks in the working folder too.
void read_gltf_buffers(GltfFile& file, const nlohmann::json& list, std::string_view binary) {
  std::size_t total = 0;
  for (const nlohmann::json& buffer : list) {
    const std::string uri = buffer.value("uri", "");
    file.buffers.push_back(catch_refusal([&] {
      return uri.empty() ? std::string(std::exchange(binary, {})) : read_gltf_uri(uri, file);
    }));
    if (file.buffers.back()) total += file.buffers.back()->size();
    if (total > mesh_size_limit)
      file.refuse(fmt::format("its buffers are over {} MiB in all", mesh_size_limit / mebibyte));
  }
}

void read_gltf_model(GltfFile& file, const std::string& json) {
  std::string error;
  std::string warning;
  const bool is_read = tinygltf::TinyGLTF().LoadASCIIFromString(
      &file.model, &error, &warning, json.data(), static_cast<unsigned>(json.size()), "",
      tinygltf::NO_REQUIRE);
  // A primitive with a fault is left out, and only the message tells.
  if (!is_read || !error.empty()) file.refuse(error.substr(0, error.find('\n')));
}

void read_gltf_document(GltfFile& file, std::string_view text, std::string_view binary) {
  const auto cause_of = [](std::string_view what) {
    return std::string(truncate(what.substr(what.find(' ') + 1), 200));  // less the exception's id
  };
  try {
    nlohmann::json root = parse_gltf_geometry(text, file.path);
    read_gltf_buffers(file, root["buffers"], binary);
    root.erase("buffers");
    read_gltf_model(file, root.dump());
  } catch (const nlohmann::json::parse_error& error) {
    const auto lines_before = std::ranges::count(text.substr(0, error.byte - 1), '\n');
    refuse_mesh(cause_of(error.what()), file.path, static_cast<int>(lines_before) + 1);
  } catch (const nlohmann::json::exception& error) {
    file.refuse(cause_of(error.what()));
  }
}

}  // namespace

GltfFile::GltfFile(std::string file) : path(std::move(file)) {
  if (const std::string bytes = read_bytes(path, mesh_size_limit); bytes.starts_with("glTF")) {
    const GlbChunks chunks = split_glb(bytes, path);
    read_gltf_document(*this, chunks.json, chunks.binary);
    return;
  }
  read_gltf_document(*this, MeshText(path).text, {});
}

}  // namespace periapse
