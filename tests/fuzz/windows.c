/* What the registry and Visual Studio's headers hold, and the quoting of arguments. */
#include "facts/machine/windows.h"
#include "base/quote.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena *arena = arena_new();
    const char *text = slice_copy(arena, (Slice){(const char *)data, size});
    Environment env = {text_split(arena, text, "\n"), true};
    environment_expand(arena, &env, text);
    if (!text_equals(environment_expand(arena, &(Environment){.windows = true}, text), text)) abort();
    environment_list(arena, &env, "Path");
    windows_driver_number(arena, text);
    windows_stl_floor(arena, text);
    if (strlen(quote_windows_argument(arena, text)) < strlen(text)) abort();
    arena_free(arena);
    return 0;
}
