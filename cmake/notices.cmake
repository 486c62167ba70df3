# Our binaries hold other projects' code and a font, whose licences must travel with them. The texts
# are the build machine's own, from its Debian packages. Further arguments go to `install`.
function(periapse_install_notices folder)
  set(packages fonts-dejavu-core libagg-dev libasio-dev libb64-dev libbrotli1 libbullet-dev
      libcbor-dev libcli11-dev libdraco-dev libfast-float-dev libfmt-dev libfreetype-dev libhwy-dev
      libimgui-dev libpcre2-dev libpng-dev libprotozero-dev libstb-dev libtbb-dev libtinygltf-dev
      libtinyobjloader-dev libtomlplusplus-dev libutf8proc-dev libzstd-dev nlohmann-json3-dev
      rapidjson-dev)
  foreach(package IN LISTS packages)
    file(REAL_PATH /usr/share/doc/${package}/copyright notice)
    install(FILES ${notice} DESTINATION ${folder} RENAME ${package}.txt OPTIONAL ${ARGN})
  endforeach()
  # Those texts cite this one without holding it.
  install(FILES /usr/share/common-licenses/Apache-2.0 DESTINATION ${folder} OPTIONAL ${ARGN})
endfunction()
