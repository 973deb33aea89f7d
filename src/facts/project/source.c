#include "facts/project/source.h"

#include "base/path.h"

#include <string.h>

enum { MAX_DEPTH = 256, LONGEST_LOOK_BACK = 1000, LONGEST_HEAD = 400 };

typedef struct {
    HeadKind kind;
    unsigned traits;
    const char *words; /* the names of the namespaces around it */
} BraceBlock;

/* Both sides of an #if start from the same state, since each may open the same brace. */
typedef struct {
    size_t depth;    /* of the braces outside functions */
    size_t body;     /* of those inside one; 0 outside */
    unsigned traits; /* of that function */
    size_t function; /* its event */
    size_t conditions_at_start;
    const Token *start; /* of the statement or function in hand */
} ScanState;

typedef struct {
    ScanState before;
    bool dead; /* #if 0 */
} Fork;

typedef struct {
    Arena *arena, *scratch;
    const CodeKnowledge *knowledge;
    Source source;
    ScanState state;
    BraceBlock blocks[MAX_DEPTH + 1];
    VEC(Fork) forks;
    Map variables; /* the types of those outside functions */
} SourceScanner;

static Event *add_event(SourceScanner *scanner, EventKind kind, const Token *token, const char *name) {
    Event *event = VEC_ADD(scanner->arena, scanner->source.events);
    *event = (Event){kind,
                     scanner->state.body ? scanner->state.traits : 0,
                     {scanner->source.path, token->line},
                     .name = name ? text_copy(scanner->arena, name) : NULL};
    return event;
}

static const char *skip_blanks(const char *text) {
    return text + strspn(text, " \t\r");
}

static void take_condition(SourceScanner *scanner, const Token *token, const char *keyword,
                           const char *rest) {
    Arena *arena = scanner->arena;
    bool opens = text_starts_with(keyword, "if");
    if (!opens && !scanner->forks.len) return;
    if (opens) VEC_PUSH(scanner->scratch, scanner->forks, ((Fork){scanner->state, *rest == '0'}));
    Fork *fork = &scanner->forks.items[scanner->forks.len - 1];
    bool ends = text_equals(keyword, "endif");
    if (!opens && (!ends || fork->dead)) {
        /* What the other side began is no part of this side's statement. */
        bool fresh = !fork->before.body && fork->before.start != scanner->state.start;
        scanner->state = fork->before;
        if (fresh) scanner->state.start = token + 1;
        fork->dead = false;
    }
    scanner->forks.len -= ends;
    Event *event = add_event(scanner, opens ? EVENT_IF : ends ? EVENT_ENDIF : EVENT_ELIF, token, NULL);
    if (text_ends_with(keyword, "def"))
        rest = text_format(arena, "%sdefined %s", text_ends_with(keyword, "ndef") ? "!" : "", rest);
    if (!ends && !text_equals(keyword, "else")) event->condition = tokens_of(arena, rest);
}

static bool is_guard(const Source *source, const char *name) {
    const Event *first = source->events.items;
    if (source->events.len != 1 || first->kind != EVENT_IF || first->condition.len < 5 ||
        first->condition.len > 7)
        return false;
    const Token *words = first->condition.items + 1;
    return token_is(words, "!") && token_is(words + 1, "defined") &&
           (token_is(words + 2, name) || token_is(words + 3, name));
}

/* Error-checking macros are where old code keeps its cudaThreadSynchronize. */
static void take_macro_body(SourceScanner *scanner, const Token *directive, const char *body) {
    if (!text_contains(body, "cuda")) return;
    TokenList tokens = tokens_of(scanner->scratch, body);
    for (const Token *token = tokens.items + 1; *token->text; token++) {
        const ApiList *rows = map_get(&scanner->knowledge->apis_by_name, token->text);
        if (!rows || !token_is(token + 1, "(") || rows->items[0]->form || rows->items[0]->in_kernel ||
            !version_known(rows->items[0]->removed))
            continue;
        Event *event = add_event(scanner, EVENT_USE, directive, token->text);
        event->traits = IS_IN_MACRO | IS_PRIVATE;
        event->rows = rows;
    }
}

static void take_directive(SourceScanner *scanner, const Token *token) {
    Arena *scratch = scanner->scratch;
    const char *text = skip_blanks(token->text + 1),
               *keyword = slice_copy(scratch, (Slice){text, name_length(text)});
    const char *rest = skip_blanks(text + strlen(keyword)),
               *name = slice_copy(scratch, (Slice){rest, name_length(rest)});
    if (is_one_of(keyword, "if ifdef ifndef elif elifdef elifndef else endif")) {
        take_condition(scanner, token, keyword, rest);
    } else if (is_one_of(keyword, "define undef")) {
        scanner->source.guarded |= is_guard(&scanner->source, name);
        const char *value = rest + strlen(name);
        add_event(scanner, EVENT_DEFINE, token, name)->detail = *keyword == 'u' ? NULL
                                                                : *value == '(' || strlen(value) > 64
                                                                    ? UNKNOWN
                                                                    : text_trim(scanner->arena, value);
        take_macro_body(scanner, token, value);
    } else if (text_equals(keyword, "include")) {
        name = *rest == '"' || *rest == '<' ? text_before(scratch, rest + 1, "\">") : UNKNOWN;
        bool nested =
            scanner->state.body || (scanner->state.depth && *scanner->blocks[scanner->state.depth].words);
        add_event(scanner, EVENT_INCLUDE, token, name)->traits =
            (*rest == '"' ? IS_QUOTED : 0u) | (nested ? IS_NESTED : 0u);
    } else if (text_equals(keyword, "pragma") && text_equals(name, "comment")) {
        const char *quote = strchr(rest, '"');
        add_event(scanner, EVENT_LIBRARY, token, quote ? text_before(scratch, quote + 1, "\"") : UNKNOWN);
    }
}

