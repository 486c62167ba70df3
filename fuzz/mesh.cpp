// A mesh file, whose first byte picks the reader.
#include "harness.hpp"
#include "io/mesh/readers.hpp"

namespace periapse::fuzzing {

std::vector<std::string> seeds() {
  return {"v 0 0 0\nv 2 0 0\nv 1 1 0\nv 2 2.5e0 0\nv 0 2 0\nvn 0 0 1\nf 1//1 2 3 \\\n4 -1\nl 1 2\n",
          "solid t\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\n"
          "endloop\nendfacet\nendsolid t\n",
          std::string(80, 's') + '\1' + std::string(53, '\0'),
          R"({"scenes":[{"nodes":[0]}],"nodes":[{"children":[1]},{"mesh":0,"scale":[-1,1,1]}],
          "meshes":[{"primitives":[{"attributes":{"POSITION":0,"NORMAL":0},"mode":5}]}],
          "accessors":[{"bufferView":0,"componentType":5121,"count":4,"type":"VEC3"}],
          "bufferViews":[{"buffer":0,"byteLength":12}],
          "buffers":[{"uri":"data:;base64,AAAAAQAAAAEAAAAB"}]})"};
}

void fuzz(std::string_view input) {
  const bool is_gltf = input.starts_with('{') || input.starts_with('g');
  const auto read = is_gltf ? read_gltf : (input.starts_with('s') ? read_stl : read_obj);
  read(as_file(input));
}

}  // namespace periapse::fuzzing
