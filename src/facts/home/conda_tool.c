#include "facts/home/conda_tool.h"

#include "base/path.h"
#include "base/pattern.h"
#include "base/record.h"
#include "platform/fs.h"
#include "platform/proc.h"
#include "platform/system.h"

enum { TIMEOUT_MS = 30 * 1000 }; /* conda starts slowly from a network disk */

typedef struct {
    Arena *arena;
    const Environment *env;
    const char *program, *channel;
    const char *failure; /* how it ended, when it did not succeed */
} Question;

static const char *output_of(Question *question, const char *const *argv) {
    ProcResult result = proc_run(question->arena, &(ProcSpec){argv, question->env, .timeout_ms = TIMEOUT_MS});
    if (proc_succeeded(&result)) return result.output;
    question->failure = proc_describe(question->arena, &result);
    return NULL;
}

/* These print their settings in the form of a .condarc, among their warnings. */
static const char *address_in(const Question *question, const char *output) {
    Arena *arena = question->arena;
    CondaConfiguration configuration = {0};
    TextList settings = pattern_capture_all(
        arena, "(?m)^(?:channel_alias|custom_channels|mirrored_channels):.*(?:\\n[ -].*)*",
        text_or(output, ""));
    VEC_EACH (const Text, setting, settings) condarc_parse(arena, *setting, &configuration, NULL);
    const char *address = condarc_address(arena, &configuration, question->channel);
    /* mamba prints stars for a password or a token, which .netrc may stand in for. */
    const char *masked = pattern_capture(arena, "(?<=://)[^/]*\\*{5}@|/t/\\*{5}", address);
    return masked ? text_replace(arena, address, masked, "") : address;
}

static const char *ask_conda(Question *question) {
    const char *argv[] = {question->program, "config", "--show", "channel_alias", "custom_channels", NULL};
    return address_in(question, output_of(question, argv));
}

static const char *ask_mamba(Question *question) {
    const char *argv[] = {question->program,   "config", "list", "--all", "channel_alias", "custom_channels",
                          "mirrored_channels", NULL};
    const char *output = output_of(question, argv);
    /* Before version 2, mamba has conda's command line. */
    return output ? address_in(question, output) : ask_conda(question);
}

static const char *pixi_mirror_of(Question *question, const char *address) {
    Arena *arena = question->arena;
    const char *argv[] = {question->program, "config", "list", "--json", NULL};
    const char *output = pattern_capture(arena, "(?ms)^\\{.*\\}", output_of(question, argv));
    json_t *settings = output ? json_parse(slice_of(output), NULL) : NULL;
    json_t *mirrors = json_object_get(settings, "mirrors"), *own = json_object_get(mirrors, address);
    if (!own) own = json_object_get(mirrors, text_format(arena, "%s/", address));
    const char *first = json_string_value(json_array_get(own, 0));
    if (pattern_matches("\\Ahttps?://", first)) address = text_copy(arena, first);
    json_decref(settings);
    return address;
}

/* pixi tells a channel's address only for a workspace. */
static const char *ask_pixi(Question *question) {
    Arena *arena = question->arena;
    const char *folder = fs_make_private_folder(arena, system_temp_folder(arena, question->env), NULL);
    if (!folder) return NULL;
    const char *manifest = path_join(arena, folder, "pixi.toml");
    const char *text = text_format(
        arena, "[workspace]\nname = \"cudaenv\"\nchannels = [\"%s\"]\nplatforms = []\n", question->channel);
    const char *argv[] = {question->program, "workspace", "--manifest-path", manifest,
                          "channel",         "list",      "--urls",          NULL};
    const char *output = fs_write(manifest, slice_of(text), NULL) ? output_of(question, argv) : NULL;
    fs_remove_tree(arena, folder, NULL);
    const char *address = pattern_capture(arena, "(?m)^- (\\w+://\\S+?)/?\\r?$", output);
    return address ? pixi_mirror_of(question, address) : NULL;
}

/* The quickest first, but pixi last since it does not read conda's settings. A shell's hook sets the
 * variable, and leaves only a function or a batch file under the tool's name. */
static const struct {
    const char *name, *variable;
    const char *(*ask)(Question *question);
} TOOLS[] = {
    {"micromamba", NULL, ask_mamba},
    {"mamba", "MAMBA_EXE", ask_mamba},
    {"conda", "CONDA_EXE", ask_conda},
    {"pixi", "PIXI_EXE", ask_pixi},
};

static const char *program_of(Arena *arena, const Environment *env, size_t tool) {
    TextList files = {0}, folders = environment_list(arena, env, "PATH");
    if (TOOLS[tool].variable) text_list_add_new(arena, &files, environment_get(env, TOOLS[tool].variable));
    VEC_EACH (const Text, folder, folders)
        VEC_PUSH(arena, files,
                 path_join(arena, *folder,
                           text_format(arena, "%s%s", TOOLS[tool].name, env->windows ? ".exe" : "")));
    VEC_EACH (const Text, file, files) {
        FileInfo info = path_is_absolute(*file) ? fs_info(*file) : (FileInfo){0};
        if (info.kind == FILE_REGULAR && info.executable && !fs_unsafe_for_root(arena, *file)) return *file;
    }
    return NULL;
}

const char *conda_tool_name(Arena *arena, const Environment *env) {
    for (size_t i = 0; i < COUNT_OF(TOOLS); i++)
        if (program_of(arena, env, i)) return TOOLS[i].name;
    return NULL;
}

const char *conda_tool_channel(Arena *arena, const Environment *env, const char *name, Error *err) {
    Environment plain = environment_with(arena, env, "NO_COLOR", "1");
    const char *why = "no conda, mamba, micromamba or pixi is installed to ask";
    for (size_t i = 0; i < COUNT_OF(TOOLS) && is_channel_name(name); i++) {
        Question question = {arena, &plain, program_of(arena, env, i), .channel = name};
        if (!question.program) continue;
        const char *address = TOOLS[i].ask(&question);
        if (address) return address;
        why = text_format(arena, "%s %s", question.program, text_or(question.failure, "gave none"));
    }
    error_set(err, ERR_USAGE, "'%s' is no folder, and the address of a channel by that name is unknown: %s",
              name, why);
    error_remedy(err, "give its address, since no conda host is built in");
    error_context(err, "the conda channel");
    return NULL;
}
