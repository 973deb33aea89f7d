#include "cli/examination.h"

#include "facts/home/own.h"
#include "platform/system.h"
#include "platform/text_file.h"

enum { DEFAULT_TIMEOUT_S = 30, LONGEST_TIMEOUT_S = 3600, QUIET_START_MS = 150 };

typedef struct {
    const char *activity;
    int64_t started_ms;
    bool drawn;
} Progress;

static void draw_progress(void *data) {
    Progress *progress = data;
    int elapsed = (int)(system_clock_ms() - progress->started_ms);
    if (elapsed < QUIET_START_MS) return;
    Arena *scratch = arena_new();
    char spinner = "|/-\\"[elapsed / 100 % 4];
    print_progress(
        text_format(scratch, "\r\033[K%c %s (%.1f s)", spinner, progress->activity, elapsed / 1000.0));
    arena_free(scratch);
    progress->drawn = true;
}

static void announce(void *data, const char *activity) {
    Progress *progress = data;
    progress->activity = activity;
    proc_on_tick(activity ? draw_progress : NULL, progress);
    if (!activity && progress->drawn) print_progress("\r\033[K");
}

bool timeout_as_asked(const Invocation *call, int *timeout_s, Error *err) {
    const char *given =
        text_or(option_value(call, "timeout"), environment_get(&call->env, "CUDAENV_TIMEOUT"));
    int seconds = DEFAULT_TIMEOUT_S;
    if (given && *given && (!text_to_int(given, &seconds) || seconds < 1 || seconds > LONGEST_TIMEOUT_S)) {
        error_set(err, ERR_USAGE, "'%s' is no number of seconds from 1 to %d", given, LONGEST_TIMEOUT_S);
        return error_context(err, "%s", option_value(call, "timeout") ? "--timeout" : "CUDAENV_TIMEOUT");
    }
    *timeout_s = seconds;
    return true;
}

static bool enter_image(const Invocation *call, const char *root, Machine *machine, Error *err) {
    if (call->env.windows) return error_set(err, ERR_USAGE, "--root reads Linux images, and only on Linux");
    machine->root = fs_real_path(call->arena, root);
    if (!machine->root || fs_info(machine->root).kind != FILE_FOLDER) {
        error_set(err, ERR_USAGE, "'%s' is not a folder", root);
        error_remedy(err, "give the place where the image is mounted");
        return error_context(err, "--root");
    }
    /* Our own variables say nothing of the image, and its users' are unknown. */
    machine->env = environment_with(call->arena, &(Environment){0}, "PATH",
                                    "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin");
    return true;
}

static bool add_own_toolkits(const Invocation *call, Machine *machine, Error *err) {
    Settings settings;
    /* A service may have no home, and then no toolkits of ours. */
    if (!settings_load(call->arena, &call->env, &settings, err)) return err->kind == ERR_NOT_FOUND;
    own_toolkits_add(&settings, machine);
    return true;
}

bool examine_as_asked(Invocation *call, ExamineOptions options, Diagnosis *diagnosis, Error *err) {
    Machine machine = {call->arena, &call->manifests, .env = call->env};
    Progress progress = {.started_ms = system_clock_ms()};
    const char *root = option_value(call, "root"), *device = option_value(call, "device");
    options.toolkit = option_value(call, "toolkit");
    options.python = option_value(call, "python");
    options.device.known = text_to_int(device, &options.device.value);
    if (device && !options.device.known)
        return error_set(err, ERR_USAGE, "--device takes a GPU's number, such as 0, and not '%s'", device);
    int timeout_s = 0;
    if (!options_exclude(call, "root", "device", err) || !timeout_as_asked(call, &timeout_s, err) ||
        !(root ? enter_image(call, root, &machine, err) : add_own_toolkits(call, &machine, err)))
        return false;
    machine.timeout_ms = timeout_s * 1000;
    if (root) options.skip = "nothing is run in an image";
    if (system_is_terminal(stderr)) {
        options.announce = announce;
        options.announce_data = &progress;
    }
    if (!examine(&machine, &options, &diagnosis->snapshot, &diagnosis->proof, err)) return false;
    if (!call->keeps_secrets) diagnosis_hide_secrets(call->arena, diagnosis);
    return true;
}

bool diagnosis_load(const Invocation *call, const char *path, Diagnosis *diagnosis, Error *err) {
    bool from_input = text_equals(path, "-");
    Slice text;
    if (text_file_read(call->arena, from_input ? NULL : path, REPORT_MAX_BYTES, &text, err) &&
        diagnosis_parse(call->arena, text, diagnosis, err)) {
        diagnosis_hide_secrets(call->arena, diagnosis);
        return true;
    }
    err->kind = ERR_INPUT;
    return error_context(err, "cannot read %s",
                         from_input ? "standard input" : text_format(call->arena, "'%s'", path));
}
