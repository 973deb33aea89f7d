#include "knowledge/bundle.h"

#include "base/ed25519.h"
#include "base/encoding.h"
#include "base/environment.h"
#include "base/pattern.h"
#include "knowledge/manifests.h"

#include <limits.h>
#include <string.h>

#define MAGIC "cudaenv-bundle "

enum { LONGEST_FIRST_LINE = 256 };

bool bundle_keys_parse(Arena *arena, const char *text, TextList *keys, Error *err) {
    *keys = text_split(arena, text ? text_lower(arena, text) : NULL, ", \t\r\n");
    VEC_EACH (const Text, key, *keys) {
        if (pattern_matches("\\A[0-9a-f]{64}\\z", *key)) continue;
        /* It is not quoted, since it may be the private key. */
        error_set(err, ERR_USAGE, "a publisher's key should be 64 hex digits");
        return error_remedy(err, "give the public key, as 'tools/bundle.py public-key' prints it");
    }
    return true;
}

bool bundle_verify(Arena *arena, Slice bytes, const char **key, Slice *payload, Error *err) {
    const char *start = slice_copy(
        arena, (Slice){bytes.data, bytes.len < LONGEST_FIRST_LINE ? bytes.len : LONGEST_FIRST_LINE});
    const char *line = pattern_capture(arena, "\\A" MAGIC "[0-9a-f]{64} [0-9a-f]{128}\\n", start);
    if (!line &&
        (encoding_of(bytes) != ENCODING_PLAIN || pattern_matches("\\A" MAGIC "[0-9a-f ]+\\r\\n", start))) {
        error_set(err, ERR_FAILED, "it was saved as text, which changed its bytes");
        return error_remedy(err, "copy the publisher's file as it is");
    }
    if (!line) {
        error_set(err, ERR_FAILED,
                  text_starts_with(start, MAGIC) ? "its signature is cut short or damaged"
                                                 : "it is not a bundle of manifests");
        return error_remedy(err, "check the address, or ask its publisher");
    }
    TextList words = text_split(arena, line + strlen(MAGIC), " \n");
    *key = words.items[0];
    *payload = (Slice){bytes.data + strlen(line), bytes.len - strlen(line)};
    if (ed25519_verify(*key, words.items[1], *payload)) return true;
    error_set(err, ERR_FAILED, "its signature does not match, so it was changed or cut short");
    return error_remedy(err, "fetch it again, or ask its publisher");
}

static json_t *built_in(const char *path) {
    return json_parse(embedded_original(path), NULL);
}

static int serial_in(json_t *sources) {
    json_int_t serial = json_integer_value(json_object_get(sources, "serial"));
    json_decref(sources);
    return serial > 0 && serial <= INT_MAX ? (int)serial : 0;
}

int built_in_serial(void) {
    return serial_in(built_in("manifests/sources.json"));
}

static bool same_type(const json_t *a, const json_t *b) {
    return a && b && (json_typeof(a) == json_typeof(b) || (json_is_boolean(a) && json_is_boolean(b)));
}

typedef struct {
    const char *key, *text; /* the key is that of the nearest field around it */
} KeyedText;
typedef VEC(KeyedText) KeyedTextList;

static const char *collect(Arena *arena, void *texts, const char *key, const char *text) {
    VEC_PUSH(arena, *(KeyedTextList *)texts, ((KeyedText){key, text}));
    return text;
}

static bool is_pattern(const char *pattern, Error *err) {
    return !pattern || pattern_is_valid(pattern) || error_set(err, ERR_FAILED, "'%s' is no pattern", pattern);
}

/* A field holds patterns when its name says so, or when a built-in value of it starts as only a pattern does.
 */
static bool patterns_compile(Arena *arena, json_t *ours, json_t *theirs, Error *err) {
    KeyedTextList own = {0}, other = {0};
    TextList keys = {0};
    json_edit(arena, (TextEdit){collect, &own}, ours);
    json_edit(arena, (TextEdit){collect, &other}, theirs);
    VEC_EACH (const KeyedText, entry, own)
        if (*entry->text == '^' || text_starts_with(entry->text, "(?"))
            text_list_add_new(arena, &keys, entry->key);
    VEC_EACH (const KeyedText, entry, other)
        if ((text_starts_with(entry->key, "pattern") || text_list_has(keys, entry->key)) &&
            !is_pattern(entry->text, err))
            return false;
    return true;
}

/* A publisher can be mistaken, or ahead of or behind this program. The code that reads manifests counts on
 * their shape, so a bundle's must be that of the built-in ones. */
static bool shape_fits(json_t *ours, json_t *theirs, Error *err) {
    if (!json_equal(json_object_get(ours, "schema"), json_object_get(theirs, "schema"))) {
        error_set(err, ERR_FAILED, "this cudaenv does not know its schema");
        return error_remedy(err, "use a newer cudaenv");
    }
    for (void *at = json_object_iter(ours); at; at = json_object_iter_next(ours, at)) {
        const char *key = json_object_iter_key(at);
        const json_t *own = json_object_iter_value(at), *other = json_object_get(theirs, key);
        if (!same_type(own, other)) return error_set(err, ERR_FAILED, "it lacks a proper '%s'", key);
        if (json_array_size(own) && !json_array_size(other))
            return error_set(err, ERR_FAILED, "'%s' is empty", key);
    }
    return true;
}

