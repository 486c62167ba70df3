# Other projects' libraries. Each is a target Library::NAME, which is either the one installed on
# this system or is compiled from source with our own flags.
set(PERIAPSE_SOURCES "$ENV{PERIAPSE_SOURCES}" CACHE PATH
    "A folder that ports/fetch_sources.sh has filled. The libraries in it are compiled from there")

include(${CMAKE_CURRENT_LIST_DIR}/installed_libraries.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/source_libraries.cmake)

# Makes Library::NAME for each name, unless it has been made.
function(periapse_require)
  foreach(name IN LISTS ARGN)
    if(TARGET Library::${name})
      continue()
    endif()
    set(source ${PERIAPSE_SOURCES}/${name})
    set(generated ${PROJECT_BINARY_DIR}/libraries/${name})
    if(PERIAPSE_SOURCES AND EXISTS ${source})
      cmake_language(CALL periapse_build_${name})
      set_property(GLOBAL APPEND PROPERTY periapse_source_libraries ${name})
    elseif(name STREQUAL bullet AND NOT PERIAPSE_IS_X86)
      message(FATAL_ERROR "On this processor an installed Bullet fuses multiplies and adds, and flights "
        "would differ from those on other machines. Run `ports/fetch_sources.sh FOLDER bullet`, and set "
        "PERIAPSE_SOURCES to that folder.")
    else()
      periapse_find(${periapse_installed_${name}})
    endif()
  endforeach()
endfunction()

# Makes Library::${name} stand for these targets or files.
function(periapse_provide)
  add_library(Library::${name} INTERFACE IMPORTED GLOBAL)
  target_link_libraries(Library::${name} INTERFACE ${ARGN})
endfunction()
