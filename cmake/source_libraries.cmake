# How each library is compiled from the folder `source`, with the folder `generated` for the files
# that it lacks. Each is static, and holds only the parts that we call. Their own CMake files would
# take minutes to probe a cross compiler, and some would set floating-point flags of their own.

# A library whose files are the SOURCES patterns, less those that match EXCEPT. With none, it is only
# headers. INCLUDE, DEFINE and USES reach its users too. Relative paths start from `source`.
function(periapse_compile)
  cmake_parse_arguments(PARSE_ARGV 0 its UNITY EXCEPT "SOURCES;GENERATED;INCLUDE;DEFINE;OWN_DEFINE;USES")
  list(TRANSFORM its_INCLUDE PREPEND ${source}/)
  set(target library_${name})
  if(its_SOURCES OR its_GENERATED)
    list(TRANSFORM its_SOURCES PREPEND ${source}/)
    file(GLOB files ${its_SOURCES})
    if(its_EXCEPT)
      list(FILTER files EXCLUDE REGEX "(${its_EXCEPT})[^/]*$")
    endif()
    add_library(${target} STATIC EXCLUDE_FROM_ALL ${files} ${its_GENERATED})
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${its_UNITY} UNITY_BUILD_BATCH_SIZE 0
      C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden CXX_STANDARD 17 CXX_EXTENSIONS ON)
    target_compile_definitions(${target} PRIVATE ${its_OWN_DEFINE})
    target_compile_options(${target} PRIVATE ${PERIAPSE_EXACT_FLAGS} -w)
    set(scope PUBLIC)
  else()
    add_library(${target} INTERFACE)
    set(scope INTERFACE)
  endif()
  file(MAKE_DIRECTORY ${generated})
  target_include_directories(${target} SYSTEM ${scope} ${its_INCLUDE} ${generated})
  target_compile_definitions(${target} ${scope} ${its_DEFINE})
  target_link_libraries(${target} ${scope} ${its_USES})
  add_library(Library::${name} ALIAS ${target})
endfunction()

function(periapse_generate file content)
  file(CONFIGURE OUTPUT ${generated}/${file} CONTENT "${content}")
endfunction()

# The engine's

function(periapse_build_bullet)
  set(collision src/BulletCollision)
  periapse_compile(UNITY INCLUDE src DEFINE BT_USE_DOUBLE_PRECISION SOURCES
    src/LinearMath/btAlignedAllocator.cpp src/LinearMath/btQuickprof.cpp src/LinearMath/btThreads.cpp
    src/LinearMath/btVector3.cpp ${collision}/CollisionDispatch/btCollisionObject.cpp
    ${collision}/CollisionShapes/btCollisionShape.cpp ${collision}/CollisionShapes/btConvexShape.cpp
    ${collision}/CollisionShapes/btConvexInternalShape.cpp ${collision}/CollisionShapes/btSphereShape.cpp
    ${collision}/NarrowPhaseCollision/btGjkEpa2.cpp ${collision}/NarrowPhaseCollision/btPersistentManifold.cpp
    src/BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.cpp
    src/BulletDynamics/ConstraintSolver/btTypedConstraint.cpp src/BulletDynamics/Dynamics/btRigidBody.cpp)
endfunction()

