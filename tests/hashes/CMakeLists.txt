foreach(program hashes relay)
  add_executable(periapse-${program} ${program}.cpp)
  periapse_configure(periapse-${program})
  periapse_configure_program(periapse-${program})
  target_link_libraries(periapse-${program} PRIVATE periapse periapse_platform Library::fmt)
  if(EMSCRIPTEN)
    # As modules, which a test's page gives their files and arguments.
    target_link_options(periapse-${program} PRIVATE -sEXPORT_ES6 -sENVIRONMENT=web -sINVOKE_RUN=0
      -sEXPORTED_RUNTIME_METHODS=FS,callMain -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB)
  endif()
endforeach()

if(NOT EMSCRIPTEN)
  add_test(NAME hashes COMMAND periapse-hashes ${CMAKE_CURRENT_SOURCE_DIR})
endif()