static bool manifest_fits(Arena *arena, const EmbeddedFile *file, Error *err) {
    json_t *ours = built_in(file->name), *theirs = json_parse(file->contents, err);
    bool ok = theirs && shape_fits(ours, theirs, err) && patterns_compile(arena, ours, theirs, err) &&
              manifests_add(arena, theirs, &(Manifests){0}, err);
    json_decref(ours);
    json_decref(theirs);
    return ok;
}

typedef VEC(EmbeddedFile) EmbeddedFileList;

/* Rules ask for cases and for shared advice by name. A log's patterns are compiled only when one is read. */
static bool catalogue_file_fits(Arena *arena, const EmbeddedFile *file, Error *err) {
    Slice own = embedded_original(file->name);
    Cause ours = {0}, theirs = {0};
    SharedCatalogue our_shared = {.arena = arena}, their_shared = {.arena = arena};
    if (text_equals(own.data, file->contents.data)) return true;
    if (!catalogue_parse(file->name, file->contents, &theirs, &their_shared, err)) return false;
    if (own.data) catalogue_parse(file->name, own, &ours, &our_shared, NULL);
    VEC_EACH (const Wording, wording, ours.cases)
        if (!cause_case(&theirs, wording->name))
            return error_set(err, ERR_FAILED, "the case '%s' is gone", wording->name);
    VEC_EACH (const Text, entry, our_shared.advice) {
        const char *name = text_before(arena, *entry, "=");
        if (!environment_get(&(Environment){.entries = their_shared.advice}, name))
            return error_set(err, ERR_FAILED, "the advice '%s' is gone", name);
    }
    if (our_shared.prefix && !(their_shared.prefix && their_shared.ignore))
        return error_set(err, ERR_FAILED, "it lacks 'prefix' or 'ignore'");
    if (!is_pattern(any_line_of(arena, theirs.probe_patterns), err)) return false;
    VEC_EACH (const LogMessage, message, theirs.messages)
        if (!is_pattern(log_pattern_source(arena, &their_shared, message->look_for), err)) return false;
    return is_pattern(theirs.related, err);
}

static bool read_catalogue(Arena *arena, json_t *texts, EmbeddedFileList *files, Error *err) {
    for (const EmbeddedFile *own = embedded_files; own->name; own++) {
        const char *name = pattern_capture(arena, "^manifests/(.+\\.yaml)$", own->name);
        if (name && !json_object_get(texts, name)) return error_set(err, ERR_FAILED, "it lacks '%s'", name);
    }
    for (void *at = json_object_iter(texts); at; at = json_object_iter_next(texts, at)) {
        const char *name = json_object_iter_key(at), *text = json_string_value(json_object_iter_value(at));
        if (!pattern_matches("\\A(?:advice|logs|causes/[a-z]+\\.[a-z0-9-]+)\\.yaml\\z", name)) continue;
        EmbeddedFile file = {text_format(arena, "manifests/%s", name),
                             slice_of(text_copy(arena, text_or(text, "")))};
        if (!catalogue_file_fits(arena, &file, err)) return error_context(err, "its '%s'", name);
        VEC_PUSH(arena, *files, file);
    }
    return true;
}

static bool read_files(Arena *arena, const json_t *document, Bundle *bundle, Error *err) {
    json_t *texts = json_object_get(document, "manifests"),
           *catalogue = json_object_get(document, "catalogue");
    EmbeddedFileList files = {0};
    /* A bundle made for cudaenv 0.1 has none, and the built-in one then serves. */
    if (catalogue && !read_catalogue(arena, catalogue, &files, err)) return false;
    TextList names = manifests_names(arena);
    VEC_EACH (const Text, name, names) {
        const char *text = json_string_value(json_object_get(texts, *name));
        if (text_equals(*name, "causes")) continue;
        if (!text) {
            error_set(err, ERR_FAILED, "it lacks the manifest '%s'", *name);
            return error_remedy(err,
                                "its publisher should build it from cudaenv " CUDAENV_VERSION " or later");
        }
        EmbeddedFile file = {text_format(arena, "manifests/%s.json", *name),
                             slice_of(text_copy(arena, text))};
        if (!manifest_fits(arena, &file, err)) return error_context(err, "its manifest '%s'", *name);
        VEC_PUSH(arena, files, file);
    }
    VEC_PUSH(arena, files, (EmbeddedFile){0});
    bundle->files = files.items;
    return true;
}

static bool read_document(Arena *arena, const json_t *document, Bundle *bundle, Error *err) {
    const json_t *texts = json_object_get(document, "manifests");
    const char *sources = json_string_value(json_object_get(texts, "sources"));
    json_int_t schema = json_integer_value(json_object_get(document, "bundle_schema"));
    if (schema != BUNDLE_SCHEMA) {
        error_set(err, ERR_FAILED, "its schema is %lld, and this cudaenv knows only %d", (long long)schema,
                  BUNDLE_SCHEMA);
        return error_remedy(err, "use a newer cudaenv");
    }
    bundle->serial = sources ? serial_in(json_parse(slice_of(sources), NULL)) : 0;
    if (!bundle->serial) return error_set(err, ERR_FAILED, "it has no serial");
    return bundle->serial <= built_in_serial() || read_files(arena, document, bundle, err);
}

bool bundle_read_contents(Arena *arena, Slice payload, Bundle *bundle, Error *err) {
    json_t *document = json_parse(payload, err);
    bool ok = document && read_document(arena, document, bundle, err);
    json_decref(document);
    return ok;
}
