#include "formats/binary/binary.h"

#include <string.h>

static int code_compare(const Code *a, const Code *b) {
    const int keys[][2] = {{(int)a->kind, (int)b->kind},
                           {a->sm, b->sm},
                           {a->suffix, b->suffix},
                           {a->isa_major, b->isa_major},
                           {a->isa_minor, b->isa_minor}};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (keys[i][0] != keys[i][1]) return keys[i][0] < keys[i][1] ? -1 : 1;
    return 0;
}

bool code_same(const Code *a, const Code *b) {
    return code_compare(a, b) == 0;
}

void code_list_add(Arena *arena, CodeList *list, Code code) {
    size_t place = 0;
    while (place < list->len && code_compare(&list->items[place], &code) < 0) place++;
    if (place < list->len && code_same(&list->items[place], &code)) {
        list->items[place].images += code.images;
        return;
    }
    VEC_PUSH(arena, *list, code);
    memmove(list->items + place + 1, list->items + place, (list->len - 1 - place) * sizeof code);
    list->items[place] = code;
}

static void gather(Arena *arena, const Binary *binary, CodeRole role, CodeList *all) {
    VEC_EACH (const KernelSet, set, binary->sets)
        if (set->role == role)
            VEC_EACH (const Code, code, set->code) code_list_add(arena, all, *code);
}

CodeList binary_code(Arena *arena, const Binary *binary, CodeRole role) {
    CodeList all = {0};
    gather(arena, binary, role, &all);
    VEC_EACH (const Binary, member, binary->members) gather(arena, member, role, &all);
    return all;
}

CodeRole binary_deciding_role(const Binary *binary) {
    VEC_EACH (const KernelSet, set, binary->sets)
        if (set->role == ROLE_LOADED) return ROLE_LOADED;
    return binary->kind == BINARY_OBJECT || binary->kind == BINARY_STATIC_LIBRARY ? ROLE_LINK_INPUT
                                                                                  : ROLE_LOADED;
}

const char *code_name(Arena *arena, const Code *code) {
    const char *prefix = code->kind == CODE_PTX ? "compute" : code->kind == CODE_LTO ? "lto" : "sm";
    return text_format(arena, "%s_%d%s", prefix, code->sm, (char[]){code->suffix, 0});
}

const char *code_names(Arena *arena, CodeList list, CodeKind kind) {
    TextList names = {0};
    VEC_EACH (const Code, code, list)
        if (code->kind == kind) text_list_add_new(arena, &names, code_name(arena, code));
    return text_join(arena, names, " ");
}
