#include "change/toolkits/demands.h"
#include "cli/examination.h"
#include "cli/installing.h"
#include "cli/provisioning.h"

#include "base/path.h"
#include "base/pattern.h"
#include "change/editors/ide.h"
#include "change/journal/project_file.h"
#include "change/journal/user_file.h"
#include "change/shells/switch.h"
#include "platform/fs.h"
#include "platform/text_file.h"
#include "report/plan.h"
#include "rules/checks/judge.h"

#include <string.h>

static const Option OPTIONS[] = {
    {"check", NULL, "change nothing, use no network, and exit 1 when the machine differs"},
    {"lock", NULL, "only write the lock file, and install nothing"},
    {"platform", "NAME", "with --lock: linux-x86_64, linux-sbsa, windows-x86_64; may be repeated"},
    {"locked", NULL, "refuse a toolkit that the lock file does not pin"},
    {"mirror", "URL|DIR", "instead of the state's"},
    {"channel", "URL|DIR", "instead of the state's"},
    {"timeout", "SECONDS", "wait this long for a silent server or driver (default 30)"},
    {0},
};

static bool check_usage(const Invocation *call, Error *err) {
    if (call->operands.len != 1)
        return error_set(err, ERR_USAGE, "apply takes one file, as in 'cudaenv apply cuda.json'");
    if (option_value(call, "platform") && !option_value(call, "lock"))
        return error_set(err, ERR_USAGE, "--platform goes with --lock");
    return options_exclude(call, "lock", "locked", err);
}

static bool in_file(const char *file, Error *err) {
    char inner[sizeof err->context];
    snprintf(inner, sizeof inner, "%s", text_starts_with(err->context, "line ") ? err->context : "");
    err->kind = ERR_INPUT;
    return error_context(err, "%s%s%s", file, *inner ? ", " : "", inner);
}

static bool load(Provision *provision, const char *file, Error *err) {
    Arena *arena = provision->call->arena;
    Slice text;
    if (!text_file_read(arena, file, STATE_MAX_BYTES, &text, err)) return in_file(file, err);
    if (strlen(text.data) != text.len) {
        error_set(err, ERR_INPUT, "it holds NUL bytes, as UTF-16 without a byte order mark does");
        return error_remedy(err, "save it as UTF-8") || in_file(file, err);
    }
    if (!state_parse(arena, text.data, &provision->state, err) ||
        !ide_check_names(arena, provision->state.editors, provision->call->env.windows, err))
        return in_file(file, err);
    FileState *lock = &provision->lock_file;
    const char *lock_path = lock_file_beside(arena, file), *state = fs_real_path(arena, file);
    /* A state that is linked from the user's dotfiles may have its lock linked from there too. */
    bool linked_together =
        state && path_equals(arena, fs_real_path(arena, lock_path), lock_file_beside(arena, state));
    *lock = linked_together ? user_file_read(arena, lock_path)
                            : project_file_read(arena, path_parent(arena, lock_path), lock_path);
    if (!lock->text && fs_info(lock->path).kind != FILE_ABSENT)
        return error_set(err, ERR_INPUT, "%s", lock->problem) || in_file(lock->path, err);
    return lock_file_parse(arena, lock->text, &provision->lock, err) || in_file(lock->path, err);
}

static void add_option(Invocation *call, const char *name, const char *value) {
    if (value && !option_value(call, name))
        VEC_PUSH(call->arena, call->options, ((GivenOption){name, value}));
}

/* A folder in the state starts at the state's own. */
static const char *place_in(const Invocation *call, const char *file, const char *place) {
    Arena *arena = call->arena;
    const char *user = settings_user_folder(&call->env);
    if (user && text_starts_with(place, "~/")) return path_join(arena, user, place + 2);
    if (!place || path_is_absolute(place) || pattern_matches("\\A\\w+:", place)) return place;
    return path_join(arena, path_parent(arena, text_or(fs_real_path(arena, file), file)), place);
}

