#include "unit.h"

#include "facts/machine/nvcc_profile.h"
#include "facts/machine/toolkit.h"
#include "facts/probe/build.h"

static void guards_of_every_era(void **state) {
    static const struct {
        CompilerKind kind;
        const char *header, *min, *max;
    } CASES[] = {
        {COMPILER_GCC, "#if __GNUC__ > 13\n\n#error -- unsupported GNU version! gcc", "", "13"},
        {COMPILER_GCC,
         "#if __GNUC__ > 4 || (__GNUC__ == 4 && __GNUC_MINOR__ > 9)\r\n\r\n#error -- unsupported GNU "
         "version!",
         "", "4.9"},
        {COMPILER_GCC, "#if __GNUC__ > 13\n\n//#error -- unsupported GNU version!", "", ""},
        {COMPILER_CLANG,
         "#if __clang_major__ >= 22\n#error -- unsupported HOS clang version!\n#endif\n"
         "#if (__clang_major__ >= 23) || (__clang_major__ < 3) || ((__clang_major__ == 3) &&  "
         "(__clang_minor__ < 3))\n"
         "#error -- unsupported clang version!",
         "3.3", "22"},
        {COMPILER_MSVC,
         "#if _MSC_VER < 1910 || _MSC_VER >= 1940\n\n#error -- unsupported Microsoft Visual Studio version!",
         "19.10", "19.39"},
        {COMPILER_MSVC,
         "#if _MSC_VER < 1600 || _MSC_VER > 1911\n#error -- unsupported Microsoft Visual Studio version!",
         "16.00", "19.11"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        VersionRange range = host_config_range(*state, CASES[i].header, CASES[i].kind);
        assert_string_equal(range.min.text, CASES[i].min);
        assert_string_equal(range.max.text, CASES[i].max);
    }
}

static void banners_old_and_new(void **state) {
    static const char *const CASES[][2] = {
        {"Cuda compilation tools, release 12.4, V12.4.131\nBuild cuda_12.4", "12.4.131"},
        {"Cuda compilation tools, release 4.1, V0.2.1221\r\n", "4.1"},
        {"nvcc: command not found", ""},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Version version = toolkit_banner_version(*state, CASES[i][0]);
        assert_string_equal(version.text, CASES[i][1]);
    }
}

static void profile_operators(void **state) {
    const char *text = "# note\r\nTOP = $(_HERE_)/../$(_TARGET_DIR_)\r\nTOP ?= /ignored\nPATH = /last\n"
                       "PATH += $(TOP)/$(_NVVM_BRANCH_)/bin:\n#INCLUDES += -I/off\nINCLUDES += "
                       "\"-I$(TOP)/include\" $(_SPACE_)\n"
                       "LIBRARIES = -L/first\nLIBRARIES =+ $(_SPACE_) \"-L$(TOP)/lib$(_TARGET_SIZE_)\"";
    NvccProfile profile = nvcc_profile_parse(*state, text, "/my cuda/bin", "");
    assert_string_equal(text_join(*state, profile.programs, "|"), "/my cuda/nvvm/bin|/last");
    assert_string_equal(text_join(*state, profile.includes, "|"), "/my cuda/include");
    assert_string_equal(text_join(*state, profile.libraries, "|"), "/first|/my cuda/lib64");
    profile = nvcc_profile_parse(*state, text, "/c/bin", "targets/sbsa-linux");
    assert_string_equal(text_join(*state, profile.libraries, "|"), "/first|/c/targets/sbsa-linux/lib");
}

static void the_first_error_is_no_warning(void **state) {
    const char *output = "nvcc warning : this will be an error one day\nIn file included from "
                         "a.h:1,\nb.h:2:3: error: no\nc.h: error: later";
    assert_string_equal(build_first_error(*state, output), "b.h:2:3: error: no");
    assert_string_equal(build_first_error(*state, "\n  Killed\n"), "Killed");
    assert_null(build_first_error(*state, " \n"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(guards_of_every_era),
        ARENA_TEST(banners_old_and_new),
        ARENA_TEST(profile_operators),
        ARENA_TEST(the_first_error_is_no_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
