# All that the build knows of compilers and linkers.

if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  set(PERIAPSE_IS_X86 ON)
endif()

# A fused multiply-add rounds differently, and would make results depend on the processor.
if(MSVC)
  set(PERIAPSE_EXACT_FLAGS /fp:precise /utf-8 $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
  set(PERIAPSE_OWN_FLAGS /bigobj /permissive- /W3)
else()
  set(PERIAPSE_EXACT_FLAGS -ffp-contract=off -fno-math-errno)
  set(PERIAPSE_OWN_FLAGS -Wall -Wextra -Wpedantic -Wshadow -Wconversion)
endif()
if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
  list(PREPEND PERIAPSE_OWN_FLAGS -fno-semantic-interposition)
endif()
# From -O2, Emscripten optimises again after linking, and conda-forge's Binaryen is too old for that.
if(EMSCRIPTEN)
  add_link_options(-O1 -Wno-version-check)
endif()

# Sets `variable` to these of GCC's and Clang's flags, or to none for another compiler.
function(periapse_gnu_flags variable)
  if(MSVC)
    set(ARGN "")
  endif()
  set(${variable} ${ARGN} PARENT_SCOPE)
endfunction()

# Compiles one source with these of GCC's and Clang's flags, and so outside its folder's unit.
function(periapse_source_flags source)
  periapse_gnu_flags(flags ${ARGN})
  set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS "${flags}")
endfunction()

# Options that only the linkers of Linux and its kin know.
function(periapse_elf_link_options target)
  if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
    list(TRANSFORM ARGN PREPEND LINKER:)
    target_link_options(${target} PRIVATE ${ARGN})
  endif()
endfunction()
