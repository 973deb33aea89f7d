#include "rules/checks/advice.h"

#include "base/path.h"
#include "base/quote.h"
#include "rules/checks/windows.h"

typedef struct {
    const char *(*quote)(Arena *arena, const char *text);
    const char *set, *unset, *prepend; /* with {name} and {value} */
    const char *profile;
} Shell;

static Shell shell_of(const Judge *judge) {
    const char *name = judge->host->shell;
    if (text_equals(name, "fish"))
        return (Shell){quote_fish, "set -gx {name} {value}", "set -e {name}",
                       "set -gx --path {name} {value} ${name}", "~/.config/fish/config.fish"};
    if (text_ends_with(name, "csh"))
        return (Shell){quote_csh, "setenv {name} {value}", "unsetenv {name}",
                       "setenv {name} {value}:\"${{name}}\"", "~/.cshrc"};
    return (Shell){quote_sh, "export {name}={value}", "unset {name}", "export {name}={value}:\"${name}\"",
                   text_equals(name, "zsh") ? "~/.zshrc" : "~/.bashrc"};
}

const char *shell_word(const Judge *judge, const char *text) {
    return (on_windows(judge) ? quote_powershell : shell_of(judge).quote)(judge->arena, text);
}

const char *conda_prefix(const Judge *judge, const Toolkit *toolkit) {
    /* On Windows its files are in Library. */
    return shell_word(judge, on_windows(judge) ? path_parent(judge->arena, toolkit->path) : toolkit->path);
}

static void command_from(Judge *judge, const char *template, const char *name, const char *value) {
    const char *named = text_replace(judge->arena, template, "{name}", name);
    add_command(judge, "%s",
                text_replace(judge->arena, named, "{value}", shell_word(judge, text_or(value, ""))));
}

void command_set_variable(Judge *judge, const char *name, const char *value) {
    add_suspect(judge, name, snapshot_variable(judge->snapshot, name));
    if (on_windows(judge)) windows_set_variable(judge, name, value);
    else command_from(judge, value ? shell_of(judge).set : shell_of(judge).unset, name, value);
}

void command_prepend_path(Judge *judge, const char *name, const char *folder) {
    /* A colon with nothing after it would put the working folder on the path. */
    bool has_value = text_equals(name, "PATH") || text_or(snapshot_variable(judge->snapshot, name), NULL);
    if (on_windows(judge)) windows_prepend_path(judge, folder);
    else command_from(judge, has_value ? shell_of(judge).prepend : shell_of(judge).set, name, folder);
}

void command_reach_cudaenv(Judge *judge) {
    const char *folder = judge->host->cudaenv_folder;
    const char *so_far = judge->findings.items[judge->findings.len - 1].fix;
    if (!folder || text_contains(so_far, FIX_COMMAND_INDENT "cudaenv ")) return;
    if (on_windows(judge)) add_command(judge, "$env:Path += ';' + %s", shell_word(judge, folder));
    else command_prepend_path(judge, "PATH", folder);
}

void command_drop_from_path(Judge *judge, const char *name, const char *folder) {
    TextList kept = {0}, entries = text_split(judge->arena, snapshot_variable(judge->snapshot, name), ":");
    VEC_EACH (const Text, entry, entries) {
        bool stale = false;
        VEC_EACH (const StaleEntry, gone, judge->snapshot->stale_entries)
            stale = stale || text_equals(gone->entry, *entry);
        if (!stale && !path_equals(judge->arena, *entry, folder))
            text_list_add_new(judge->arena, &kept, *entry);
    }
    command_set_variable(judge, name, kept.len ? text_join(judge->arena, kept, ":") : NULL);
}

void advise_making_it_last(Judge *judge) {
    /* There the commands themselves save the change. */
    if (on_windows(judge)) return;
    add_advice(judge, "For new terminals too, put the same at the end of %s.", shell_of(judge).profile);
}

void advise_bypassing_library(Judge *judge, const SharedLibrary *library) {
    if (!library->path) {
        add_advice(judge, "Take its folder off LD_LIBRARY_PATH and out of /etc/ld.so.conf.d.");
        return;
    }
    const char *folder = path_parent(judge->arena, library->path);
    if (text_equals(library->via, "LD_LIBRARY_PATH")) {
        add_advice(judge, "Take that folder off LD_LIBRARY_PATH, here and wherever it is set:");
        command_drop_from_path(judge, "LD_LIBRARY_PATH", folder);
        /* Programs may start only through the toolkit's own folder. */
        if (!judge->toolkit || !path_equals(judge->arena, folder, judge->toolkit->lib))
            add_repair(judge, (Repair){REPAIR_DROP, "LD_LIBRARY_PATH", .wrong = folder});
        return;
    }
    add_advice(judge, "Move that copy out of the loader's way:");
    /* Under its own name with a suffix, ldconfig would find it again. */
    const char *aside =
        path_join(judge->arena, folder, text_format(judge->arena, "disabled-%s", path_name(library->path)));
    if (text_equals(library->via, "ld.so.cache") &&
        (library->compat || text_equals(path_name(folder), "stubs")))
        add_command(judge, "grep -lF %s /etc/ld.so.conf.d/*.conf | sudo xargs -I{} mv {} {}.disabled",
                    shell_word(judge, folder));
    else add_command(judge, "sudo mv %s %s", shell_word(judge, library->path), shell_word(judge, aside));
    add_command(judge, "sudo ldconfig");
}

const char *smi_selector(const Judge *judge, const Gpu *gpu) {
    const char *id = text_or(gpu->pci, gpu->uuid);
    return id ? text_format(judge->arena, " -i %s", shell_word(judge, id)) : "";
}
