# Written by cudaenv. CMake reads it before each project(), after any paths that the author set.
set(CMAKE_CUDA_COMPILER "${CMAKE_CURRENT_LIST_DIR}/bin/nvcc")
set(CUDA_TOOLKIT_ROOT_DIR "${CMAKE_CURRENT_LIST_DIR}")
foreach(cudaenv_name CMAKE_C_COMPILER CMAKE_CXX_COMPILER CMAKE_CUDA_HOST_COMPILER CUDA_HOST_COMPILER)
  if(IS_ABSOLUTE "${${cudaenv_name}}" AND NOT EXISTS "${${cudaenv_name}}")
    unset(${cudaenv_name})
  endif()
endforeach()