/* A component that the lock does not pin yet is chosen for this machine's GPUs and driver. */
static bool examine_for_components(Invocation *call, Provision *provision, Error *err) {
    VEC_EACH (const WantedToolkit, wanted, provision->state.toolkits)
        if (!option_value(call, "check") && components_have_demands(call->arena, wanted->with))
            return installing_examine(call, &provision->installer.machine, err);
    return true;
}

/* The state stands in for the flags of install and use. */
static bool prepare(Invocation *call, Provision *provision, Error *err) {
    const DeclaredState *state = &provision->state;
    const char *file = call->operands.items[0];
    InstallRequest unused;
    add_option(call, "system", state->system && !option_value(call, "lock") ? "" : NULL);
    add_option(call, "no-modify-path", state->keeps_profiles ? "" : NULL);
    add_option(call, "dry-run", option_value(call, "check"));
    add_option(call, "mirror", place_in(call, file, state->mirror));
    add_option(call, "channel", place_in(call, file, state->channel));
    /* Which profiles count must not depend on who asks. */
    call->env = environment_with(call->arena, &call->env, "SHELL", NULL);
    provision->acts = !option_value(call, "dry-run");
    return installing_prepare(call, &provision->installer, &unused, err) &&
           examine_for_components(call, provision, err) && chooser_for(call, &provision->chooser, err) &&
           change_begin(call, "apply", provision->installer.settings.home, &provision->change, err);
}

static TextList platforms_given(const Invocation *call) {
    TextList platforms = {0};
    VEC_EACH (const GivenOption, given, call->options) {
        TextList names =
            text_split(call->arena, text_equals(given->name, "platform") ? given->value : NULL, ",");
        VEC_EACH (const Text, name, names) VEC_PUSH(call->arena, platforms, *name);
    }
    return platforms;
}

/* As a terminal with the default toolkit would find them. */
static bool find_unmet(const Provision *provision, FindingList *unmet, Error *err) {
    const Invocation *call = provision->call;
    Arena *arena = call->arena;
    Invocation doctor = {arena, provision->chooser.env, .manifests = call->manifests};
    Diagnosis diagnosis = {0};
    RequirementList requirements = {0};
    bool foreseen = provision->choice.path && fs_info(provision->choice.path).kind == FILE_ABSENT;
    VEC_EACH (const Requirement, one, provision->state.requirements)
        if (!foreseen || (one->kind != REQUIRE_NVCC && one->kind != REQUIRE_CUDA))
            VEC_PUSH(arena, requirements, *one);
    if (!requirements.len) return true;
    add_option(&doctor, "timeout", option_value(call, "timeout"));
    if ((provision->choice.path &&
         !switch_enter(arena, &provision->choice, &provision->chooser.env, 0, &doctor.env, err)) ||
        !examine_as_asked(&doctor, (ExamineOptions){.skip = "apply runs none"}, &diagnosis, err))
        return false;
    judge(arena, &call->manifests, &diagnosis);
    requirements_check(arena, &call->manifests, requirements, &diagnosis);
    VEC_EACH (const Finding, finding, diagnosis.findings)
        if (text_equals(finding->id, "require.unmet")) VEC_PUSH(arena, *unmet, *finding);
    return true;
}

static json_t *outcome_json(const Provision *provision, FindingList unmet, const Error *failure) {
    Arena *arena = provision->call->arena;
    json_t *document = report_plan_json(arena, &provision->plan, provision->acts);
    json_t *more =
        json_pack("{s:o, s:o, s:o, s:o, s:o}", "drift", json_from_texts(arena, provision->drift), "notes",
                  json_from_texts(arena, provision->notes), "default",
                  json_from_text(arena, provision->choice.path), "findings", findings_to_json(arena, unmet),
                  "error", json_from_text(arena, failure ? error_line(arena, failure) : NULL));
    json_object_update(document, more);
    json_decref(more);
    return document;
}

