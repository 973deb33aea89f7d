#include "workflows/context.h"

#include "base/path.h"
#include "change/shells/switch.h"
#include "change/shells/variable_repairs.h"
#include "facts/home/own.h"
#include "facts/home/repairs.h"
#include "platform/system.h"

bool context_settings(const Context *context, Settings *settings, Error *err) {
    Arena *arena = context->arena;
    if (!settings_load(arena, &context->env, settings, err)) return false;
    if (!context->system) return true;
    settings->home = system_home(arena, &context->env);
    settings->cache = path_join(arena, settings->home, "cache");
    fs_share_new_files();
    if (context->dry_run || system_facts(arena).is_admin) return true;
    error_set(err, ERR_PERMISSION, "changes for all users need %s",
              context->env.windows ? "an elevated prompt" : "root");
    return error_remedy(err, "run the same command %s",
                        context->env.windows ? "in a terminal opened with \"Run as administrator\""
                                             : "with sudo");
}

bool context_lookup(const Context *context, ToolkitLookup *lookup, Error *err) {
    Arena *arena = context->arena;
    Settings *settings = ARENA_NEW(arena, Settings);
    *lookup = (ToolkitLookup){arena, settings, switch_leave(arena, &context->env),
                              .read_only = context->dry_run || context->system};
    Error damage;
    if (!context_settings(context, settings, err)) return false;
    if (context->library_path) settings->library_path = "1";
    if (!repairs_in_force(arena, &context->env, settings, &lookup->repairs, &damage))
        context_warn(context, &damage);
    lookup->env = environment_repaired(arena, &lookup->env, lookup->repairs, NULL);
    return true;
}

bool context_machine(const Context *context, Machine *machine, Error *err) {
    Settings settings;
    *machine = (Machine){context->arena, context->manifests, .env = context->env,
                         .timeout_ms = context->timeout_s * 1000};
    /* A service may have no home, and then no toolkits of ours. */
    if (!settings_load(context->arena, &context->env, &settings, err)) return err->kind == ERR_NOT_FOUND;
    own_toolkits_add(&settings, machine);
    return true;
}

void context_warn(const Context *context, const Error *err) {
    context->console.notice("%s", error_line(context->arena, err));
}

bool context_confirm(const Context *context, Error *err) {
    return context->yes || context->console.confirm(err);
}

bool change_prepare(const Context *context, const char *command, TextList operands, const char *home,
                    Change *change, Error *err) {
    Arena *arena = context->arena;
    TextList notices = {0};
    if (operands.len) command = text_format(arena, "%s %s", command, text_join(arena, operands, " "));
    *change = (Change){arena, home, .entry = {.command = command}};
    bool ok = context->dry_run || apply_recover(change, &notices, err);
    VEC_EACH (const Text, notice, notices) context->console.notice("%s", *notice);
    return ok;
}

bool change_perform(const Context *context, Change *change, const Plan *plan, Error *err) {
    return context->dry_run || apply_finish(change, apply_plan(change, plan, err), err);
}
