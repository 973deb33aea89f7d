#include "change/toolkits/transfer.h"

#include "base/pattern.h"
#include "base/secrets.h"
#include "facts/home/address.h"
#include "platform/file.h"
#include "platform/fs.h"
#include "platform/system.h"
#include "platform/text_file.h"

#include <ctype.h>
#include <curl/curl.h>
#include <string.h>

enum {
    MAX_FAILURES = 5, /* in a row, with no new byte between them */
    FIRST_PAUSE_MS = 250,
    LONGEST_RETRY_AFTER_S = 60,
    MAX_REDIRECTS = 10,
    PIECE_BYTES = 256 * 1024,
    MAX_TEXT_BYTES = 4 << 20,
};

void transfer_prepare(const char *address) {
    if (!address_is_web(address)) return;
    /* CURLOPT_NOSIGNAL leaves this to us, and indexes are read on the thread that takes signals. */
    system_survive_broken_pipes();
    curl_global_init(CURL_GLOBAL_DEFAULT);
}

static bool is_cancelled(const Sink *sink) {
    return sink->watcher.is_cancelled && sink->watcher.is_cancelled(sink->watcher.data);
}

static bool refuse_page(Error *err) {
    error_set(err, ERR_FAILED, "a web page came instead of the file");
    return error_remedy(err, "the network, proxy or mirror may want you to log in");
}

static bool deliver(Sink *sink, Slice bytes, Error *err) {
    /* No archive and no JSON starts like that. */
    Slice start = without_byte_order_mark(bytes);
    size_t first = 0;
    while (first < start.len && isspace((unsigned char)start.data[first])) first++;
    if (!sink->held && !sink->takes_page && first < start.len && start.data[first] == '<')
        return refuse_page(err);
    if (bytes.len > sink->limit - sink->held)
        return error_set(err, ERR_FAILED, "it is larger than the %s of %llu bytes",
                         sink->resumes ? "size in the index" : "limit", (unsigned long long)sink->limit);
    if (!sink->write(sink->data, bytes, err)) return false;
    sink->held += bytes.len;
    if (sink->watcher.advance) sink->watcher.advance(sink->watcher.data, sink->held);
    return true;
}

static bool start_over(Sink *sink, Error *err) {
    if (!sink->held) return true;
    sink->held = 0;
    return sink->empty(sink->data, err);
}

static bool read_local(Arena *arena, const char *path, Sink *sink, Error *err) {
    File *file = file_open(arena, path, OPEN_TO_READ, err);
    char *piece = arena_alloc(arena, PIECE_BYTES);
    bool ok = file && start_over(sink, err);
    for (size_t len = 1; ok && len;)
        ok = file_read(file, piece, PIECE_BYTES, &len, err) && deliver(sink, (Slice){piece, len}, err);
    file_close(file, NULL);
    return ok;
}

typedef struct {
    CURL *curl;
    const Installer *installer;
    Sink *sink;
    Error *err;
    const char *proxy_variable; /* the one that libcurl will find */
    bool sink_failed;
    char message[CURL_ERROR_SIZE];
} Request;

static long status_of(const Request *request, CURLINFO which) {
    long status = 0;
    curl_easy_getinfo(request->curl, which, &status);
    return status;
}

static size_t on_bytes(char *bytes, size_t size, size_t count, void *data) {
    Request *request = data;
    long status = status_of(request, CURLINFO_RESPONSE_CODE);
    if (status != 200 && status != 206) return 0;
    request->sink_failed = !deliver(request->sink, (Slice){bytes, size * count}, request->err);
    return request->sink_failed ? 0 : count;
}

static int on_progress(void *data, curl_off_t to_get, curl_off_t got, curl_off_t to_send, curl_off_t sent) {
    (void)to_get, (void)got, (void)to_send, (void)sent;
    return is_cancelled(data);
}

