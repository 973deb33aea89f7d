/* File types and syntax highlighting for Vim, Neovim, Emacs and Notepad++, in the user's own folders. */
#include "change/editors/parts.h"

#include "base/path.h"
#include "change/editors/template.h"
#include "change/journal/user_file.h"
#include "formats/lines.h"

/* NULL, with a word to the user, when `folder` is. */
static const char *inside(Workspace *space, const char *folder, const char *name) {
    if (folder) return path_join(space->arena, folder, name);
    workspace_leave(
        space, "Nothing says where your editors keep their settings. Set HOME, or on Windows USERPROFILE, "
               "APPDATA and LOCALAPPDATA.");
    return NULL;
}

static bool holds(const Workspace *space, const char *folder, const char *name) {
    return machine_glob(&space->machine, folder, name).len;
}

static const char *config_folder(const Workspace *space) {
    return settings_config_folder(space->arena, &space->machine.env);
}

/* Vim and Emacs obey HOME on Windows too, where it is seldom set. */
static const char *home_or(const Workspace *space, const char *fallback) {
    const char *home = machine_variable(&space->machine, "HOME");
    return home && path_is_absolute(home) ? home : fallback;
}

/* Every file in syntax/cuda/ is read, so ours need not take a name that the user may have. */
static void plan_vim_files(Workspace *space, const char *folder) {
    if (!folder) return;
    put_template(space, path_join(space->arena, folder, "ftdetect/cudaenv.vim"), "editors/vim/ftdetect.vim");
    put_template(space, path_join(space->arena, folder, "after/syntax/cuda/cudaenv.vim"),
                 "editors/vim/syntax.vim");
}

void plan_vim(Workspace *space) {
    const char *home = home_or(space, settings_user_folder(&space->machine.env));
    if (space->machine.env.windows) plan_vim_files(space, inside(space, home, "vimfiles"));
    else if (!holds(space, home, ".vimrc") && !holds(space, home, ".vim/vimrc") &&
             holds(space, config_folder(space), "vim/vimrc"))
        plan_vim_files(space, inside(space, config_folder(space), "vim"));
    else plan_vim_files(space, inside(space, home, ".vim"));
}

void plan_neovim(Workspace *space) {
    const Machine *machine = &space->machine;
    const char *parent = machine->env.windows ? text_or(machine_variable(machine, "XDG_CONFIG_HOME"),
                                                        machine_variable(machine, "LOCALAPPDATA"))
                                              : config_folder(space);
    plan_vim_files(space, inside(space, parent, text_or(machine_variable(machine, "NVIM_APPNAME"), "nvim")));
}

/* In Emacs' own order, after the files that Doom and Spacemacs leave to the user. */
static const char *emacs_init_file(Workspace *space, const char *home) {
    const char *config = space->machine.env.windows ? NULL : config_folder(space);
    const struct {
        const char *folder, *name;
    } FILES[] = {{config, "doom/config.el"}, {home, ".doom.d/config.el"},
                 {home, ".spacemacs"},       {home, ".emacs.el"},
                 {home, ".emacs"},           {home, "_emacs"}};
    for (size_t i = 0; i < COUNT_OF(FILES); i++)
        if (holds(space, FILES[i].folder, FILES[i].name))
            return inside(space, FILES[i].folder, FILES[i].name);
    if (!holds(space, home, ".emacs.d") && holds(space, config, "emacs"))
        return inside(space, config, "emacs/init.el");
    return inside(space, home, ".emacs.d/init.el");
}

void plan_emacs(Workspace *space) {
    Arena *arena = space->arena;
    const char *home = home_or(space, space->machine.env.windows ? config_folder(space) : NULL);
    const char *init = emacs_init_file(space, home),
               *mode = path_join(arena, space->shared, "cudaenv-cuda.el");
    if (!init) return;
    put_template(space, mode, "editors/emacs/cudaenv-cuda.el");
    workspace_set_path(space, "emacs_mode", mode);
    FileState file = user_file_read(arena, init);
    const char *line = text_trim(arena, template_text(arena, "editors/emacs/init.el", &space->values));
    put_edit(space, &file, lisp_with_line(arena, file.text, line), NULL);
}

void plan_notepad(Workspace *space) {
    const char *file = inside(space, config_folder(space), "Notepad++/userDefineLangs/cudaenv-cuda.xml");
    if (file) put_template(space, file, "editors/notepad-plus-plus.xml");
}