/* The tokens since the last statement, between two empty ones. */
static TokenList head_tokens(SourceScanner *scanner, const Token *end) {
    TokenList head = {0};
    const Token *start =
        end - scanner->state.start > LONGEST_HEAD ? end - LONGEST_HEAD : scanner->state.start;
    VEC_PUSH(scanner->scratch, head, ((Token){"", end->line}));
    for (const Token *at = start; at < end; at++)
        if (*at->text != '#') VEC_PUSH(scanner->scratch, head, *at);
    VEC_PUSH(scanner->scratch, head, *end);
    VEC_PUSH(scanner->scratch, head, ((Token){"", end->line}));
    return head;
}

static const char *names_in(SourceScanner *scanner, const char *outer, TokenList head) {
    Buffer names = {.arena = scanner->scratch};
    buffer_add(&names, outer);
    VEC_EACH (const Token, token, head)
        if (token_is_name(token) && !token_is(token, "extern") && names.len < 1024)
            buffer_format(&names, " %s", token->text);
    return buffer_text(&names);
}

static void open_block(SourceScanner *scanner, Head head, TokenList tokens) {
    ScanState *state = &scanner->state;
    const BraceBlock *outer = &scanner->blocks[state->depth];
    unsigned traits = head.traits | outer->traits;
    bool holds_declarations =
        (head.kind == HEAD_NAMESPACE || head.kind == HEAD_CLASS) && state->depth < MAX_DEPTH;
    if (head.kind != HEAD_FUNCTION || outer->kind == HEAD_CLASS) traits |= IS_PRIVATE;
    if (head.name && head.kind != HEAD_NAMESPACE) {
        Event *event = add_event(scanner, EVENT_DEFINITION, head.name, head.name->text);
        event->traits = traits | (head.kind ? 0u : IS_VARIABLE);
        if (!(traits & IS_PRIVATE))
            event->detail = text_copy(scanner->arena, names_in(scanner, outer->words, tokens));
    }
    if (holds_declarations) {
        unsigned inherited = head.kind == HEAD_NAMESPACE ? head.traits
                             : head.traits & IS_TEMPLATE ? IS_TEMPLATE | IS_PRIVATE
                                                         : 0;
        scanner->blocks[++state->depth] =
            (BraceBlock){head.kind, outer->traits | inherited, names_in(scanner, outer->words, tokens)};
        return;
    }
    /* An initialiser, or a body that we cannot make out, is taken for a template: nothing in it is sure. */
    state->body = 1;
    state->traits = head.kind == HEAD_FUNCTION ? traits : IS_TEMPLATE | IS_PRIVATE;
    state->function = scanner->source.events.len - 1;
    state->conditions_at_start = scanner->forks.len;
}

static void end_statement(SourceScanner *scanner, Head head) {
    const BraceBlock *block = &scanner->blocks[scanner->state.depth];
    if (!head.name) return;
    bool variable = head.kind == HEAD_OTHER;
    if (variable && head.type) map_set(&scanner->variables, head.name->text, head.type);
    if (head.kind == HEAD_TYPEDEF && block->kind != HEAD_CLASS) {
        add_event(scanner, EVENT_TYPEDEF, head.name, head.name->text)->detail =
            text_copy(scanner->arena, head.type);
    } else if ((head.traits & IS_DEVICE && (variable || head.kind == HEAD_FUNCTION)) ||
               map_get(&scanner->knowledge->apis_by_name, head.name->text)) {
        add_event(scanner,
                  variable && !head.is_extern && head.traits & IS_DEVICE ? EVENT_DEFINITION
                                                                         : EVENT_DECLARATION,
                  head.name, head.name->text)
            ->traits = head.traits | block->traits | (variable ? IS_VARIABLE : 0u);
    }
}

static void take_boundary(SourceScanner *scanner, const Token *token) {
    ScanState *state = &scanner->state;
    if (state->body) {
        if (*token->text == '{') state->body++;
        if (*token->text == '}') state->body--;
    } else if (*token->text == '}') {
        state->depth -= state->depth > 0;
    } else {
        TokenList tokens = head_tokens(scanner, token);
        Head head = head_read(tokens.items + 1, tokens.items + tokens.len - 2);
        if (*token->text == '{') open_block(scanner, head, tokens);
        else end_statement(scanner, head);
    }
    if (!state->body) state->start = token + 1;
}