function(periapse_build_cbor)
  set(CBOR_VERSION_MAJOR 0)
  set(CBOR_VERSION_MINOR 10)
  set(CBOR_VERSION_PATCH 2)
  set(CBOR_BUFFER_GROWTH 2)
  set(CBOR_MAX_STACK_SIZE 2048)
  configure_file(${source}/src/cbor/configuration.h.in ${generated}/cbor/configuration.h)
  periapse_generate(cbor/cbor_export.h "#define CBOR_EXPORT\n")
  periapse_compile(INCLUDE src SOURCES src/*.c src/cbor/*.c src/cbor/internal/*.c)
endfunction()

function(periapse_build_draco)
  set(features MESH_COMPRESSION NORMAL_ENCODING STANDARD_EDGEBREAKER PREDICTIVE_EDGEBREAKER
      BACKWARDS_COMPATIBILITY)
  list(TRANSFORM features REPLACE ".+" "#define DRACO_\\0_SUPPORTED\n")
  string(JOIN "" features ${features})
  periapse_generate(draco/draco_features.h "${features}")
  set(folders attributes compression compression/attributes compression/bit_coders compression/entropy
      compression/mesh compression/point_cloud core mesh metadata point_cloud)
  list(TRANSFORM folders REPLACE ".+" "src/draco/\\0/*.cc")
  periapse_compile(UNITY INCLUDE src SOURCES ${folders}
    EXCEPT "test|encode|encoding|kd_tree|builder|cleanup|stripifier|equivalent|cycle_timer|shannon")
endfunction()

function(periapse_build_fast_float)
  periapse_compile(INCLUDE include)
endfunction()

function(periapse_build_fmt)
  periapse_compile(INCLUDE include SOURCES src/format.cc)
endfunction()

function(periapse_build_highway)
  # Only x86 has wider lanes to choose from when it runs.
  if(NOT PERIAPSE_IS_X86)
    set(one_target HWY_COMPILE_ONLY_STATIC)
  endif()
  periapse_compile(UNITY INCLUDE . DEFINE HWY_STATIC_DEFINE ${one_target}
    SOURCES hwy/abort.cc hwy/aligned_allocator.cc hwy/per_target.cc hwy/targets.cc)
endfunction()

function(periapse_build_json)
  periapse_compile(INCLUDE include)
endfunction()

function(periapse_build_pcre2)
  configure_file(${source}/src/config.h.generic ${generated}/own/config.h COPYONLY)
  configure_file(${source}/src/pcre2.h.generic ${generated}/pcre2.h COPYONLY)
  configure_file(${source}/src/pcre2_chartables.c.dist ${generated}/tables.c COPYONLY)
  periapse_compile(SOURCES src/pcre2_*.c GENERATED ${generated}/tables.c DEFINE PCRE2_STATIC
    EXCEPT "test|dftables|fuzz|jit_m|printint|ucptables"
    OWN_DEFINE HAVE_CONFIG_H HAVE_MEMMOVE PCRE2_CODE_UNIT_WIDTH=8 SUPPORT_UNICODE)
  target_include_directories(library_pcre2 PRIVATE ${source}/src ${generated}/own)
endfunction()

function(periapse_build_rapidjson)
  periapse_compile(INCLUDE include)
endfunction()

function(periapse_build_stb)
  periapse_generate(stb.c "#include <stb_image.h>\n#include <stb_image_write.h>\n")
  periapse_compile(INCLUDE . GENERATED ${generated}/stb.c
    OWN_DEFINE STB_IMAGE_IMPLEMENTATION STB_IMAGE_WRITE_IMPLEMENTATION)
endfunction()

function(periapse_build_tbb)
  find_package(Threads REQUIRED GLOBAL)
  periapse_compile(INCLUDE include SOURCES src/tbb/*.cpp EXCEPT pipeline UNITY USES Threads::Threads
    DEFINE __TBB_NO_IMPLICIT_LINKAGE OWN_DEFINE __TBB_BUILD __TBB_DYNAMIC_LOAD_ENABLED=0
    __TBB_SOURCE_DIRECTLY_INCLUDED=1 __TBB_GNU_ASM_VERSION=2032)
  if(NOT MSVC)
    target_compile_options(library_tbb PRIVATE -fno-strict-overflow -fno-delete-null-pointer-checks
      $<$<CXX_COMPILER_ID:GNU>:-flifetime-dse=1> "$<$<BOOL:${PERIAPSE_IS_X86}>:-mrtm;-mwaitpkg>")
  endif()
  # This header would have every DLL of ours export TBB's functions.
  if(MINGW)
    target_compile_definitions(library_tbb PRIVATE __TBB_detail__export_H TBB_EXPORT=)
  endif()
endfunction()

function(periapse_build_tinygltf)
  periapse_require(json stb)
  periapse_compile(INCLUDE . SOURCES tiny_gltf.cpp USES Library::json Library::stb)
endfunction()

function(periapse_build_tinyobjloader)
  periapse_compile(INCLUDE . SOURCES tiny_obj_loader.cc)
endfunction()

function(periapse_build_toml)
  periapse_compile(INCLUDE include SOURCES src/toml.cpp DEFINE TOML_HEADER_ONLY=0)
endfunction()

function(periapse_build_utf8proc)
  periapse_compile(INCLUDE . SOURCES utf8proc.c DEFINE UTF8PROC_STATIC)
endfunction()

function(periapse_build_zlib)
  periapse_compile(INCLUDE . SOURCES *.c EXCEPT gz)
endfunction()

function(periapse_build_zstd)
  periapse_compile(INCLUDE lib SOURCES lib/common/*.c lib/compress/*.c lib/decompress/*.c
    OWN_DEFINE ZSTD_DISABLE_ASM ZSTD_TRACE=0)
endfunction()

# The charts'

function(periapse_build_agg)
  periapse_compile(INCLUDE include SOURCES src/agg_color_rgba.cpp src/agg_curves.cpp src/agg_vcgen_dash.cpp
    src/agg_vcgen_stroke.cpp)
endfunction()

function(periapse_build_b64)
  periapse_compile(INCLUDE include SOURCES src/*.c)
endfunction()

# It reads the outlines of TrueType and OpenType fonts.
function(periapse_build_freetype)
  periapse_require(zlib)
  periapse_generate(freetype_modules.h [[
FT_USE_MODULE(FT_Driver_ClassRec, tt_driver_class)
FT_USE_MODULE(FT_Driver_ClassRec, cff_driver_class)
FT_USE_MODULE(FT_Module_Class, psaux_module_class)
FT_USE_MODULE(FT_Module_Class, psnames_module_class)
FT_USE_MODULE(FT_Module_Class, sfnt_module_class)
]])
  periapse_compile(INCLUDE include OWN_DEFINE FT2_BUILD_LIBRARY "FT_CONFIG_MODULES_H=<freetype_modules.h>"
    FT_CONFIG_OPTION_SYSTEM_ZLIB USES Library::zlib SOURCES src/base/ftbase.c src/base/ftbitmap.c
    src/base/ftdebug.c src/base/ftinit.c src/base/ftmm.c src/base/ftsystem.c src/cff/cff.c
    src/gzip/ftgzip.c src/psaux/psaux.c src/psnames/psnames.c src/sfnt/sfnt.c src/truetype/truetype.c)
endfunction()

function(periapse_build_png)
  periapse_require(zlib)
  configure_file(${source}/scripts/pnglibconf.h.prebuilt ${generated}/pnglibconf.h COPYONLY)
  periapse_compile(INCLUDE . SOURCES png*.c EXCEPT test OWN_DEFINE PNG_ARM_NEON_OPT=0 USES Library::zlib)
endfunction()

# The programs'

function(periapse_build_asio)
  periapse_compile(INCLUDE include USES "$<$<PLATFORM_ID:Windows>:ws2_32;mswsock>")
endfunction()

function(periapse_build_cli11)
  periapse_compile(INCLUDE include)
endfunction()

function(periapse_build_protozero)
  periapse_compile(INCLUDE include)
endfunction()

function(periapse_build_gtest)
  periapse_compile(INCLUDE googletest googletest/include googlemock googlemock/include
    SOURCES googletest/src/gtest-all.cc googlemock/src/gmock-all.cc googletest/src/gtest_main.cc)
endfunction()

# The viewer's. A browser has its own GLFW and OpenGL, which Emscripten links to.

function(periapse_build_glfw)
  if(EMSCRIPTEN)
    periapse_compile(USES -sUSE_GLFW=3)
  elseif(WIN32)
    periapse_compile(INCLUDE include SOURCES src/*.c EXCEPT "cocoa|glx|linux|posix|wl_|x11|xkb"
      OWN_DEFINE _GLFW_WIN32 UNICODE USES gdi32)
  else()
    periapse_find(${periapse_installed_glfw})
  endif()
endfunction()

function(periapse_build_opengl)
  if(EMSCRIPTEN)
    periapse_compile(USES -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2)
  elseif(WIN32)
    periapse_build_epoxy()
  else()
    periapse_find(${periapse_installed_opengl})
  endif()
endfunction()

function(periapse_build_epoxy)
  find_program(PERIAPSE_HOST_PYTHON NAMES python3 python REQUIRED)
  periapse_generate(epoxy/config.h "#define ENABLE_EGL 0\n#define ENABLE_GLX 0\n#define ENABLE_X11 0\n")
  if(NOT EXISTS ${generated}/epoxy/wgl_generated_dispatch.c)
    execute_process(COMMAND ${PERIAPSE_HOST_PYTHON} ${source}/src/gen_dispatch.py --header --source
      --outputdir=${generated}/epoxy ${source}/registry/gl.xml ${source}/registry/wgl.xml
      COMMAND_ERROR_IS_FATAL ANY)
  endif()
  periapse_compile(INCLUDE include SOURCES src/dispatch_common.c src/dispatch_wgl.c
    GENERATED ${generated}/epoxy/gl_generated_dispatch.c ${generated}/epoxy/wgl_generated_dispatch.c
    DEFINE EPOXY_PUBLIC=extern USES opengl32 gdi32)
  target_include_directories(library_opengl PRIVATE ${source}/src ${generated}/epoxy)
  # Ten thousand stubs, each called once at most.
  target_compile_options(library_opengl PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O0>)
endfunction()

function(periapse_build_imgui)
  periapse_require(glfw)
  periapse_compile(INCLUDE . SOURCES imgui*.cpp backends/imgui_impl_glfw.cpp backends/imgui_impl_opengl3.cpp
    EXCEPT demo USES Library::glfw OWN_DEFINE GLFW_INCLUDE_NONE
    DEFINE $<$<BOOL:${EMSCRIPTEN}>:IMGUI_IMPL_OPENGL_ES3>)
endfunction()
