# Parsing headers takes far longer than our own code does, so the sources of a folder compile as one
# unit, and share their file-local names. A source with options of its own compiles alone.
function(periapse_group_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${PERIAPSE_UNITY} UNITY_BUILD_MODE GROUP
    UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
  # GCC takes a source that a unit includes for a header, and warns of its file-local types.
  target_compile_options(${target} PRIVATE $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    get_source_file_property(is_generated ${source} GENERATED)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    if(group AND NOT is_generated)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()

# Settings for all of our own code.
function(periapse_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  # Only the namespace blocks of include/periapse/ are marked for export.
  set_target_properties(${target} PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  target_compile_options(${target} PRIVATE ${PERIAPSE_EXACT_FLAGS} ${PERIAPSE_OWN_FLAGS}
    $<$<BOOL:${PERIAPSE_WERROR}>:${CMAKE_CXX_COMPILE_OPTIONS_WARNING_AS_ERROR}>)
  periapse_group_by_folder(${target})
endfunction()

set(PERIAPSE_COLD_FLAGS "" CACHE STRING "Further flags for code in which little time is spent")

# For code whose time is spent in the libraries that it calls, and so is better compiled quickly.
function(periapse_mark_cold target level)
  periapse_gnu_flags(level ${level})
  target_compile_options(${target} PRIVATE ${level} ${PERIAPSE_COLD_FLAGS})
endfunction()

# periapse_link_libraries(TARGET SCOPE NAME...): links Library::NAME.
function(periapse_link_libraries target scope)
  periapse_require(${ARGN})
  list(TRANSFORM ARGN PREPEND Library::)
  target_link_libraries(${target} ${scope} ${ARGN})
endfunction()

# Gives the target `periapse::${name}()`, which returns the file's bytes.
function(periapse_embed_file target name file)
  set(script ${PROJECT_SOURCE_DIR}/cmake/embed_bytes.cmake)
  add_custom_command(OUTPUT ${name}.cpp DEPENDS ${file} ${script}
    COMMAND ${CMAKE_COMMAND} -DINPUT=${file} -DNAME=${name} -DOUTPUT=${name}.cpp -P ${script})
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
endfunction()

# One folder of src/. It can include only its own headers and those of what it USES, because each
# module's include path holds nothing but a link to its own folder. From an ARCHIVE, the linker takes
# only the files that are called.
function(periapse_module name)
  cmake_parse_arguments(PARSE_ARGV 1 module ARCHIVE "" "USES;LIBRARIES")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${name}/*.cpp)
  set(view ${PROJECT_BINARY_DIR}/modules/${name})
  file(MAKE_DIRECTORY ${view})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/src/${name} ${view}/${name} SYMBOLIC RESULT failure)
  # Windows lets few users make links, and there the layers go unchecked.
  if(failure)
    set(view ${PROJECT_SOURCE_DIR}/src)
  endif()
  list(TRANSFORM module_USES PREPEND periapse_)
  # A folder named for a system holds the files for that system alone.
  if(WIN32)
    list(FILTER sources EXCLUDE REGEX "/posix/[^/]+$")
  else()
    list(FILTER sources EXCLUDE REGEX "/windows/[^/]+$")
  endif()

  if(module_ARCHIVE)
    add_library(periapse_${name} STATIC ${sources})
    set_source_files_properties(${sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  else()
    add_library(periapse_${name} OBJECT ${sources})
  endif()
  periapse_configure(periapse_${name})
  target_include_directories(periapse_${name} PUBLIC ${view} ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(periapse_${name} PUBLIC ${module_USES})
  periapse_link_libraries(periapse_${name} PUBLIC ${module_LIBRARIES})
  set_property(DIRECTORY APPEND PROPERTY periapse_modules periapse_${name})
endfunction()

# Gives a static library a shared twin, ${library}_shared, which is what gets installed; link the
# same objects into it. Periapse::${AS} is the twin if BUILD_SHARED_LIBS is set. WebAssembly has none,
# and on Windows only the C API is in a DLL.
function(periapse_publish library)
  cmake_parse_arguments(PARSE_ARGV 1 published "" AS "")
  if(NOT PERIAPSE_CAN_SHARE OR (WIN32 AND NOT library STREQUAL periapse))
    add_library(Periapse::${published_AS} ALIAS ${library})
    return()
  endif()
  set(shared ${library}_shared)
  set(exports ${PROJECT_SOURCE_DIR}/cmake/exports.map)
  string(REPLACE _ - file ${library})
  add_library(${shared} SHARED)
  set_target_properties(${shared} PROPERTIES OUTPUT_NAME ${file} EXPORT_NAME ${published_AS}
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
    EXCLUDE_FROM_ALL $<NOT:$<BOOL:${PERIAPSE_INSTALL}>> LINK_DEPENDS ${exports})
  target_compile_features(${shared} PUBLIC cxx_std_20)
  target_include_directories(${shared} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  periapse_elf_link_options(${shared} --version-script=${exports} --exclude-libs=ALL --as-needed
    --no-undefined)
  if(BUILD_SHARED_LIBS AND NOT WIN32)
    add_library(Periapse::${published_AS} ALIAS ${shared})
  else()
    add_library(Periapse::${published_AS} ALIAS ${library})
  endif()
endfunction()
