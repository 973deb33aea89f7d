/* Results go to standard output, and errors to standard error. */
#include "cli/cli.h"

#include "base/secrets.h"
#include "platform/system.h"
#include "report/plan.h"

#include <errno.h>
#include <string.h>

enum { WIDEST_PAGE = 100 };

Style output_style(const Invocation *call) {
    FILE *stream = call->json ? stderr : stdout;
    bool terminal = system_is_terminal(stream);
    int width = terminal ? system_terminal_width(stream) : 0;
    return (Style){
        .colour = terminal && !text_or(environment_get(&call->env, "NO_COLOR"), NULL),
        .unicode = system_shows_utf8(&call->env),
        .width = width > WIDEST_PAGE ? WIDEST_PAGE : width,
    };
}

int print_exact(const char *text, int status) {
    if (fputs(text, stdout) != EOF && fflush(stdout) == 0 && !ferror(stdout)) return status;
    fprintf(stderr, "cudaenv: the result could not be written: %s\n", strerror(errno));
    return STATUS_FAILED;
}

int print_text(const char *text, int status) {
    Arena *scratch = arena_new();
    status = print_exact(secrets_hide_page(scratch, text), status);
    arena_free(scratch);
    return status;
}

void print_progress(const char *text) {
    Arena *scratch = arena_new();
    fputs(secrets_hide_page(scratch, text), stderr);
    fflush(stderr);
    arena_free(scratch);
}

void print_notice(const char *format, ...) {
    Arena *scratch = arena_new();
    FORMAT_SHOWN(line, scratch, format);
    print_progress(text_format(scratch, "cudaenv: %s\n", line));
    arena_free(scratch);
}

int print_for_people(const Invocation *call, const char *text, int status) {
    if (!call->json) return print_text(text, status);
    print_progress(text);
    return status;
}

int print_json(const Invocation *call, json_t *document, int status) {
    json_edit(call->arena, (TextEdit){secrets_hide_field, NULL}, document);
    return print_exact(json_render(call->arena, document), status);
}

/* Markup cannot be searched for credentials, so they are taken out of each Diagnosis as it is made or read.
 */
static void write_piece(const char *text) {
    fputs(text, stdout);
}

Outlet output_open(void) {
    return (Outlet){arena_new(), write_piece};
}

Document output_document(const Invocation *call, const Outlet *out) {
    const Syntax *syntax = call->format == FORMAT_HTML       ? &HTML_SYNTAX
                           : call->format == FORMAT_MARKDOWN ? &MARKDOWN_SYNTAX
                                                             : &PLAIN_SYNTAX;
    return (Document){syntax, out, output_style(call)};
}

int output_close(const Outlet *out, int status) {
    status = print_text("", status);
    arena_free(out->scratch);
    return status;
}

int print_error(Arena *arena, const Error *err) {
    if (err->kind == ERR_DECLINED) print_progress("Nothing was changed.\n");
    else print_notice("%s", error_line(arena, err));
    return err->kind == ERR_USAGE || err->kind == ERR_INPUT ? STATUS_USAGE : STATUS_FAILED;
}

int print_usage_error(const Invocation *call, const char *format, ...) {
    FORMAT_SHOWN(line, call->arena, format);
    print_notice("%s", line);
    return STATUS_USAGE;
}

int print_unknown(const Invocation *call, const char *what, const char *word, TextList known) {
    Error err;
    error_unknown(call->arena, what, word, known, &err);
    return print_error(call->arena, &err);
}

int print_plan(const Invocation *call, const Plan *plan, const char *conclusion, int status) {
    Arena *arena = call->arena;
    bool done = !option_value(call, "dry-run");
    if (call->json) return print_json(call, report_plan_json(arena, plan, done), status);
    const char *ending = done ? conclusion : plan->actions.len ? "" : "Nothing would change.\n";
    return print_text(text_format(arena, "%s%s", report_plan(arena, output_style(call), plan, done), ending),
                      status);
}

int print_plan_error(const Invocation *call, const Plan *plan, const Error *err) {
    bool unasked = err->kind == ERR_DECLINED || err->kind == ERR_USAGE;
    int status = err->kind == ERR_USAGE ? STATUS_USAGE : STATUS_FAILED;
    print_error(call->arena, err);
    return call->json ? print_json(call, report_plan_json(call->arena, unasked ? plan : &(Plan){0}, !unasked),
                                   status)
                      : status;
}

const char *notes_text(const Invocation *call, TextList notes) {
    return report_plan(call->arena, output_style(call), &(Plan){.left_to_user = notes}, true);
}

void print_as_own(Slice bytes) {
    fwrite(bytes.data, 1, bytes.len, stdout);
    fflush(stdout);
}

void print_passed_on(Slice bytes) {
    fwrite(bytes.data, 1, bytes.len, stderr);
    fflush(stderr);
}
