/* Settings, conda's configuration, profiles, pins, and the record of a switch. */
#include "base/quote.h"
#include "change/line_edit.h"
#include "change/shells/shell_code.h"
#include "facts/home/settings.h"
#include "facts/machine/pin.h"
#include "formats/condarc.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check_edits(Arena *arena, const char *text) {
    const char *profile = profile_with_line(arena, text, ". env.sh");
    if (!text_equals(profile_with_line(arena, profile, ". env.sh"), profile)) abort();
    Pin pin = pin_parse(arena, "", pin_with_version(arena, text, version_parse("12.4")));
    if (pin.problem || !text_equals(pin.version.text, "12.4")) abort();
}

/* Leaving gives back exactly what was there, whatever the folder and the earlier values hold. */
static void check_switch(Arena *arena, const char *text) {
    Environment base = {0}, entered;
    base = environment_with(arena, &base, "PATH", text);
    base = environment_with(arena, &base, "CUDA_HOME", text);
    base = environment_with(arena, &base, "NVCC_PREPEND_FLAGS", text);
    Choice choice = {text, .nvcc = version_parse("12.4"), .home = text, .program_folders = {&text, 1, 1},
                     .compiler = text};
    if (!*text || !switch_enter(arena, &choice, &base, SWITCH_HOLD, &entered, NULL)) return;
    Environment left = switch_leave(arena, &entered);
    if (environment_difference(arena, &base, &left).len ||
        !text_equals(switch_current(arena, &entered), text))
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena *arena = arena_new();
    const char *text = slice_copy(arena, (Slice){(const char *)data, size});
    CondaConfiguration conda = {0};
    condarc_parse(arena, text, &conda, NULL);
    condarc_channel(arena, &conda);
    settings_file_parse(arena, text, "/etc", "/home", &(Settings){0}, NULL);
    if (!text_equals(unquote_percent(arena, quote_percent(arena, text)), text)) abort();
    check_edits(arena, text);
    check_switch(arena, text);
    Environment env = {.entries = text_split(arena, text, "\n")}, left = switch_leave(arena, &env);
    for (ShellKind shell = SHELL_SH; shell < SHELL_MODULEFILE; shell++)
        shell_assignments(arena, shell, environment_difference(arena, &env, &left), NULL);
    arena_free(arena);
    return 0;
}
