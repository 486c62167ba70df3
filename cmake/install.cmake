# What `cmake --install` and CPack lay down. Every path in it is relative, so the tree can be moved.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# `requires` is for pkg-config.
function(periapse_install_library target description requires)
  set_target_properties(${target} PROPERTIES INSTALL_RPATH $ORIGIN)
  install(TARGETS ${target} EXPORT PeriapseTargets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  get_target_property(name ${target} OUTPUT_NAME)
  file(RELATIVE_PATH headers ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(cmake/library.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

periapse_install_library(periapse_shared "${PROJECT_DESCRIPTION}" "")
install(DIRECTORY include/periapse TYPE INCLUDE PATTERN charts.hpp EXCLUDE)
if(PERIAPSE_CHARTS)
  periapse_install_library(periapse_charts_shared "Maps, plots and reports as SVG or PNG"
                           "periapse = ${PROJECT_VERSION}")
  install(FILES include/periapse/charts.hpp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/periapse)
endif()
if(PERIAPSE_CLI)
  # Only the command uses its library, so that stays off the loader's path.
  install(TARGETS periapse_command LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/periapse)
  file(RELATIVE_PATH libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  set_target_properties(periapse_cli PROPERTIES INSTALL_RPATH $ORIGIN/${libraries}/periapse)
endif()
foreach(program periapse_cli periapse-viewer)
  if(TARGET ${program})
    install(TARGETS ${program})
  endif()
endforeach()
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/periapse RENAME copyright)
periapse_install_notices(${CMAKE_INSTALL_DATAROOTDIR}/doc/periapse/third-party)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Periapse)
write_basic_package_version_file(PeriapseConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(EXPORT PeriapseTargets NAMESPACE Periapse:: DESTINATION ${package_folder})
install(FILES cmake/PeriapseConfig.cmake ${PROJECT_BINARY_DIR}/PeriapseConfigVersion.cmake
        DESTINATION ${package_folder})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The Periapse contributors")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
      "Its programs, and its libraries for C and C++ with their headers.")
  set(CPACK_DEBIAN_PACKAGE_SECTION science)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # dpkg-shlibdeps cannot see what is opened at run time.
  if(TARGET periapse-viewer)
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libegl1, libgl1")
  endif()
  include(CPack)
endif()
