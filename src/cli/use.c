#include "cli/last_word.h"
#include "cli/misfit.h"

#include "base/path.h"
#include "change/journal/user_file.h"
#include "change/line_edit.h"
#include "change/plan.h"
#include "change/shells/switch.h"
#include "platform/system.h"
#include "report/plan.h"

static const Option OPTIONS[] = {
    {"local", NULL, "pin it for this folder and those below, in .cuda-version"},
    OPTION_NO_MODIFY_PATH,
    OPTION_SYSTEM,
    {0},
};

static bool pin_leads_back(const Chooser *chooser, Version version, const Choice *choice, Error *err) {
    Choice found;
    if (!choose_toolkit(chooser, version.text, &found, err)) {
        error_set(err, ERR_FAILED, "a pin holds only the version %s, and cudaenv does not find %s by itself",
                  version.text, choice->path);
        return error_remedy(
            err, "make it your default by leaving out --local, or run 'cudaenv install %s' and pin that",
            version.text);
    }
    if (path_equals(chooser->arena, found.path, choice->path)) return true;
    error_set(err, ERR_FAILED, "a pin holds only the version %s, which means %s here and not %s",
              version.text, found.path, choice->path);
    return error_remedy(
        err, "make it your default by leaving out --local, or pin the other with 'cudaenv use --local %s'",
        version.text);
}

static bool plan_pin(const Chooser *chooser, const char *wanted, const Choice *choice, Plan *plan,
                     Error *err) {
    Arena *arena = chooser->arena;
    /* A pin travels to other machines, so it holds a version even when a path was given. */
    Version typed = version_parse(wanted),
            version = version_known(typed) ? version_prefix(typed, 3) : choice->name;
    const char *folder = system_working_folder(arena);
    if (!folder) return error_set(err, ERR_FAILED, "the working folder is gone");
    if (!version_known(version))
        return error_set(err, ERR_FAILED, "the version of %s is unknown, so it cannot be pinned",
                         choice->path);
    if (!pin_leads_back(chooser, version, choice, err)) return false;
    FileState pin = user_file_read(arena, path_join(arena, folder, PIN_FILE));
    return plan_file(arena, plan, &pin, pin_with_version(arena, pin.text, version), false, err);
}

static void print_missing_parts(const Chooser *chooser, const Choice *choice) {
    Arena *arena = chooser->arena;
    TextList missing = choose_missing_parts(chooser, choice);
    if (missing.len)
        print_notice("%s lacks %s%s; 'cudaenv doctor --toolkit' with that folder says how to mend it",
                     text_printable(arena, choice->path), missing.items[0],
                     missing.len > 1 ? " and more" : "");
}

static const char *conclusion(const Invocation *call, const Choice *choice, const Pin *pin) {
    Arena *arena = call->arena;
    bool local = option_value(call, "local");
    Buffer text = {.arena = arena};
    buffer_format(&text, "CUDA %s in %s is %s.\n", choice->name.text, text_printable(arena, choice->path),
                  local                          ? "pinned here"
                  : option_value(call, "system") ? "the default for all users"
                                                 : "your default");
    if (pin) buffer_format(&text, "In this folder %s comes first.\n", text_printable(arena, pin->file));
    else if (!text_equals(switch_current(arena, &call->env), choice->path))
        buffer_format(&text, "To use it in this terminal, run: %s\n", refresh_command(call));
    return buffer_text(&text);
}

static int make_default(const Invocation *call, const Chooser *chooser, const Choice *choice, Change *change,
                        Plan plan, const char *ending) {
    Arena *arena = call->arena;
    bool defeated = false;
    Error err;
    if (!apply_finish(change, apply_default(call, chooser, choice, change, &plan, &defeated, &err), &err)) {
        print_error(arena, &err);
        return call->json ? print_json(call, report_plan_json(arena, &(Plan){0}, true), STATUS_FAILED)
                          : STATUS_FAILED;
    }
    int status = defeated ? STATUS_FAILED : STATUS_OK;
    if (call->json) return print_json(call, report_plan_json(arena, &plan, true), status);
    return print_for_people(
        call, text_format(arena, "%s%s", report_plan(arena, output_style(call), &plan, true), ending),
        status);
}

static int run(Invocation *call) {
    Arena *arena = call->arena;
    Chooser chooser;
    Choice choice;
    Change change;
    Plan plan = {0};
    Error err;
    if (call->operands.len != 1) {
        error_set(&err, ERR_USAGE, "use takes one version or folder, as in 'cudaenv use 12.4'");
        error_remedy(&err, "'cudaenv list' shows what is installed");
        return print_error(arena, &err);
    }
    const char *wanted = call->operands.items[0];
    bool local = option_value(call, "local");
    if (!options_exclude(call, "local", "system", &err) || !chooser_for(call, &chooser, &err))
        return print_error(arena, &err);
    chooser.takes_over = true;
    if (!change_begin(call, local ? "use --local" : "use", chooser.settings->home, &change, &err) ||
        !choose_toolkit(&chooser, wanted, &choice, &err) ||
        !(local ? plan_pin(&chooser, wanted, &choice, &plan, &err)
                : plan_default(call, &chooser, &choice, &plan, &err)))
        return print_error(arena, &err);
    print_caution(arena, &choice);
    print_misfit(call, &choice);
    const Pin *pin = local ? NULL : choose_find_pin(&chooser);
    if (!pin) print_other_ties(call, &choice);
    print_missing_parts(&chooser, &choice);
    const char *ending = conclusion(call, &choice, pin);
    return local || option_value(call, "dry-run")
               ? carry_out(call, &change, plan, 0, ending)
               : make_default(call, &chooser, &choice, &change, plan, ending);
}

const Command use_command = {
    .name = "use",
    .operands = "VERSION|PATH",
    .summary = "Make an installed toolkit the default, or pin it for a project",
    .details = "Any toolkit of 'cudaenv list' will do, whoever installed it. New terminals get the\n"
               "default through one marked line in each shell profile or, on Windows, through your\n"
               "saved variables.",
    .options = OPTIONS,
    .run = run,
    .flags = CHANGES | REPORTS,
};
