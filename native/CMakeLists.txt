# smart-whisper's binding and whisper.cpp as one addon. scripts/build-speech.js lays out the sources beside this file.
cmake_minimum_required(VERSION 3.15)
project(jiyao-speech C CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(BUILD_SHARED_LIBS OFF CACHE BOOL "")
# The best instructions of the CPU that builds it. On a Mac ggml also turns on Metal and embeds its shaders.
set(GGML_NATIVE ON CACHE BOOL "")
# Tiled matrix products, which whisper.cpp leaves off by default.
set(GGML_LLAMAFILE ON CACHE BOOL "")
if(APPLE AND NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "arm64")
  set(GGML_METAL OFF CACHE BOOL "")
endif()
add_subdirectory(whisper.cpp EXCLUDE_FROM_ALL)

file(GLOB BINDING smart-whisper/src/binding/*.cc)
add_library(smart-whisper SHARED ${BINDING} ${CMAKE_JS_SRC})
set_target_properties(smart-whisper PROPERTIES PREFIX "" SUFFIX ".node")
target_include_directories(smart-whisper PRIVATE ${CMAKE_JS_INC})
target_compile_definitions(smart-whisper PRIVATE NAPI_CPP_EXCEPTIONS)
target_link_libraries(smart-whisper PRIVATE whisper ${CMAKE_JS_LIB})

if(MSVC AND CMAKE_JS_NODELIB_DEF AND CMAKE_JS_NODELIB_TARGET)
  execute_process(COMMAND ${CMAKE_AR} /def:${CMAKE_JS_NODELIB_DEF} /out:${CMAKE_JS_NODELIB_TARGET} ${CMAKE_STATIC_LINKER_FLAGS})
endif()
