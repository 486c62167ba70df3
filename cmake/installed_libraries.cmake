# How each library is found on this system. `name` is that of the library being sought.

function(periapse_find_package package)
  find_package(${package} REQUIRED GLOBAL)
  periapse_provide(${ARGN})
endfunction()

function(periapse_find_module module)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(periapse_${name} REQUIRED IMPORTED_TARGET GLOBAL ${module})
  periapse_provide(PkgConfig::periapse_${name} ${ARGN})
endfunction()

# For a package whose own CMake files are missing or give no target.
function(periapse_find_files header)
  find_path(${name}_INCLUDE_DIR ${header} REQUIRED)
  if(ARGN)
    find_library(${name}_LIBRARY ${ARGN} REQUIRED)
  endif()
  periapse_provide(${${name}_LIBRARY})
  target_include_directories(Library::${name} INTERFACE ${${name}_INCLUDE_DIR})
endfunction()

# For each library, one of those three functions and its arguments.
set(periapse_installed_agg module libagg)
set(periapse_installed_asio files asio.hpp)
set(periapse_installed_b64 files b64/cencode.h b64)
# find_package(Bullet) would pick the single-precision libraries.
set(periapse_installed_bullet module bullet-float64)
set(periapse_installed_cbor module libcbor)
set(periapse_installed_cli11 package CLI11 CLI11::CLI11)
# Draco is static because its decoder is a fifth of it. It holds other versions of tinygltf and stb,
# so it must follow both wherever they are linked.
set(periapse_installed_draco package draco draco::draco_static)
set(periapse_installed_stb module stb Library::draco)
set(periapse_installed_tinygltf package TinyGLTF TinyGLTF::TinyGLTF Library::stb)
set(periapse_installed_fast_float package FastFloat FastFloat::fast_float)
set(periapse_installed_fmt package fmt fmt::fmt)
set(periapse_installed_freetype module freetype2)
set(periapse_installed_glfw package glfw3 glfw)
set(periapse_installed_gtest package GTest GTest::gmock GTest::gtest_main)
set(periapse_installed_highway package hwy hwy::hwy)
set(periapse_installed_imgui module imgui)
set(periapse_installed_json package nlohmann_json nlohmann_json::nlohmann_json)
set(periapse_installed_opengl module epoxy)
set(periapse_installed_pcre2 module libpcre2-8)
set(periapse_installed_png module libpng)
set(periapse_installed_protozero files protozero/pbf_message.hpp)
set(periapse_installed_rapidjson files rapidjson/writer.h)
set(periapse_installed_tbb package TBB TBB::tbb)
set(periapse_installed_tinyobjloader package tinyobjloader tinyobjloader::tinyobjloader)
set(periapse_installed_toml package tomlplusplus tomlplusplus::tomlplusplus)
set(periapse_installed_utf8proc module libutf8proc)
set(periapse_installed_zlib package ZLIB ZLIB::ZLIB)
set(periapse_installed_zstd module libzstd)

function(periapse_find how)
  cmake_language(CALL periapse_find_${how} ${ARGN})
endfunction()
