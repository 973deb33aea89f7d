/* Opens one of the driver's libraries, and finds its functions. */
#include "facts/driver/helper.h"

Library *helper_open(Arena *arena, const char *name, DriverAnswer *answer) {
    Error err;
    answer_send(arena, answer, text_format(arena, "loading %s", name));
    Library *library = library_open(name, &err);
    if (library) {
        answer->library = LIBRARY_PRESENT;
        answer->path = library_path(arena, library);
    } else if (err.kind == ERR_NOT_FOUND) {
        answer->library = LIBRARY_ABSENT;
    } else {
        answer->library = LIBRARY_BROKEN;
        answer->problem = text_copy(arena, err.cause);
    }
    return library;
}

LibraryFunction helper_function(Arena *arena, Library *library, const char *names) {
    TextList candidates = text_split(arena, names, " ");
    VEC_EACH (const Text, name, candidates) {
        LibraryFunction function = library_function(library, *name);
        if (function) return function;
    }
    return NULL;
}