/* In libcurl's order. It reads no HTTP_PROXY, and never the other scheme's variable. */
static const char *find_proxy_variable(const Environment *env, bool secure) {
    const char *names[] = {secure ? "https_proxy" : "http_proxy", secure ? "HTTPS_PROXY" : NULL, "all_proxy",
                           "ALL_PROXY"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (names[i] && text_or(environment_get(env, names[i]), NULL)) return names[i];
    return NULL;
}

/* One binary serves every distribution, and each keeps its bundle elsewhere. Windows has its store. */
static const char *find_ca_file(const Installer *installer) {
    if (installer->settings.ca_file || installer->env->windows) return installer->settings.ca_file;
    VEC_EACH (const Text, bundle, installer->catalogue->ca_bundles)
        if (fs_info(*bundle).kind == FILE_REGULAR) return *bundle;
    return NULL;
}

static void configure(Request *request, const char *address) {
    const Installer *installer = request->installer;
    const char *proxy = installer->settings.proxy, *ca_file = find_ca_file(installer);
    CURL *curl = request->curl;
    curl_easy_setopt(curl, CURLOPT_URL, address);
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "cudaenv/" CUDAENV_VERSION);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, request->message);
    curl_easy_setopt(curl, CURLOPT_FAILONERROR, 1L);
    curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, 1L);
    curl_easy_setopt(curl, CURLOPT_MAXREDIRS, (long)MAX_REDIRECTS);
    bool secure = pattern_matches("(?i)\\Ahttps", address);
#if LIBCURL_VERSION_NUM >= 0x075500
    curl_easy_setopt(curl, CURLOPT_REDIR_PROTOCOLS_STR, secure ? "https" : "http,https");
#else
    curl_easy_setopt(curl, CURLOPT_REDIR_PROTOCOLS, (long)(CURLPROTO_HTTPS | (secure ? 0 : CURLPROTO_HTTP)));
#endif
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, (long)installer->timeout_s);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, (long)installer->timeout_s);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 100L);
    curl_easy_setopt(curl, CURLOPT_BUFFERSIZE, (long)PIECE_BYTES);
    curl_easy_setopt(curl, CURLOPT_NETRC, (long)CURL_NETRC_OPTIONAL);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, on_bytes);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, request);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, on_progress);
    curl_easy_setopt(curl, CURLOPT_XFERINFODATA, request->sink);
#ifdef CURLSSLOPT_REVOKE_BEST_EFFORT
    /* Windows otherwise refuses a company's certificates, which seldom come with a revocation list. */
    curl_easy_setopt(curl, CURLOPT_SSL_OPTIONS, (long)CURLSSLOPT_REVOKE_BEST_EFFORT);
#endif
    /* The variable for the address's scheme beats the settings. */
    request->proxy_variable = find_proxy_variable(installer->env, secure);
    if (proxy && !request->proxy_variable) curl_easy_setopt(curl, CURLOPT_PROXY, proxy);
    if (!ca_file) return;
    curl_easy_setopt(curl, CURLOPT_CAINFO, ca_file);
    curl_easy_setopt(curl, CURLOPT_PROXY_CAINFO, ca_file);
}

static bool may_pass(long status) {
    return status == 408 || status == 429 || status >= 500;
}

/* These three set the error, and say whether another attempt could end differently. */
static bool explain_status(long status, Error *err) {
    bool refused = status == 401 || status == 403;
    error_set(err,
              status == 404 || status == 410 ? ERR_NOT_FOUND
              : refused                      ? ERR_PERMISSION
                                             : ERR_FAILED,
              "the server answered HTTP %ld", status);
    if (refused) error_remedy(err, "check the user and password in its address or in .netrc");
    return may_pass(status);
}

/* Its answer says nothing of the file, so callers must not go on to look for another. */
static bool explain_proxy_status(long status, Error *err) {
    error_set(err, ERR_UNREACHABLE, "the proxy answered HTTP %ld", status);
    if (status == 407) error_remedy(err, "check the user and password in the proxy's address");
    else if (!may_pass(status)) error_remedy(err, "check the address, and that the proxy allows it");
    return may_pass(status);
}

