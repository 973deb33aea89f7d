#include "knowledge/bundle.h"

#include "base/ed25519.h"
#include "base/encoding.h"
#include "base/pattern.h"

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
