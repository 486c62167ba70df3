# Our binaries hold other projects' code and fonts, whose licences must travel with them. The texts
# are Debian's: of the source packages that were compiled, or else of the build machine's own packages.
# Call this once every library has been required. Further arguments go to `install`.
function(periapse_install_notices folder)
  get_property(compiled GLOBAL PROPERTY periapse_source_libraries)
  foreach(name IN LISTS compiled)
    install(FILES ${PERIAPSE_SOURCES}/${name}/debian/copyright DESTINATION ${folder} RENAME ${name}.txt ${ARGN})
  endforeach()

  set(packages fonts-dejavu-core fonts-roboto-unhinted)
  if(EMSCRIPTEN)
    foreach(runtime LICENSE system/lib/libc/musl/COPYRIGHT system/lib/libcxx/LICENSE.TXT)
      string(MAKE_C_IDENTIFIER emscripten-${runtime} name)
      install(FILES ${EMSCRIPTEN_ROOT_PATH}/${runtime} DESTINATION ${folder} RENAME ${name}.txt ${ARGN})
    endforeach()
  elseif(MINGW)
    list(APPEND packages gcc-mingw-w64-base mingw-w64-common)
  else()
    list(APPEND packages libagg-dev libasio-dev libb64-dev libbrotli1 libbullet-dev libcbor-dev
         libcli11-dev libdraco-dev libfast-float-dev libfmt-dev libfreetype-dev libhwy-dev libimgui-dev
         libpcre2-dev libpng-dev libprotozero-dev libstb-dev libtbb-dev libtinygltf-dev
         libtinyobjloader-dev libtomlplusplus-dev libutf8proc-dev libzstd-dev nlohmann-json3-dev
         rapidjson-dev)
  endif()
  foreach(package IN LISTS packages)
    file(REAL_PATH /usr/share/doc/${package}/copyright notice)
    install(FILES ${notice} DESTINATION ${folder} RENAME ${package}.txt OPTIONAL ${ARGN})
  endforeach()
  # Those texts cite this one without holding it.
  install(FILES /usr/share/common-licenses/Apache-2.0 DESTINATION ${folder} OPTIONAL ${ARGN})
endfunction()