static bool explain_code(const Request *request, CURLcode code) {
    Error *err = request->err;
    /* Some of libcurl's messages quote a proxy's address, password and all. */
    bool quotable = *request->message && !strchr(request->message, '@');
    error_set(err, ERR_FAILED, "%s", quotable ? request->message : curl_easy_strerror(code));
    switch (code) {
    case CURLE_PEER_FAILED_VERIFICATION:
    case CURLE_SSL_CACERT_BADFILE:
        return error_remedy(err,
                            "if your company signs its own certificates, name its CA file in SSL_CERT_FILE");
    case CURLE_UNSUPPORTED_PROTOCOL:
        /* libcurl words our own rule for redirects as a lack in its build. */
        if (status_of(request, CURLINFO_RESPONSE_CODE) / 100 != 3) return false;
        error_set(err, ERR_FAILED, "it redirects to an address that is not https");
        return error_remedy(err, "use another mirror, and tell the owner of this one");
    case CURLE_COULDNT_RESOLVE_PROXY:
    case CURLE_COULDNT_RESOLVE_HOST:
    case CURLE_COULDNT_CONNECT:
        err->kind = ERR_UNREACHABLE;
        if (request->proxy_variable)
            error_remedy(err, "check the address, and the proxy in %s", request->proxy_variable);
        else if (request->installer->settings.proxy)
            error_remedy(err, "check the address, and the proxy in your settings file");
        else error_remedy(err, "check the address and the network; behind a proxy, set https_proxy");
        return true;
    case CURLE_OPERATION_TIMEDOUT:
    case CURLE_PARTIAL_FILE:
    case CURLE_GOT_NOTHING:
    case CURLE_SEND_ERROR:
    case CURLE_RECV_ERROR:
    case CURLE_SSL_CONNECT_ERROR:
    case CURLE_HTTP2:
    case CURLE_HTTP2_STREAM:
        if (!status_of(request, CURLINFO_RESPONSE_CODE)) err->kind = ERR_UNREACHABLE;
        return true;
    default: return false;
    }
}

typedef enum { ATTEMPT_DONE, ATTEMPT_FAILED, ATTEMPT_MAY_PASS } Attempt;

static Attempt attempt(Request *request) {
    Sink *sink = request->sink;
    if (!sink->resumes && !start_over(sink, request->err)) return ATTEMPT_FAILED;
    uint64_t before = sink->held;
    curl_easy_setopt(request->curl, CURLOPT_RESUME_FROM_LARGE, (curl_off_t)before);
    CURLcode code = curl_easy_perform(request->curl);
    long status = status_of(request, CURLINFO_RESPONSE_CODE),
         tunnel = status_of(request, CURLINFO_HTTP_CONNECTCODE);
    if (request->sink_failed) return ATTEMPT_FAILED;
    if (tunnel >= 400 || status == 407)
        return explain_proxy_status(tunnel >= 400 ? tunnel : status, request->err) ? ATTEMPT_MAY_PASS
                                                                                   : ATTEMPT_FAILED;
    /* The file is shorter than what we hold, which the caller's checksum will show. */
    if (before && status == 416) return ATTEMPT_DONE;
    if (status >= 400 || (status && status != 200 && status != 206 && (!code || code == CURLE_WRITE_ERROR)))
        return explain_status(status, request->err) ? ATTEMPT_MAY_PASS : ATTEMPT_FAILED;
    if (code == CURLE_RANGE_ERROR && before) {
        const char *type = NULL;
        curl_easy_getinfo(request->curl, CURLINFO_CONTENT_TYPE, &type);
        /* A login page must not cost us what we hold. */
        bool go_on =
            text_starts_with(type, "text/html") ? refuse_page(request->err) : start_over(sink, request->err);
        return go_on ? attempt(request) : ATTEMPT_FAILED;
    }
    /* Without a length in the answer, a cut looks like the end. */
    if (!code && sink->resumes && sink->held > before && sink->held < sink->limit) code = CURLE_PARTIAL_FILE;
    if (!code) return ATTEMPT_DONE;
    return explain_code(request, code) ? ATTEMPT_MAY_PASS : ATTEMPT_FAILED;
}

