# The stand-ins, and the tests of the win32 layer. They go beside cudaenv.exe.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

foreach(name fake_cl fake_nvcc fake_probes fake_vswhere)
    add_executable(${name} ${name}.c version.rc)
    target_link_libraries(${name} PRIVATE core)
endforeach()

add_executable(unelevated unelevated.c)

add_library(fake_windows_driver SHARED fake_driver.c)
set_target_properties(fake_windows_driver PROPERTIES PREFIX "" WINDOWS_EXPORT_ALL_SYMBOLS ON)
if(NOT MSVC)
    target_compile_options(fake_windows_driver PRIVATE -Wno-missing-prototypes)
endif()

foreach(name parsers platform)
    add_executable(${name}_test ${name}_test.c)
    target_link_libraries(${name}_test PRIVATE core dependency::cmocka)
    add_test(NAME windows_${name} COMMAND ${name}_test)
endforeach()
