# cmake -S . -B build && cmake --build build
cmake_minimum_required(VERSION 3.18)

# This machine's toolkit, host compiler and GPUs. Without the file, CMake looks for the compilers itself.
include(${CMAKE_CURRENT_LIST_DIR}/cudaenv.cmake OPTIONAL)

# For a machine without that file. To build for other GPUs here, run 'cudaenv ide --arch 80,90'.
if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
    set(CMAKE_CUDA_ARCHITECTURES "{{architectures}}")
endif()
set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release or RelWithDebInfo")

project({{name}} LANGUAGES CUDA)

# For clangd, which reads compile_commands.json and cannot follow nvcc's response files.
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CUDA_USE_RESPONSE_FILE_FOR_INCLUDES OFF)

add_executable({{name}} main.cu)
target_compile_features({{name}} PRIVATE cuda_std_{{standard}})
target_compile_options({{name}} PRIVATE -Wno-deprecated-gpu-targets)

# CUDA 13's Thrust, CUB and libcu++ need MSVC's conforming preprocessor.
if(MSVC AND CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
    target_compile_options({{name}} PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=/Zc:preprocessor>)
endif()
