# Written by cudaenv. CMake reads it after each project(). "native" then means the GPUs that were asked for.
if(NOT "$ENV{CUDAARCHS}" STREQUAL "")
  set(CMAKE_CUDA_ARCHITECTURES_NATIVE "$ENV{CUDAARCHS}")
  # A later enable_language sets it anew.
  if(COMMAND cmake_language AND NOT CMAKE_VERSION VERSION_LESS 3.19)
    cmake_language(DEFER CALL set CMAKE_CUDA_ARCHITECTURES_NATIVE "$ENV{CUDAARCHS}")
  endif()
endif()
