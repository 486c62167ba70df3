# An archive, so that the library holds none of what only programs may do, such as catching signals.
periapse_module(platform ARCHIVE)
target_link_libraries(periapse_platform PUBLIC ${CMAKE_DL_LIBS} $<$<PLATFORM_ID:Windows>:winmm>)
periapse_module(core USES platform LIBRARIES fast_float fmt highway utf8proc)
# A page may have threads only if its host sends special headers.
if(EMSCRIPTEN)
  target_compile_definitions(periapse_core PRIVATE PERIAPSE_NO_THREADS)
else()
  periapse_link_libraries(periapse_core PUBLIC tbb)
endif()
periapse_module(orbit USES core)
periapse_module(celestial USES orbit)
periapse_module(rails USES celestial)
periapse_module(planning USES rails)
periapse_module(lines USES orbit)
periapse_module(geometry USES core)
periapse_module(schema USES core LIBRARIES cbor)
periapse_module(io USES core LIBRARIES toml rapidjson json tinyobjloader tinygltf stb draco)
periapse_module(modules USES geometry schema io)
periapse_module(vessel USES modules)
periapse_module(aero USES vessel)
periapse_module(thermal USES aero)
periapse_module(resources USES vessel)
periapse_module(flight USES thermal resources celestial LIBRARIES bullet)
periapse_module(encounter USES flight)
periapse_module(world USES rails encounter)
periapse_module(pilot USES world planning)
periapse_module(ksp USES world LIBRARIES pcre2)
periapse_module(session USES pilot)
periapse_module(records USES session ksp LIBRARIES zstd zlib)
periapse_module(scenario USES records)
periapse_module(c USES scenario lines)
target_compile_definitions(periapse_c PRIVATE PERIAPSE_VERSION="${PROJECT_VERSION}")

# Highway includes each of these again for every instruction set.
set_source_files_properties(aero/force_kernel.cpp celestial/ground/noise_kernel.cpp
                            flight/pack.cpp orbit/conic_batch.cpp
                            rails/arc_bounds.cpp rails/sieve_kernel.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# It names each kind's specialisation, which must not then follow it in one unit.
set_source_files_properties(modules/registry.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Our lanes need a width that is known when compiling, and gain nothing from the in-between sets.
target_compile_definitions(periapse_core PUBLIC
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_AVX3_DL|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")

file(GLOB data CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/*/*.toml)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/embedded_files.cpp)
add_custom_command(OUTPUT ${embedded}
  COMMAND ${CMAKE_COMMAND} -DDATA=${PROJECT_SOURCE_DIR}/data -DOUTPUT=${embedded}
          -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  DEPENDS ${data} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
target_sources(periapse_io PRIVATE ${embedded})
periapse_source_flags(${embedded} -Wno-overlength-strings)

get_directory_property(modules periapse_modules)
add_library(periapse STATIC)
target_compile_features(periapse PUBLIC cxx_std_20)
target_include_directories(periapse PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(periapse PRIVATE ${modules})
periapse_publish(periapse AS periapse)
if(PERIAPSE_CAN_SHARE)
  target_link_libraries(periapse_shared PRIVATE ${modules})
  periapse_export_from_dll(periapse_shared ${PROJECT_SOURCE_DIR}/include/periapse/periapse.h PERIAPSE_API)
endif()

# For the charts, tests and benchmarks, which may look inside.
add_library(periapse_internals INTERFACE)
target_include_directories(periapse_internals INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(periapse_internals INTERFACE periapse Library::fmt Library::highway)
target_compile_definitions(periapse_internals INTERFACE
  $<TARGET_PROPERTY:periapse_core,INTERFACE_COMPILE_DEFINITIONS>)
