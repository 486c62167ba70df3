if(CMAKE_CROSSCOMPILING AND WIN32)
  # Windows' Python cannot be run here, so Python_INCLUDE_DIR and Python_LIBRARY must name its files.
  find_package(Python 3.11 REQUIRED COMPONENTS Development.Module)
  set(PYBIND11_USE_CROSSCOMPILING ON)
  set(PYTHON_MODULE_EXTENSION .cp${Python_VERSION_MAJOR}${Python_VERSION_MINOR}-win_amd64.pyd)
  set(PYTHON_MODULE_DEBUG_POSTFIX "")
  set(PYTHON_IS_DEBUG OFF)
else()
  find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
  execute_process(COMMAND ${Python_EXECUTABLE} -m pybind11 --cmakedir
                  OUTPUT_VARIABLE pybind11_hint OUTPUT_STRIP_TRAILING_WHITESPACE)
endif()
find_package(pybind11 3 CONFIG REQUIRED HINTS ${pybind11_hint})

# The worlds of the learning tasks know nothing of Python, and are optimised as the engine is.
file(GLOB sources CONFIGURE_DEPENDS src/learning/*.cpp)
add_library(periapse_learning STATIC ${sources})
periapse_configure(periapse_learning)
target_include_directories(periapse_learning INTERFACE src)
target_link_libraries(periapse_learning PUBLIC periapse PRIVATE periapse_platform)

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
pybind11_add_module(periapse_python NO_EXTRAS ${sources})
periapse_configure(periapse_python)
set_target_properties(periapse_python PROPERTIES OUTPUT_NAME _engine)
target_link_libraries(periapse_python PRIVATE periapse_charts periapse_learning)
target_compile_definitions(periapse_python PRIVATE PERIAPSE_VERSION="${PROJECT_VERSION}")
if(MINGW)
  # Python's headers learn the size of a pointer from this, and set it only for Microsoft's compiler.
  target_compile_definitions(periapse_python PRIVATE MS_WIN64=)
endif()
periapse_mark_cold(periapse_python -O1)
# Another copy of the engine may be loaded into the same process.
periapse_elf_link_options(periapse_python --exclude-libs=ALL)

if(SKBUILD)
  install(TARGETS periapse_python LIBRARY DESTINATION periapse COMPONENT wheel)
  set_target_properties(periapse_cli PROPERTIES INSTALL_RPATH $ORIGIN)
  install(TARGETS periapse_cli periapse_command RUNTIME DESTINATION periapse/bin COMPONENT wheel
          LIBRARY DESTINATION periapse/bin COMPONENT wheel)
  install(FILES _periapse_command.py DESTINATION . COMPONENT wheel)
  periapse_install_notices(periapse/third-party COMPONENT wheel)
endif()