static const char *outcome_text(const Provision *provision, FindingList unmet, bool ok) {
    const Invocation *call = provision->call;
    Page page = page_new(call->arena, output_style(call));
    bool differs = provision->plan.actions.len, left = provision->plan.left_to_user.len || unmet.len;
    VEC_EACH (const Text, sentence, provision->drift)
        page_paragraph(&page, 0, INK_WARNING, "%s%s", provision->acts ? "Found: " : "", *sentence);
    buffer_add(&page.text, report_plan(call->arena, page.style, &provision->plan, provision->acts));
    VEC_EACH (const Text, note, provision->notes) {
        TextList lines = text_split(call->arena, *note, "\n");
        VEC_EACH (const Text, line, lines)
            buffer_format(&page.text, "%s\n", text_printable(call->arena, *line));
    }
    page_findings(&page, unmet);
    if (ok && option_value(call, "lock") && (provision->acts || !differs))
        page_paragraph(&page, 0, INK_GOOD, "%s pins every toolkit.", provision->lock_file.path);
    else if (ok)
        page_paragraph(&page, 0, left || (differs && !provision->acts) ? INK_WARNING : INK_GOOD, "%s",
                       differs && !provision->acts
                           ? "That differs from the declared state. Nothing was changed."
                       : left    ? "The rest is as declared."
                       : differs ? "This machine is now as declared."
                                 : "This machine is as declared already.");
    return buffer_text(&page.text);
}

/* After a failure the files are rolled back, and the toolkits that arrived stay. */
static void keep_what_stands(Plan *plan) {
    bool removed = false;
    size_t kept = 0;
    VEC_EACH (const Action, action, plan->actions)
        removed = removed || (action->kind == ACTION_TOOLKIT && !action->after);
    VEC_EACH (const Action, action, plan->actions)
        if (removed || action->kind == ACTION_TOOLKIT) plan->actions.items[kept++] = *action;
    plan->actions.len = kept;
}

static int run(Invocation *call) {
    Provision provision = {.call = call};
    FindingList unmet = {0};
    Error err;
    if (!check_usage(call, &err) || !load(&provision, call->operands.items[0], &err) ||
        !prepare(call, &provision, &err))
        return print_error(call->arena, &err);
    bool only_locks = option_value(call, "lock");
    bool ok = only_locks ? provision_lock(&provision, platforms_given(call), &err)
                         : provision_machine(&provision, &err);
    ok = apply_finish(&provision.change, ok, &err);
    if (!ok) keep_what_stands(&provision.plan);
    ok = ok && (only_locks || find_unmet(&provision, &unmet, &err));

    bool drifts = option_value(call, "check") && provision.plan.actions.len;
    int status = drifts || unmet.len || provision.plan.left_to_user.len ? STATUS_FAILED : STATUS_OK;
    if (!call->json) status = print_text(outcome_text(&provision, unmet, ok), status);
    if (!ok) status = print_error(call->arena, &err);
    return call->json ? print_json(call, outcome_json(&provision, unmet, ok ? NULL : &err), status) : status;
}

const Command apply_command = {
    .name = "apply",
    .operands = "FILE",
    .summary = "Bring this machine to the state that a file declares",
    .details = "It changes only what differs, and never asks. The file is JSON, as in:\n"
               "  {\"toolkits\": [\"12.4\", {\"version\": \"13.0\", \"with\": [\"cudnn\"]}],\n"
               "   \"default\": \"12.4\", \"scope\": \"system\", \"require\": [\"driver>=550\"]}\n"
               "Other keys: source, mirror, channel, profile, absent, editors and modify_path.\n"
               "A lock file beside it, cuda.lock for cuda.json, pins the hash of each archive.",
    .options = OPTIONS,
    .run = run,
    .flags = NEEDS_MANIFESTS | REPORTS | CHANGES,
};