static const char *type_of(const SourceScanner *scanner, const Token *name) {
    const Token *first = scanner->state.start;
    for (const Token *at = name - 1; at > first; at--) {
        if (name - at > LONGEST_LOOK_BACK) return NULL;
        if (!token_is(at, name->text)) continue;
        const char *type = declared_type(first, at);
        /* "Foo<T> *name" and "int a, *name" declare it too. */
        if (type || (token_is(at - 1, "*") && strchr(">,", *at[-2].text))) return type;
    }
    return map_get(&scanner->variables, name->text);
}

/* Of p, &p[i], p + i or (double *)p. */
static const char *type_of_argument(const SourceScanner *scanner, const Token *first) {
    if (token_is(first, "("))
        return token_is_name(first + 1) && token_is(first + 2, "*") && token_is(first + 3, ")")
                   ? first[1].text
                   : NULL;
    const Token *name = first + token_is(first, "&");
    if (!token_is_name(name) || !strchr("[,+", *name[1].text)) return NULL;
    int depth = 0;
    for (const Token *at = name + 1; depth || !token_is(at, ","); at++) {
        if (!*at->text || at - name > LONGEST_HEAD ||
            (!depth && (token_is(at, ".") || token_is(at, "->")) && token_is(at - 1, "]")))
            return NULL;
        depth += (strchr("([", *at->text) != NULL) - (strchr(")]", *at->text) != NULL);
    }
    return type_of(scanner, name);
}

/* Of the name or array element before a member's "." or "->". */
static const char *type_of_owner(const SourceScanner *scanner, const Token *member) {
    const Token *at = member - 2;
    for (int depth = 0; *at->text && (depth || token_is(at, "]")) && member - at < LONGEST_HEAD; at--)
        depth += token_is(at, "]") - token_is(at, "[");
    return token_is_name(at) ? type_of(scanner, at) : NULL;
}

static void take_name(SourceScanner *scanner, const Token *token) {
    const ScanState *state = &scanner->state;
    bool member = token_is(token - 1, ".") || token_is(token - 1, "->"), called = token_is(token + 1, "(");
    bool own_file_scope =
        !state->body && token_is(token + 1, "<") && !map_get(&scanner->variables, token->text);
    if (state->body && (state->traits & (IS_KERNEL | IS_PRIVATE)) == IS_KERNEL &&
        scanner->forks.len == state->conditions_at_start && !member &&
        is_one_of(token->text, "threadIdx blockIdx"))
        scanner->source.events.items[state->function].traits |= IS_INDEXED;
    if (called && state->body && state->traits & (IS_DEVICE | IS_KERNEL) && !(state->traits & IS_TEMPLATE) &&
        scanner->forks.len == state->conditions_at_start &&
        !is_one_of(token->text, "if for while switch sizeof return"))
        VEC_PUSH(scanner->arena, scanner->source.events.items[state->function].calls,
                 text_copy(scanner->arena, token->text));
    if (!member && !(called && state->body) && !own_file_scope) return;
    const char *name = token_is(token - 1, "::") && token_is_name(token - 2)
                           ? text_format(scanner->scratch, "%s::%s", token[-2].text, token->text)
                           : token->text;
    const ApiList *rows = map_get(&scanner->knowledge->apis_by_name, name);
    if (!rows || !text_equals(text_or(rows->items[0]->form, "call"), member   ? "member"
                                                                     : called ? "call"
                                                                              : "template"))
        return;
    const char *type = !rows->items[0]->types.len ? NULL
                       : !member                  ? type_of_argument(scanner, token + 2)
                                                  : type_of_owner(scanner, token);
    Event *event = add_event(scanner, EVENT_USE, token, name);
    event->rows = rows;
    event->detail = type ? text_copy(scanner->arena, type) : NULL;
}

/* Visual Studio's editor formats a launch as "<< <", and nvcc accepts that. */
static bool starts_launch(const Token *token) {
    bool spaced = token_is(token, "<") && token_is(token + 1, "<") && token_is(token + 2, "<");
    return (spaced || token_is(token, "<<<")) && !token_is(token - 1, "operator");
}

Source source_scan(Arena *arena, const CodeKnowledge *knowledge, const char *path, const char *text) {
    Arena *scratch = arena_new();
    TokenList tokens = tokens_of(scratch, text);
    SourceScanner scanner = {arena,
                             scratch,
                             knowledge,
                             {path, .folder = path_parent(arena, path)},
                             {.start = tokens.items + 1},
                             .blocks = {{HEAD_NAMESPACE, 0, ""}},
                             .variables = {.arena = scratch}};
    for (const Token *token = tokens.items + 1; *token->text; token++) {
        if (*token->text == '#') take_directive(&scanner, token);
        else if (strchr("{};", *token->text)) take_boundary(&scanner, token);
        else if (token_is_name(token)) take_name(&scanner, token);
        else if (starts_launch(token)) add_event(&scanner, EVENT_LAUNCH, token, NULL);
    }
    map_free(&scanner.variables);
    arena_free(scratch);
    return scanner.source;
}
