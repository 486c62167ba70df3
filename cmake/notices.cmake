# Our binaries hold other projects' code and fonts, whose licences must travel with them. The texts
# are Debian's: of the source packages that were compiled, or else of the build machine's own packages.
# Call these once every library has been required.

# Sets `notice_names` and `notice_files`, which run side by side.
function(periapse_list_notices)
  set(names "")
  set(files "")
  get_property(compiled GLOBAL PROPERTY periapse_source_libraries)
  foreach(name IN LISTS compiled)
    list(APPEND names ${name})
    list(APPEND files ${PERIAPSE_SOURCES}/${name}/debian/copyright)
  endforeach()

  set(packages fonts-dejavu-core fonts-roboto-unhinted)
  if(EMSCRIPTEN)
    foreach(runtime LICENSE system/lib/libc/musl/COPYRIGHT system/lib/libcxx/LICENSE.TXT)
      string(MAKE_C_IDENTIFIER emscripten-${runtime} name)
      list(APPEND names ${name})
      list(APPEND files ${EMSCRIPTEN_ROOT_PATH}/${runtime})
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
    if(EXISTS ${notice})
      list(APPEND names ${package})
      list(APPEND files ${notice})
    endif()
  endforeach()
  # Those texts cite this one without holding it.
  if(EXISTS /usr/share/common-licenses/Apache-2.0)
    list(APPEND names Apache-2.0)
    list(APPEND files /usr/share/common-licenses/Apache-2.0)
  endif()
  set(notice_names ${names} PARENT_SCOPE)
  set(notice_files ${files} PARENT_SCOPE)
endfunction()

# One file for each. Further arguments go to `install`.
function(periapse_install_notices folder)
  periapse_list_notices()
  foreach(name file IN ZIP_LISTS notice_names notice_files)
    install(FILES ${file} DESTINATION ${folder} RENAME ${name}.txt ${ARGN})
  endforeach()
endfunction()

# Our own licence and all of them, in one file.
function(periapse_write_notices output)
  periapse_list_notices()
  file(COPY_FILE ${PROJECT_SOURCE_DIR}/LICENSE ${output})
  foreach(name file IN ZIP_LISTS notice_names notice_files)
    file(READ ${file} text)
    file(APPEND ${output} "\n\n======== ${name} ========\n\n${text}")
  endforeach()
endfunction()
