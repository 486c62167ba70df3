find_package(Protobuf REQUIRED)
find_package(Threads REQUIRED)
find_path(ASIO_INCLUDE_DIR asio.hpp REQUIRED)

set(schema ${CMAKE_CURRENT_BINARY_DIR}/krpc.pb)
add_custom_command(OUTPUT ${schema}.cc ${schema}.h
  COMMAND protobuf::protoc --proto_path=${CMAKE_CURRENT_SOURCE_DIR}/wire
          --cpp_out=${CMAKE_CURRENT_BINARY_DIR} krpc.proto
  DEPENDS wire/krpc.proto)
add_custom_target(periapse_krpc_schema DEPENDS ${schema}.h)
set_source_files_properties(${schema}.cc PROPERTIES COMPILE_OPTIONS -w)

file(GLOB launcher CONFIGURE_DEPENDS launcher/*.py)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/launcher_files.cpp)
add_custom_command(OUTPUT ${embedded}
  COMMAND ${CMAKE_COMMAND} -DLAUNCHER=${CMAKE_CURRENT_SOURCE_DIR}/launcher -DOUTPUT=${embedded}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_launcher.cmake
  DEPENDS ${launcher} embed_launcher.cmake)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(periapse_krpc STATIC ${sources} ${schema}.cc ${embedded})
add_dependencies(periapse_krpc periapse_krpc_schema)
periapse_configure(periapse_krpc)
target_include_directories(periapse_krpc PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/..
                           PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(periapse_krpc SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR} ${ASIO_INCLUDE_DIR})
target_link_libraries(periapse_krpc PUBLIC periapse
                      PRIVATE fmt::fmt protobuf::libprotobuf-lite Threads::Threads)
target_compile_definitions(periapse_krpc INTERFACE PERIAPSE_SERVER)
# The table is hundreds of small functions, whose time is spent in the engine and in the client.
file(GLOB services services/*.cpp)
set_source_files_properties(${services} PROPERTIES COMPILE_OPTIONS -Og)
