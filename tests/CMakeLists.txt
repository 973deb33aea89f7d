# Unit tests (ctest), fuzzers (ctest, with CUDAENV_FUZZ) and the fakes that the command tests load.
cudaenv_dependency(cmocka cmocka.h libcmocka-dev cmocka-static cmocka)

file(GLOB unit_tests CONFIGURE_DEPENDS unit/*.c)
foreach(source IN LISTS unit_tests)
    get_filename_component(name ${source} NAME_WE)
    add_executable(unit_${name} ${source})
    target_link_libraries(unit_${name} PRIVATE core dependency::cmocka)
    add_test(NAME unit_${name} COMMAND unit_${name})
endforeach()

if(CUDAENV_FUZZ)
    file(GLOB fuzzers CONFIGURE_DEPENDS fuzz/*.c)
    foreach(source IN LISTS fuzzers)
        get_filename_component(name ${source} NAME_WE)
        add_executable(fuzz_${name} ${source})
        target_link_libraries(fuzz_${name} PRIVATE cli)
        target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
        # New inputs go to the first folder, so the seeds in the source tree stay as they are.
        set(corpus ${CMAKE_CURRENT_BINARY_DIR}/corpus/${name})
        file(MAKE_DIRECTORY ${corpus})
        add_test(NAME fuzz_${name} COMMAND fuzz_${name} -seed=1 -runs=20000 -max_total_time=5 -timeout=20 ${corpus}
                                           ${CMAKE_CURRENT_SOURCE_DIR}/fuzz/seeds/${name})
    endforeach()
endif()

if(WIN32)
    add_subdirectory(windows)
else()
    foreach(name libcuda libnvidia-ml)
        add_library(fake_${name} MODULE fakes/${name}.c)
        set_target_properties(fake_${name} PROPERTIES PREFIX "" OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY fakes)
        # They stand in for other people's code, and crash on purpose.
        target_compile_options(fake_${name} PRIVATE -fno-sanitize=all -Wno-missing-prototypes)
        target_link_options(fake_${name} PRIVATE -fno-sanitize=all -Wl,-soname,${name}.so.1)
    endforeach()
endif()
