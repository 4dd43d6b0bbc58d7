# smart-whisper's binding and whisper.cpp as one addon. scripts/speech-compiler.js lays out the sources beside this file.
cmake_minimum_required(VERSION 3.15)

option(JIYAO_PORTABLE "Build for other computers, with backends that are chosen at run time" OFF)
if(JIYAO_PORTABLE)
  # Electron's own minimum. It counts only before project().
  set(CMAKE_OSX_DEPLOYMENT_TARGET 13.0 CACHE STRING "")
endif()

project(jiyao-speech C CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
# Tiled matrix products, which whisper.cpp leaves off by default.
set(GGML_LLAMAFILE ON CACHE BOOL "")
# On Apple silicon ggml turns on Metal and embeds its shaders.
if(APPLE AND NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "arm64")
  set(GGML_METAL OFF CACHE BOOL "")
endif()

if(JIYAO_PORTABLE)
  set(BUILD_SHARED_LIBS ON CACHE BOOL "")
  set(GGML_BACKEND_DL ON CACHE BOOL "")
  set(GGML_NATIVE OFF CACHE BOOL "")
  # Only Linux comes with an OpenMP library.
  if(WIN32 OR APPLE)
    set(GGML_OPENMP OFF CACHE BOOL "")
  endif()
  # Assertions name their source file, which must not tell where it was built.
  if(MSVC)
    file(TO_NATIVE_PATH "${CMAKE_SOURCE_DIR}" SOURCE_FOLDER)
    add_compile_options("/d1trimfile:${SOURCE_FOLDER}")
  else()
    add_compile_options("-ffile-prefix-map=${CMAKE_SOURCE_DIR}=.")
  endif()
else()
  set(BUILD_SHARED_LIBS OFF CACHE BOOL "")
  set(GGML_NATIVE ON CACHE BOOL "")
endif()

if(MSVC)
  # whisper.cpp has Chinese punctuation in its strings, which would be read in the system's code page.
  add_compile_options("$<$<COMPILE_LANGUAGE:C,CXX>:/utf-8;/bigobj>")
endif()

# The libraries find each other wherever their folder is put.
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
if(APPLE)
  set(CMAKE_INSTALL_RPATH "@loader_path")
else()
  set(CMAKE_INSTALL_RPATH "$ORIGIN")
endif()

add_subdirectory(whisper.cpp EXCLUDE_FROM_ALL)
# Versioned names would make each library a chain of links.
foreach(library whisper ggml ggml-base ${GGML_AVAILABLE_BACKENDS})
  if(TARGET ${library})
    set_property(TARGET ${library} PROPERTY VERSION)
    set_property(TARGET ${library} PROPERTY SOVERSION)
  endif()
endforeach()

# Where whisper.cpp puts its libraries.
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)

# On Windows CMAKE_JS_SRC is the delay-load hook, which finds Node-API in Electron's executable as in node.exe.
file(GLOB BINDING smart-whisper/src/binding/*.cc)
add_library(speech SHARED ${BINDING} ${CMAKE_JS_SRC})
set_target_properties(speech PROPERTIES PREFIX "" SUFFIX ".node")
target_include_directories(speech PRIVATE ${CMAKE_JS_INC})
target_compile_definitions(speech PRIVATE NAPI_CPP_EXCEPTIONS)
target_link_libraries(speech PRIVATE whisper ${CMAKE_JS_LIB})

if(MSVC)
  target_link_libraries(speech PRIVATE delayimp)
  execute_process(COMMAND ${CMAKE_AR} /def:${CMAKE_JS_NODELIB_DEF} /out:${CMAKE_JS_NODELIB_TARGET} ${CMAKE_STATIC_LINKER_FLAGS})
endif()
