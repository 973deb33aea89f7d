#include "cli/changing.h"

#include "base/path.h"
#include "base/pattern.h"
#include "facts/home/own.h"
#include "platform/system.h"
#include "report/plan.h"

bool settings_in_scope(const Invocation *call, Settings *settings, Error *err) {
    Arena *arena = call->arena;
    if (!settings_load(arena, &call->env, settings, err)) return false;
    if (!option_value(call, "system")) return true;
    settings->home = system_home(arena, &call->env);
    settings->cache = path_join(arena, settings->home, "cache");
    fs_share_new_files();
    if (option_value(call, "dry-run") || option_value(call, "check") || system_facts(arena).is_admin)
        return true;
    error_set(err, ERR_PERMISSION, "changes for all users need %s",
              call->env.windows ? "an elevated prompt" : "root");
    return error_remedy(err, "run the same command %s",
                        call->env.windows ? "in a terminal opened with \"Run as administrator\""
                                          : "with sudo");
}

bool change_begin(const Invocation *call, const char *command, const char *home, Change *change, Error *err) {
    Arena *arena = call->arena;
    TextList words = {0}, notices = {0};
    VEC_PUSH(arena, words, command);
    VEC_EACH (const Text, operand, call->operands) VEC_PUSH(arena, words, *operand);
    *change = (Change){arena, home, .entry = {.command = text_join(arena, words, " ")}};
    bool ok = option_value(call, "dry-run") || apply_recover(change, &notices, err);
    VEC_EACH (const Text, notice, notices) print_notice("%s", text_printable(arena, *notice));
    return ok;
}

int ask_to_go_ahead(const Invocation *call) {
    char answer[16] = "";
    Error err;
    if (option_value(call, "yes")) return STATUS_OK;
    if (!system_is_terminal(stdin)) {
        error_set(&err, ERR_USAGE, "nothing was changed, since there is no terminal to ask on");
        error_remedy(&err, "add --yes to go ahead");
        return print_error(call->arena, &err);
    }
    print_progress("\nGo ahead? [Y/n] ");
    if (fgets(answer, sizeof answer, stdin) && pattern_matches("(?i)\\A\\s*(?:y|yes)?\\s*\\z", answer))
        return STATUS_OK;
    print_progress("Nothing was changed.\n");
    return STATUS_FAILED;
}

int carry_out(const Invocation *call, Change *change, Plan plan, unsigned flags, const char *conclusion) {
    Arena *arena = call->arena;
    Style style = output_style(call);
    bool acts = !option_value(call, "dry-run");
    int status = acts && flags & FAIL_IF_ANY_LEFT && plan.left_to_user.len ? STATUS_FAILED : STATUS_OK;
    Error err;
    if (acts && flags & ASK_FIRST && plan.actions.len && !option_value(call, "yes")) {
        print_for_people(call, report_plan(arena, style, &plan, false), STATUS_OK);
        int answer = ask_to_go_ahead(call);
        if (answer != STATUS_OK)
            return call->json ? print_json(call, report_plan_json(arena, &plan, false), answer) : answer;
    }
    if (acts && !apply_finish(change, apply_plan(change, &plan, &err), &err)) {
        print_error(arena, &err);
        return call->json ? print_json(call, report_plan_json(arena, &(Plan){0}, true), STATUS_FAILED)
                          : STATUS_FAILED;
    }
    if (call->json) return print_json(call, report_plan_json(arena, &plan, acts), status);
    const char *ending = acts ? conclusion : plan.actions.len ? "" : "Nothing would change.\n";
    return print_for_people(call, text_format(arena, "%s%s", report_plan(arena, style, &plan, acts), ending),
                            status);
}
