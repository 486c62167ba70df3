# An archive, so that the library holds none of what only programs may do, such as catching signals.
periapse_module(platform ARCHIVE LIBRARIES ${CMAKE_DL_LIBS})
periapse_module(core USES platform
                LIBRARIES FastFloat::fast_float fmt::fmt hwy::hwy TBB::tbb PkgConfig::Utf8proc)
periapse_module(orbit USES core)
periapse_module(celestial USES orbit)
periapse_module(rails USES celestial)
periapse_module(planning USES rails)
periapse_module(lines USES orbit)
periapse_module(geometry USES core)
periapse_module(schema USES core LIBRARIES PkgConfig::Cbor)
# Draco is static because its decoder is a fifth of it. It holds other versions of tinygltf and stb,
# so it must follow both wherever they are linked.
set_property(TARGET PkgConfig::Stb APPEND PROPERTY INTERFACE_LINK_LIBRARIES draco::draco_static)
set_property(TARGET TinyGLTF::TinyGLTF APPEND PROPERTY INTERFACE_LINK_LIBRARIES PkgConfig::Stb)
periapse_module(io USES core
  LIBRARIES tomlplusplus::tomlplusplus RapidJSON::headers nlohmann_json::nlohmann_json
            tinyobjloader::tinyobjloader TinyGLTF::TinyGLTF PkgConfig::Stb draco::draco_static)
periapse_module(modules USES geometry schema io)
periapse_module(vessel USES modules)
periapse_module(aero USES vessel)
periapse_module(thermal USES aero)
periapse_module(resources USES vessel)
periapse_module(flight USES thermal resources celestial LIBRARIES PkgConfig::Bullet)
periapse_module(encounter USES flight)
periapse_module(world USES rails encounter)
periapse_module(pilot USES world planning)
periapse_module(ksp USES world LIBRARIES PkgConfig::Pcre2)
periapse_module(session USES pilot)
periapse_module(records USES session ksp LIBRARIES PkgConfig::Zstd ZLIB::ZLIB)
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
set_source_files_properties(${embedded} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)

get_directory_property(modules periapse_modules)
add_library(periapse STATIC)
target_compile_features(periapse PUBLIC cxx_std_20)
target_include_directories(periapse PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(periapse PRIVATE ${modules})
periapse_publish(periapse AS periapse)
target_link_libraries(periapse_shared PRIVATE ${modules})

# For the charts, tests and benchmarks, which may look inside.
add_library(periapse_internals INTERFACE)
target_include_directories(periapse_internals INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(periapse_internals INTERFACE periapse fmt::fmt hwy::hwy)
target_compile_definitions(periapse_internals INTERFACE
  $<TARGET_PROPERTY:periapse_core,INTERFACE_COMPILE_DEFINITIONS>)
