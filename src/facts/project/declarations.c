/* What a statement outside any function declares. */
#include "facts/project/source.h"

#include <string.h>

static bool looks_like_macro(const Token *token) {
    return token_is_name(token) && token->text[1] && !strpbrk(token->text, "abcdefghijklmnopqrstuvwxyz");
}

static const Token *after_brackets(const Token *open, const Token *end, const char *closer) {
    const Token *at = open + 1;
    for (int depth = 1; at < end && depth; at++) depth += token_is(at, open->text) - token_is(at, closer);
    return at;
}

static unsigned trait_of(const Token *token) {
    if (is_one_of(token->text, "__device__ __constant__ __managed__")) return IS_DEVICE;
    if (token_is(token, "__global__")) return IS_KERNEL;
    if (token_is(token, "template")) return IS_TEMPLATE | IS_PRIVATE;
    return looks_like_macro(token) ||
                   is_one_of(token->text,
                             "static inline __inline__ __inline __forceinline__ __forceinline constexpr "
                             "friend __attribute__ __declspec")
               ? IS_PRIVATE
               : 0;
}

const char *declared_type(const Token *first, const Token *name) {
    const Token *type = name - 1;
    if (!strchr(",;=)[({", *name[1].text)) return NULL;
    while (type > first && is_one_of(type->text, "* & const volatile __restrict__ __restrict")) type--;
    return type >= first && token_is_name(type) && !is_one_of(type->text, "return else case delete sizeof")
               ? type->text
               : NULL;
}

static bool read_typedef(const Token *first, const Token *end, Head *head) {
    bool plain = end - first == 3 && token_is(first, "typedef");
    if (!plain && !(end - first == 4 && token_is(first, "using") && token_is(first + 2, "="))) return false;
    *head = (Head){HEAD_TYPEDEF, first + (plain ? 2 : 1), .type = first[plain ? 1 : 3].text};
    return true;
}

Head head_read(const Token *first, const Token *end) {
    static const char NO_FUNCTIONS[] =
        "__launch_bounds__ __attribute__ __declspec __align__ alignas decltype __cluster_dims__ "
        "__maxnreg__ noexcept throw static_assert requires _Pragma __pragma";
    Head head = {0};
    if (read_typedef(first, end, &head)) return head;
    const Token *last_name = NULL;
    for (const Token *at = first; at < end && !token_is(at, "=") && !token_is(at, "[");) {
        head.traits |= trait_of(at);
        head.is_extern |= token_is(at, "extern") && !token_is(at + 1, "\"");
        if (token_is(at, "namespace") || (token_is(at, "extern") && at + 2 == end && token_is(at + 1, "\"")))
            return (Head){HEAD_NAMESPACE, at + 1 < end ? at + 1 : NULL,
                          .traits = at + 1 < end ? 0 : IS_PRIVATE};
        if (is_one_of(at->text, "class struct union") && !head.kind) {
            head.kind = HEAD_CLASS;
            head.name = token_is_name(at + 1) ? at + 1 : NULL;
        }
        bool called = token_is_name(at) && token_is(at + 1, "(") && !is_one_of(at->text, NO_FUNCTIONS);
        if (called || token_is(at, "operator")) {
            head.kind = HEAD_FUNCTION;
            head.name = at;
            if (at == first) head.traits |= IS_PRIVATE;
            /* A macro may stand before the real name. */
            if (!looks_like_macro(at)) return head;
        }
        if (token_is_name(at)) last_name = at;
        at = token_is(at, "(")   ? after_brackets(at, end, ")")
             : token_is(at, "<") ? after_brackets(at, end, ">")
                                 : at + 1;
    }
    if (!head.kind && last_name) {
        head.name = last_name;
        head.type = declared_type(first, last_name);
    }
    return head;
}
