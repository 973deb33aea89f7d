#include "unit.h"

#include "facts/home/settings.h"
#include "formats/condarc.h"

static void conda_configurations_give_their_channel(void **state) {
    static const struct {
        const char *text, *channel;
    } CASES[] = {
        {"channels:\n  - conda-forge\n  - defaults\n", NULL},
        {"channel_alias: http://m.test/c/\n", "http://m.test/c/conda-forge"},
        {"channels:\r\n- http://a.test/x # ours\r\n\r\n- 'http://b.test/conda-forge/'\r\n",
         "http://b.test/conda-forge"},
        {"channels: [defaults, \"http://a.test/x\"]\nproxy_servers:\n  http: http://p.test\n",
         "http://a.test/x"},
        {"# channels:\n#  - http://a.test/x\nenvs_dirs:\n  - /envs\n", NULL},
        {"custom_channels:\n  other: http://o.test\n  conda-forge: http://m.test/cloud\n",
         "http://m.test/cloud/conda-forge"},
        {"custom_channels: {\"conda-forge\": \"http://m.test\"}", "http://m.test/conda-forge"},
        {"mirrored_channels:\n  conda-forge:\n    - http://one.test/cf\n    - http://two.test\n",
         "http://one.test/cf"},
        {"ours: &ours http://m.test\nchannel_alias: *ours\n", "http://m.test/conda-forge"},
        {"channels:\n  - /srv/a channel # ours\n", "/srv/a channel"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        CondaConfiguration conda = {0};
        assert_true(condarc_parse(*state, CASES[i].text, &conda, NULL));
        assert_string_equal(text_or(condarc_channel(*state, &conda), "none"),
                            text_or(CASES[i].channel, "none"));
    }
}

static void a_settings_file_reads_as_people_write_it(void **state) {
    static const char TEXT[] =
        "# ours\r\n\r\nSchema = 1\r\n HOME=~/cuda # big disk\r\nmirror =\xC2\xA0stick\r\n"
        "channel = \"http://c.test/a #b\"\r\nproxy = http://u:p#w@p.test\r\nca_file=/ca.pem";
    Settings settings = {0};
    assert_true(settings_file_parse(*state, TEXT, "/etc/cudaenv", "/home/u", &settings, NULL));
    assert_string_equal(settings.home, "/home/u/cuda");
    assert_string_equal(settings.mirror, "/etc/cudaenv/stick");
    assert_string_equal(settings.channel, "http://c.test/a #b");
    assert_string_equal(settings.proxy, "http://u:p#w@p.test");
    assert_string_equal(settings.ca_file, "/ca.pem");
}

static void a_wrong_line_is_named_and_a_password_is_not(void **state) {
    static const char *const CASES[][2] = {
        {"\r\n\nmiror = x", "line 3 has the unknown setting 'miror'; did you mean mirror?"},
        {"proxy http://u:secret@p.test", "line 1 should read 'name = value'"},
        {"proxy http://u:secret=@p.test", "line 1 should read 'name = value'"},
        {"schema = 2", "line 1 asks for schema 2, and this cudaenv knows only 1"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Error err;
        assert_false(settings_file_parse(*state, CASES[i][0], "/", NULL, &(Settings){0}, &err));
        assert_string_equal(error_line(*state, &err), CASES[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(conda_configurations_give_their_channel),
        ARENA_TEST(a_settings_file_reads_as_people_write_it),
        ARENA_TEST(a_wrong_line_is_named_and_a_password_is_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
