#include "io/mesh/gltf_json.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <map>

#include "core/text.hpp"
#include "io/mesh/gltf_file.hpp"

namespace periapse {
namespace {

using Json = nlohmann::json;

constexpr std::array gltf_lists = {"scenes",    "nodes",       "meshes",
                                   "accessors", "bufferViews", "buffers"};

/// Leaves out applications' own data, and whatever lies deeper than a Draco primitive's attributes.
void prune(Json& json, int depth = 0) {
  if (!json.is_structured()) return;
  if (depth > 7) json.clear();
  if (json.is_object()) json.erase("extras");
  for (Json& member : json) prune(member, depth + 1);
}

/// glTF 1.0 refers to things by name where 2.0 has indices.
void replace_names(Json& root, const std::string& path) {
  std::map<std::string, std::map<std::string, std::size_t>> indices;
  for (const char* key : gltf_lists) {
    Json list = Json::array();
    for (const auto& [name, item] : root[key].items()) {
      indices[key][name] = list.size();
      list.push_back(item);
      if (name.ends_with("binary_glTF")) list.back().erase("uri");  // it is the GLB's own data
    }
    root[key] = std::move(list);
  }
  const auto resolve = [&](Json& owner, const char* key, const char* list) {
    if (!owner.contains(key)) return;
    for (Json& name : owner[key]) {
      const auto found = indices[list].find(name);
      if (found == indices[list].end())
        refuse_mesh(name.dump() + " is not in " + quote(list), path);
      name = found->second;
    }
  };
  resolve(root, "scene", "scenes");
  for (Json& scene : root["scenes"]) resolve(scene, "nodes", "nodes");
  for (Json& node : root["nodes"]) resolve(node, "children", "nodes");
  for (Json& node : root["nodes"]) resolve(node, "meshes", "meshes");
  for (Json& accessor : root["accessors"]) resolve(accessor, "bufferView", "bufferViews");
  for (Json& view : root["bufferViews"]) resolve(view, "buffer", "buffers");
  for (Json& mesh : root["meshes"]) {
    for (Json& primitive : mesh["primitives"]) resolve(primitive, "attributes", "accessors");
    for (Json& primitive : mesh["primitives"]) resolve(primitive, "indices", "accessors");
  }
}

/// In glTF 1.0 a node may also have many meshes, and the stride is the accessor's, not its view's.
void upgrade_from_version_1(Json& root, const std::string& path) {
  replace_names(root, path);
  Json& nodes = root["nodes"];
  for (std::size_t i = nodes.size(); i-- > 0;) {
    for (const Json& mesh : nodes[i].value("meshes", Json::array())) {
      nodes[i]["children"].push_back(nodes.size());
      nodes.push_back({{"mesh", mesh}});
    }
  }
  Json& views = root["bufferViews"];
  for (Json& accessor : root["accessors"]) {
    Json view = views.at(accessor.at("bufferView").get<std::size_t>());
    view["byteStride"] = accessor.value("byteStride", 0U);
    accessor["bufferView"] = views.size();
    views.push_back(std::move(view));
  }
}

/// Of the optional members, which tinygltf would pass over in silence.
void check_types(const Json& object, const std::string& path) {
  const auto check = [&](std::initializer_list<const char*> keys, bool (*is_sound)(const Json&)) {
    for (const char* key : keys) {
      if (object.contains(key) && !is_sound(object[key]))
        refuse_mesh(quote(key) + " has the wrong kind of value", path);
    }
  };
  check({"scene", "mesh", "indices", "mode", "bufferView", "byteOffset", "byteStride"},
        [](const Json& value) { return value.is_number_unsigned() && value <= INT32_MAX; });
  check({"children", "matrix", "translation", "rotation", "scale"}, [](const Json& value) {
    return value.is_array() &&
           std::all_of(value.begin(), value.end(), std::mem_fn(&Json::is_number));
  });
}

}  // namespace

Json parse_gltf_geometry(std::string_view text, const std::string& path) {
  Json document = Json::parse(text);
  prune(document);
  if (!document.contains("meshes")) refuse_mesh("it has no list of meshes", path);
  Json root;
  if (document.contains("scene")) root["scene"] = document["scene"];
  for (const char* key : gltf_lists) root[key] = std::move(document[key]);
  if (root["meshes"].is_object()) upgrade_from_version_1(root, path);

  check_types(root, path);
  for (const char* key : {"nodes", "accessors", "bufferViews"}) {
    for (const Json& item : root[key]) check_types(item, path);
  }
  for (Json& mesh : root["meshes"]) {
    for (Json& primitive : mesh.at("primitives")) {
      check_types(primitive, path);
      if (!primitive["extensions"].contains(gltf_draco_extension)) continue;
      primitive.erase("indices");  // Draco holds its own, so their accessor has no buffer view
      // Some builds of tinygltf would decode it themselves, with no checks.
      primitive["extras"] = std::move(primitive["extensions"]);
    }
  }
  return root;
}

}  // namespace periapse
