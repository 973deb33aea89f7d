# What the Windows build adds to the core library, and through it to every program.
enable_language(RC)
target_link_libraries(core PUBLIC advapi32 cfgmgr32 setupapi shell32 user32 version)
target_sources(core INTERFACE $<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:${PROJECT_SOURCE_DIR}/src/platform/win32/application.rc>)
if(MSVC)
    # The resource above is the manifest; the linker would add a second.
    target_link_options(core INTERFACE /MANIFEST:NO)
endif()
