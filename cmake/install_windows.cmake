# What `cmake --install` and CPack lay down on Windows: one folder, with the programs at its top.
# Windows' compilers do not share a C++ ABI, so the library is the C API alone.
install(TARGETS periapse_shared RUNTIME DESTINATION .)
install(FILES include/periapse/periapse.h DESTINATION include/periapse)
install(FILES ${PROJECT_BINARY_DIR}/periapse.def DESTINATION lib)
if(MSVC)
  install(FILES $<TARGET_LINKER_FILE:periapse_shared> DESTINATION lib)
else()
  # LLVM writes an import library in Microsoft's own format, which mingw's linker reads too.
  find_program(PERIAPSE_DLLTOOL llvm-dlltool REQUIRED)
  execute_process(COMMAND ${PERIAPSE_DLLTOOL} -m i386:x86-64 -d periapse.def -l periapse.lib
                  WORKING_DIRECTORY ${PROJECT_BINARY_DIR} COMMAND_ERROR_IS_FATAL ANY)
  install(FILES ${PROJECT_BINARY_DIR}/periapse.lib DESTINATION lib)
endif()
foreach(target periapse_cli periapse_command periapse-viewer)
  if(TARGET ${target})
    install(TARGETS ${target} RUNTIME DESTINATION .)
  endif()
endforeach()
install(FILES ports/windows/README.txt DESTINATION .)
install(FILES LICENSE DESTINATION . RENAME LICENSE.txt)
periapse_install_notices(third-party)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR ZIP)
  set(CPACK_PACKAGE_FILE_NAME periapse-${PROJECT_VERSION}-windows-x64)
  set(CPACK_STRIP_FILES ON)
  include(CPack)
endif()
