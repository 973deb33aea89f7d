/* A distribution's libcurl and libarchive bring some forty shared libraries with them, and loading those
 * takes longer than `cudaenv env` may. So a build against them links none, and each function that we use
 * loads its library when it is called. One that is missing here is a link error. */
#include <archive.h>
#include <archive_entry.h>
#include <curl/curl.h>
#include <dlfcn.h>
#include <openssl/evp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef CUDAENV_LOAD_LATE

#define CURL_LIBRARY "libcurl.so.4"
#define ARCHIVE_LIBRARY "libarchive.so.13"
#if OPENSSL_VERSION_NUMBER >= 0x30000000
#define CRYPTO_LIBRARY "libcrypto.so." OPENSSL_MSTR(OPENSSL_SHLIB_VERSION)
#else
#define CRYPTO_LIBRARY "libcrypto.so." SHLIB_VERSION_NUMBER
#endif

typedef void (*Function)(void);

/* It ends the program as the loader would have, had we linked to the library. */
static Function find(const char *library, const char *name) {
    void *handle = dlopen(library, RTLD_LAZY), *address = handle ? dlsym(handle, name) : NULL;
    if (!address) {
        fprintf(stderr, "cudaenv: %s; install that library, or use a release build of cudaenv\n", dlerror());
        _Exit(1);
    }
    Function function = NULL;
    memcpy(&function, &address, sizeof function);
    return function;
}

/* NOLINTBEGIN(bugprone-macro-parentheses, bugprone-branch-clone, readability-inconsistent-*) */
#define REAL(library, name) ((__typeof__(name) *)find(library##_LIBRARY, #name))
#define FORWARD(library, Result, name, parameters, ...)                                                      \
    Result name parameters {                                                                                 \
        return REAL(library, name)(__VA_ARGS__);                                                             \
    }
#define FORWARD_VOID(library, name, Type)                                                                    \
    void name(Type a) {                                                                                      \
        REAL(library, name)(a);                                                                              \
    }
#define FORWARD_READER(Result, name) FORWARD(ARCHIVE, Result, name, (struct archive * a), a)
#define FORWARD_ENTRY(Result, name) FORWARD(ARCHIVE, Result, name, (struct archive_entry * a), a)

/* clang-format off */
FORWARD(CURL, CURLcode, curl_global_init, (long a), a)
FORWARD(CURL, CURL *, curl_easy_init, (void), )
FORWARD(CURL, CURLcode, curl_easy_perform, (CURL *a), a)
FORWARD(CURL, const char *, curl_easy_strerror, (CURLcode a), a)
FORWARD(CURL, char *, curl_easy_unescape, (CURL *a, const char *b, int c, int *d), a, b, c, d)
FORWARD_VOID(CURL, curl_easy_cleanup, CURL *)
FORWARD_VOID(CURL, curl_free, void *)

FORWARD(ARCHIVE, struct archive *, archive_read_new, (void), )
FORWARD(ARCHIVE, int, archive_read_set_callback_data, (struct archive *a, void *b), a, b)
FORWARD(ARCHIVE, int, archive_read_set_read_callback, (struct archive *a, archive_read_callback *b), a, b)
FORWARD(ARCHIVE, int, archive_read_set_seek_callback, (struct archive *a, archive_seek_callback *b), a, b)
FORWARD(ARCHIVE, int, archive_read_next_header, (struct archive *a, struct archive_entry **b), a, b)
FORWARD(ARCHIVE, la_ssize_t, archive_read_data, (struct archive *a, void *b, size_t c), a, b, c)
FORWARD_READER(int, archive_read_support_format_tar)
FORWARD_READER(int, archive_read_support_format_zip_seekable)
FORWARD_READER(int, archive_read_support_filter_xz)
FORWARD_READER(int, archive_read_support_filter_gzip)
FORWARD_READER(int, archive_read_support_filter_bzip2)
FORWARD_READER(int, archive_read_support_filter_zstd)
FORWARD_READER(int, archive_read_open1)
FORWARD_READER(int, archive_read_free)
FORWARD_READER(const char *, archive_error_string)
FORWARD_ENTRY(const char *, archive_entry_pathname)
FORWARD_ENTRY(const char *, archive_entry_symlink)
FORWARD_ENTRY(const char *, archive_entry_hardlink)
FORWARD_ENTRY(mode_t, archive_entry_mode)
FORWARD_ENTRY(la_int64_t, archive_entry_size)

FORWARD(CRYPTO, EVP_MD_CTX *, EVP_MD_CTX_new, (void), )
FORWARD(CRYPTO, const EVP_MD *, EVP_sha256, (void), )
FORWARD(CRYPTO, int, EVP_DigestInit_ex, (EVP_MD_CTX *a, const EVP_MD *b, ENGINE *c), a, b, c)
FORWARD(CRYPTO, int, EVP_DigestUpdate, (EVP_MD_CTX *a, const void *b, size_t c), a, b, c)
FORWARD(CRYPTO, int, EVP_DigestFinal_ex, (EVP_MD_CTX *a, unsigned char *b, unsigned *c), a, b, c)
FORWARD(CRYPTO, EVP_PKEY *, EVP_PKEY_new_raw_public_key, (int a, ENGINE *b, const unsigned char *c, size_t d), a, b, c, d)
FORWARD(CRYPTO, int, EVP_DigestVerifyInit, (EVP_MD_CTX *a, EVP_PKEY_CTX **b, const EVP_MD *c, ENGINE *d, EVP_PKEY *e), a, b, c, d, e)
FORWARD(CRYPTO, int, EVP_DigestVerify, (EVP_MD_CTX *a, const unsigned char *b, size_t c, const unsigned char *d, size_t e), a, b, c, d, e)
FORWARD_VOID(CRYPTO, EVP_PKEY_free, EVP_PKEY *)
FORWARD_VOID(CRYPTO, EVP_MD_CTX_free, EVP_MD_CTX *)
/* clang-format on */

#undef curl_easy_setopt
#undef curl_easy_getinfo

/* An option's number tells the type of its value. */
CURLcode curl_easy_setopt(CURL *curl, CURLoption option, ...) {
    __typeof__(curl_easy_setopt) *real = REAL(CURL, curl_easy_setopt);
    va_list args;
    va_start(args, option);
    CURLcode code = option < CURLOPTTYPE_OBJECTPOINT ? real(curl, option, va_arg(args, long))
                    : option < CURLOPTTYPE_OFF_T     ? real(curl, option, va_arg(args, void *))
                                                     : real(curl, option, va_arg(args, curl_off_t));
    va_end(args);
    return code;
}

CURLcode curl_easy_getinfo(CURL *curl, CURLINFO info, ...) {
    va_list args;
    va_start(args, info);
    CURLcode code = REAL(CURL, curl_easy_getinfo)(curl, info, va_arg(args, void *));
    va_end(args);
    return code;
}
/* NOLINTEND(bugprone-macro-parentheses, bugprone-branch-clone, readability-inconsistent-*) */

#endif
