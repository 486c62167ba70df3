# What Windows asks of a program or a DLL. On other systems these functions do nothing.

# The DLL exports the functions that `header` marks with `macro`, and nothing else. The list is
# OUTPUT_NAME.def in the build's folder.
function(periapse_export_from_dll target header macro)
  if(NOT WIN32)
    return()
  endif()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
  file(READ ${header} text)
  string(REGEX MATCHALL "\n${macro} [^(]+" functions "${text}")
  list(TRANSFORM functions REPLACE ".*[ *\n]" "  ")
  list(JOIN functions "\n" functions)
  get_target_property(name ${target} OUTPUT_NAME)
  set(exports ${PROJECT_BINARY_DIR}/${name}.def)
  file(CONFIGURE OUTPUT ${exports} CONTENT "LIBRARY ${name}.dll\nEXPORTS\n${functions}\n")
  target_sources(${target} PRIVATE ${exports})
  set_target_properties(${target} PROPERTIES PREFIX "")
endfunction()

# Gives a program its manifest, and its threads the 8 MB of stack that they have on Linux.
function(periapse_configure_program target)
  if(MSVC)
    target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/ports/windows/program.manifest)
    target_link_options(${target} PRIVATE /STACK:8388608)
  elseif(WIN32)
    target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/ports/windows/program.rc)
    target_link_options(${target} PRIVATE LINKER:--stack,8388608)
  endif()
endfunction()

if(WIN32)
  enable_language(RC)
endif()
