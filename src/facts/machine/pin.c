#include "facts/machine/pin.h"

#include "base/path.h"
#include "base/pattern.h"

enum { MAX_PIN_BYTES = 64 * 1024 };

Pin pin_parse(Arena *arena, const char *file, const char *text) {
    Pin pin = {.file = file};
    TextList lines = pattern_capture_all(arena, "^[^#\\r\\n]+", text);
    VEC_EACH (const Text, raw, lines) {
        const char *line = text_trim(arena, *raw);
        Version version = pattern_version(arena, PIN_VERSION_PATTERN, line);
        if (!version_known(version) && (!*line || text_contains(line, "="))) continue;
        if (!version_known(version))
            return (Pin){file, .problem = text_format(arena, "has '%s' where a version such as 12.4 belongs",
                                                      text_shorten(arena, line, 40))};
        if (version_known(pin.version) && !text_equals(pin.version.text, version.text))
            return (Pin){
                file, .problem = text_format(arena, "names both %s and %s", pin.version.text, version.text)};
        pin.version = version;
    }
    if (!version_known(pin.version)) pin.problem = "names no version";
    return pin;
}

Pin *pin_find(const Machine *machine, const char *folder) {
    Arena *arena = machine->arena;
    for (const char *below = NULL; folder && !text_equals(folder, below);
         below = folder, folder = path_parent(arena, folder)) {
        const char *file = path_join(arena, folder, PIN_FILE);
        FileInfo info = machine_info(machine, file);
        if (info.kind != FILE_REGULAR) continue;
        const char *text = info.size <= MAX_PIN_BYTES ? machine_text(machine, file) : NULL;
        Pin *pin = ARENA_NEW(arena, Pin);
        *pin = text ? pin_parse(arena, file, text)
                    : (Pin){file, .problem = "cannot be read as text of at most 64 KiB"};
        return pin;
    }
    return NULL;
}
