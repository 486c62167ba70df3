find_package(Threads REQUIRED)

file(GLOB launcher CONFIGURE_DEPENDS launcher/*.py)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/launcher_files.cpp)
add_custom_command(OUTPUT ${embedded}
  COMMAND ${CMAKE_COMMAND} -DLAUNCHER=${CMAKE_CURRENT_SOURCE_DIR}/launcher -DOUTPUT=${embedded}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_launcher.cmake
  DEPENDS ${launcher} embed_launcher.cmake)

# The table is hundreds of small functions, whose time is spent in the engine and in the client.
file(GLOB services CONFIGURE_DEPENDS services/*.cpp)
add_library(periapse_krpc_services OBJECT ${services})
periapse_configure(periapse_krpc_services)
periapse_mark_cold(periapse_krpc_services -Og)
target_include_directories(periapse_krpc_services PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(periapse_krpc_services PUBLIC periapse Library::fmt)

file(GLOB sources CONFIGURE_DEPENDS *.cpp autopilot/*.cpp game/*.cpp wire/*.cpp)
add_library(periapse_krpc STATIC ${sources} ${embedded})
periapse_configure(periapse_krpc)
target_include_directories(periapse_krpc PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_link_libraries(periapse_krpc PUBLIC periapse PRIVATE periapse_krpc_services periapse_platform
                      Threads::Threads)
periapse_link_libraries(periapse_krpc PRIVATE asio protozero)
target_compile_definitions(periapse_krpc INTERFACE PERIAPSE_SERVER)