static bool read_web(Arena *arena, const Installer *installer, const char *address, Sink *sink, Error *err) {
    enum { NAP_MS = 50 };
    Request request = {curl_easy_init(), installer, sink, .err = err};
    if (!request.curl) return error_set(err, ERR_FAILED, "libcurl could not start");
    configure(&request, address);
    uint64_t most_held = sink->held;
    Attempt outcome = attempt(&request);
    for (int failures = 1; outcome == ATTEMPT_MAY_PASS; failures++) {
        if (sink->resumes && sink->held > most_held) most_held = sink->held, failures = 1;
        curl_off_t asked_s = 0;
        curl_easy_getinfo(request.curl, CURLINFO_RETRY_AFTER, &asked_s);
        if (asked_s > LONGEST_RETRY_AFTER_S)
            error_remedy(err, "it asks us to come back in %lld s", (long long)asked_s);
        if (!*err->remedy) error_remedy(err, "run the command again later; what was downloaded is kept");
        if (failures == MAX_FAILURES || asked_s > LONGEST_RETRY_AFTER_S) break;
        int pause_ms = asked_s > 0 ? (int)asked_s * 1000 : FIRST_PAUSE_MS << (failures - 1);
        const char *line =
            text_format(arena, "%s: %s; trying again", address_shown(arena, address), err->cause);
        if (sink->watcher.notice) sink->watcher.notice(sink->watcher.data, line);
        else if (!sink->is_quiet) installer->notice("%s", line);
        for (; pause_ms > 0 && !is_cancelled(sink); pause_ms -= NAP_MS) system_sleep_ms(NAP_MS);
        outcome = attempt(&request);
    }
    curl_easy_cleanup(request.curl);
    return outcome == ATTEMPT_DONE;
}

bool transfer(Arena *arena, const Installer *installer, const char *address, Sink *sink, Error *err) {
    /* As a receipt keeps it. */
    if (address_is_web(address) &&
        (text_contains(address, "/" SECRET_HIDDEN "/") || text_contains(address, "/t/.../"))) {
        error_set(err, ERR_USAGE, "that address has a token, which cudaenv does not store");
        error_remedy(err, "give it in full with --mirror or --channel, or keep it in the settings");
        return error_context(err, "%s", address_shown(arena, address));
    }
    if (address_is_web(address) ? read_web(arena, installer, address, sink, err)
                                : read_local(arena, address, sink, err))
        return true;
    /* A failure to write names its own file. */
    return *err->context ? false : error_context(err, "%s", address_shown(arena, address));
}

static bool add_text(void *data, Slice bytes, Error *err) {
    (void)err;
    buffer_add_slice(data, bytes);
    return true;
}

static bool drop_text(void *data, Error *err) {
    (void)err;
    Buffer *text = data;
    *text = (Buffer){.arena = text->arena};
    return true;
}

bool transfer_bytes(const Installer *installer, const char *address, Sink sink, Slice *bytes, Error *err) {
    Buffer buffer = {.arena = installer->arena};
    sink.write = add_text;
    sink.empty = drop_text;
    sink.data = &buffer;
    transfer_prepare(address);
    bool ok = transfer(installer->arena, installer, address, &sink, err);
    *bytes = (Slice){buffer_text(&buffer), buffer.len};
    return ok;
}

bool transfer_text(const Installer *installer, const char *address, bool is_listing, Slice *text,
                   Error *err) {
    Slice bytes;
    return transfer_bytes(installer, address, (Sink){.limit = MAX_TEXT_BYTES, .takes_page = is_listing},
                          &bytes, err) &&
           (text_decode(installer->arena, bytes, text, err) ||
            error_context(err, "%s", address_shown(installer->arena, address)));
}
