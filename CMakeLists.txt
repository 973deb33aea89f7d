cmake_minimum_required(VERSION 3.16)
project(cudaenv VERSION 0.1.0 LANGUAGES C)

if(APPLE)
    message(FATAL_ERROR "CUDA ended on macOS with 10.2, so cudaenv has nothing to set up there.")
endif()

option(CUDAENV_STATIC "Link every library but the system's own statically" OFF)
option(CUDAENV_WERROR "Treat warnings as errors" OFF)
option(CUDAENV_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(CUDAENV_FUZZ "With Clang and CUDAENV_TESTS, also build the fuzzers" OFF)
option(CUDAENV_TESTS "Build the unit tests and the fake drivers" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

if(MSVC)
    add_compile_options(/W3 /utf-8 $<$<BOOL:${CUDAENV_WERROR}>:/WX>)
else()
    add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes
                        -Wvla $<$<BOOL:${CUDAENV_WERROR}>:-Werror>)
endif()
if(CUDAENV_SANITIZE)
    add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_compile_definitions(CUDAENV_SANITIZE)
    add_link_options(-fsanitize=address,undefined)
endif()
if(CUDAENV_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()
if(WIN32)
    set(other_platform posix)
    add_compile_definitions(WIN32_LEAN_AND_MEAN _CRT_SECURE_NO_WARNINGS __USE_MINGW_ANSI_STDIO=1)
else()
    set(other_platform win32)
    add_compile_definitions(_GNU_SOURCE _FILE_OFFSET_BITS=64)
endif()
add_compile_definitions(CUDAENV_VERSION="${PROJECT_VERSION}")

include(cmake/Dependencies.cmake)

# All of src/, with this platform's half. tests/source/test_layers.py holds the order of its folders.
file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS src/*.c)
list(FILTER core_sources EXCLUDE REGEX "/${other_platform}/[^/]+$|/src/cli/[^/]+$|/src/main.c$")
add_library(core STATIC ${core_sources})
target_include_directories(core PUBLIC src)
target_link_libraries(core PUBLIC libraries)
if(WIN32)
    include(cmake/Windows.cmake)
endif()
file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.c)
add_library(cli STATIC ${cli_sources})
target_link_libraries(cli PUBLIC core)

add_executable(cudaenv src/main.c)
target_link_libraries(cudaenv PRIVATE cli)

file(GLOB embedded CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} manifests/*.json manifests/*.yaml
     manifests/causes/*.yaml probes/*)
file(GLOB_RECURSE templates CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} integration/*)
# An admin copies these out of the source tree.
list(FILTER templates EXCLUDE REGEX "^integration/fleet/")
list(APPEND embedded ${templates})
string(REPLACE ";" "|" embedded_argument "${embedded}")
add_custom_command(
    OUTPUT embedded_files.c
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DFILES=${embedded_argument}
            -DOUTPUT=${PROJECT_BINARY_DIR}/embedded_files.c -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
    DEPENDS ${embedded} cmake/Embed.cmake
    VERBATIM)
target_sources(core PRIVATE ${PROJECT_BINARY_DIR}/embedded_files.c)

include(cmake/Manual.cmake)
include(cmake/Install.cmake)
include(cmake/Packages.cmake)

if(CUDAENV_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
