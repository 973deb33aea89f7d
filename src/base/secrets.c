#include "base/secrets.h"

#include "base/pattern.h"

#include <string.h>

#define SECRET_WORD                                                                                          \
    "(?:token|secret|passw(?:or)?d|passphrase|credentials?|(?:api|access|private|licen[cs]e)[_-]?key)"
#define SECRET_NAME "(?:" SECRET_WORD "(?![a-z])|(?<=_)(?:key|pass|pwd|pat|auth)(?![a-z]))"
#define VALUE "(?:\"[^\"]*\"?|'[^']*'?|[^\\s\"']+)+"

/* A shorter value, such as "true" or "1", would be found where it is no secret. */
enum { SHORTEST_KNOWN_VALUE = 8, SHORTEST_TOKEN = 20 };

/* A text without `trigger` is not searched. (*SKIP) keeps a search linear in a long word. */
typedef struct {
    const char *trigger, *pattern;
} Form;

static const Form ADDRESS_FORMS[] = {
    /* People leave / and @ unescaped in passwords, so all goes up to the last @. */
    {"://", "://\\K(?:\\S+(?=@)|\\S*+(*SKIP)(*F))"},
    {"://", "://[^\\s?#]*+(*SKIP)[?#]\\K[^\\s\"']+"},
};

static const Form OTHER_FORMS[] = {
    /* A proxy's address with no scheme, and the rest of an address that was split as a search path. */
    {"@", "(?<![^\\s=\"'])[\\w.-]++:[^\\s/\\\\]+(?=@[\\w-])"},
    {"@", "\\A[^\\s/\\\\]+(?=@[\\w.-]+/)"},
    /* A long line of a log is quoted in part, and the cut may fall inside an address. */
    {"...", "://\\K[^\\s/]*+(?<=\\.\\.\\.)"},
    {"...", "(?<!\\S)\\.\\.\\.\\K[^\\s@]*+(?=@)"},
    {"=", "(?i)" SECRET_NAME "[\\w-]{0,40}+=\\K" VALUE},
    {"-", "(?i)(?<!\\S)--?[\\w-]{0,40}" SECRET_WORD " +\\K(?!-)" VALUE},
    {": ", "(?i)(?:authorization|" SECRET_WORD "): +\\K(?:(?:bearer|basic|token) +)?[^\\s\"']+"},
    {"earer ", "[Bb]earer +\\K[\\w.~+/=-]{8,}"},
    {"gh", "\\bgh[pousr]_\\w{20,}"},
    {"github_pat_", "\\bgithub_pat_\\w{20,}"},
    {"hf_", "\\bhf_\\w{20,}"},
    {"glpat-", "\\bglpat-[\\w-]{20,}"},
    {"nvapi-", "\\bnvapi-[\\w-]{20,}"},
    {"IA", "\\bA[KS]IA[A-Z0-9]{16}\\b"},
};

/* A server's token may be any folder of an address, so only those that read as words and versions are shown:
 * cuda-12.4, x86_64, ubuntu2204, sles15sp5, MyMirror. So are short ones, and those that a shell or a template
 * fills in. */
#define PLAIN_WORD                                                                                           \
    "(?:\\d{1,8}[a-z]?|(?![a-z]*[^aeiouy\\W\\d_]{6})[A-Z]?[a-z]{1,14}(?:\\d{1,4}(?:[a-z]{1,2}\\d?)?)?|"      \
    "(?=[A-Za-z]*[a-z]{4})(?:[A-Z][a-z]+){2,3}|(?:lib)?(?:nv|cu)[a-z]{1,12}|[A-Z]{1,4}\\d{0,2}|NVIDIA)"
static const char PLAIN_FOLDER[] =
    "\\A(?:[^/]{0,7}|.*[${].*|[-_.~+]*(?:" PLAIN_WORD "(?:[-_.~+]+|\\z)){1,12})\\z";
static const char FILE_NAME[] =
    "\\.(?:json|zst|xz|gz|bz2|zip|conda|whl|deb|rpm|run|exe|repo|html?|bundle)\\W*\\z";
