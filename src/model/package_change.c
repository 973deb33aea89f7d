#include "model/package_change.h"

#include "base/pattern.h"

const char *const PACKAGE_TOOL_NAMES[] = {"pip", "uv", "conda", NULL};

PackageTool package_tool_named(const char *name) {
    return text_equals(name, "conda") ? TOOL_CONDA : text_equals(name, "uv") ? TOOL_UV : TOOL_PIP;
}

PackageTool package_tool_of(const Python *python) {
    return python->made_by_uv || (python->isolated && python->has_pip == TRUTH_NO) ? TOOL_UV : TOOL_PIP;
}

static void add_words(Arena *arena, TextList *command, const char *words) {
    text_list_add_all(arena, command, text_split(arena, words, " "));
}

static TextList command_start(Arena *arena, const Python *python, PackageTool tool, const char *verb) {
    const char *interpreter = text_or(python->path, "python");
    TextList command = {0};
    VEC_PUSH(arena, command,
             tool == TOOL_PIP  ? interpreter
             : tool == TOOL_UV ? "uv"
                               : text_or(python->conda, "conda"));
    add_words(arena, &command,
              text_format(arena,
                          tool == TOOL_PIP  ? "-m pip %s"
                          : tool == TOOL_UV ? "pip %s --python"
                                            : "%s -y -p",
                          verb));
    if (tool != TOOL_PIP) VEC_PUSH(arena, command, tool == TOOL_UV ? interpreter : python->prefix);
    return command;
}

TextList package_uninstall_command(Arena *arena, const Python *python, PackageTool tool, TextList names) {
    static const char *const VERBS[] = {"uninstall -y", "uninstall", "remove --force"};
    if (!names.len) return names;
    TextList command = command_start(arena, python, tool, VERBS[tool]);
    text_list_add_all(arena, &command, names);
    return command;
}

TextList package_install_command(Arena *arena, const Python *python, PackageTool tool,
                                 const PackageChange *change) {
    if (!change->added.len) return change->added;
    TextList command = command_start(arena, python, tool, "install");
    text_list_add_all(arena, &command, change->added);
    if (!change->with_dependencies) add_words(arena, &command, "--no-deps");
    if (change->reinstalls || change->rebuilds || change->is_trial)
        add_words(arena, &command, "--force-reinstall");
    if (change->is_trial) add_words(arena, &command, "--dry-run");
    if (change->rebuilds)
        add_words(arena, &command,
                  text_format(arena, "--no-build-isolation --no-cache-dir --no-binary %s",
                              requirement_name(arena, change->added.items[0])));
    if (change->index) add_words(arena, &command, text_format(arena, "--index-url %s", change->index));
    return command;
}

const char *requirement_name(Arena *arena, const char *requirement) {
    return pattern_capture(arena, "\\A[\\w.-]*", requirement);
}