static const char BEFORE_A_TOKEN[] = "\\A(?:t|token|auth|key)\\z";

static TextList known_values;

static bool is_secret_name(const char *name) {
    return pattern_matches("(?i)" SECRET_NAME, name);
}

void secrets_learn(Arena *arena, const Environment *env) {
    known_values = (TextList){0};
    VEC_EACH (const Text, entry, env->entries) {
        size_t len = strcspn(*entry, "=");
        const char *value = *entry + len + ((*entry)[len] != '\0');
        /* A path says where a credential is kept, and is none itself. */
        bool is_path = *value == '/' || text_contains(value, ":\\");
        if (strlen(value) >= SHORTEST_KNOWN_VALUE && !is_path &&
            is_secret_name(slice_copy(arena, (Slice){*entry, len})))
            VEC_PUSH(arena, known_values, value);
    }
}

static const char *hide_forms(Arena *arena, const char *text, const Form *forms, size_t count) {
    for (const Form *form = forms; form < forms + count; form++)
        if (strstr(text, form->trigger)) text = pattern_replace(arena, form->pattern, text, SECRET_HIDDEN);
    return text;
}

static const char *hide_path_tokens(Arena *arena, const char *text) {
    static const char ENDS[] = "/ \t\r\n\"'`<>()?#,;:";
    Buffer result = {.arena = arena};
    const char *done = text;
    for (const char *at = strstr(text, "://"); at; at = strstr(at, "://")) {
        bool is_local = at[3] == '/', follows_sign = false;
        at += 3 + strcspn(at + 3, "/ \t\r\n");
        while (*at == '/' && !is_local) {
            const char *name = slice_copy(arena, (Slice){at + 1, strcspn(at + 1, ENDS)});
            const char *end = at + 1 + strlen(name);
            bool is_file = *end != '/' && pattern_matches(FILE_NAME, name);
            if (*name && !is_file &&
                (follows_sign || !pattern_matches(PLAIN_FOLDER, name) ||
                 (!pattern_matches(BEFORE_A_TOKEN, name) && pattern_matches("(?i)" SECRET_WORD, name)))) {
                buffer_add_slice(&result, (Slice){done, (size_t)(at + 1 - done)});
                buffer_add(&result, SECRET_HIDDEN);
                done = end;
            }
            follows_sign = pattern_matches(BEFORE_A_TOKEN, name);
            at = end;
        }
    }
    if (done == text) return text;
    buffer_add(&result, done);
    return buffer_text(&result);
}

const char *secrets_hide_in_addresses(Arena *arena, const char *text) {
    return hide_path_tokens(arena, hide_forms(arena, text, ADDRESS_FORMS, COUNT_OF(ADDRESS_FORMS)));
}

const char *secrets_hide(Arena *arena, const char *text) {
    VEC_EACH (const Text, value, known_values)
        if (strstr(text, *value)) text = text_replace(arena, text, *value, SECRET_HIDDEN);
    if (!strpbrk(text, ":@= ") && strlen(text) < SHORTEST_TOKEN) return text;
    return hide_forms(arena, secrets_hide_in_addresses(arena, text), OTHER_FORMS, COUNT_OF(OTHER_FORMS));
}

const char *secrets_hide_page(Arena *arena, const char *text) {
    Buffer result = {.arena = arena};
    while (*text) {
        size_t len = strcspn(text, "\n\033");
        buffer_add(&result, secrets_hide(arena, slice_copy(arena, (Slice){text, len})));
        text += len;
        /* The line's end, or a colour's code. */
        len = *text == '\033' ? 1 + strspn(text + 1, "[0123456789;") : 0;
        len += text[len] != '\0';
        buffer_add_slice(&result, (Slice){text, len});
        text += len;
    }
    return buffer_text(&result);
}

const char *secrets_hide_field(Arena *arena, void *unused, const char *key, const char *text) {
    (void)unused;
    /* cudaenv records no such variable, but a file may have been made by other means. */
    bool named = *text && strpbrk(key, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_") && is_secret_name(key);
    return named ? SECRET_HIDDEN : secrets_hide(arena, text);
}
