/* Fixes that cudaenv's own install, use and env carry out. */
#include "rules/checks/advice.h"

#include "model/choice.h"
#include "rules/checks/windows.h"

bool is_own(const Toolkit *toolkit) {
    return toolkit && text_equals(toolkit->origin, "cudaenv");
}

bool cudaenv_can_install(const Judge *judge, Version release) {
    /* NVIDIA's archives begin with 11.4, and a Jetson's toolkit goes with its JetPack. */
    return version_known(release) && !version_before(release, version_make(11, 4)) && !judge->host->jetson;
}

static const Pin *valid_pin(const Judge *judge) {
    const Pin *pin = judge->snapshot->pin;
    return pin && version_known(pin->version) ? pin : NULL;
}

/* A pin would beat the default, so where there is one, it is the thing to change. */
static void command_use(Judge *judge, const char *word, bool is_pinned) {
    if (!is_pinned) add_command(judge, "cudaenv use %s%s", valid_pin(judge) ? "--local " : "", word);
    add_command(judge, "%s", env_command_for(judge->host->shell, on_windows(judge)));
}

/* Its version where that names no other toolkit here. */
static const char *word_for(const Judge *judge, const Toolkit *toolkit) {
    Version name = toolkit_name(toolkit);
    bool unique = version_known(name);
    VEC_EACH (const Toolkit, other, judge->snapshot->toolkits)
        unique = unique && (other == toolkit || !toolkit_is_version(judge->manifests, other, name));
    return unique ? text_copy(judge->arena, name.text) : shell_word(judge, toolkit->path);
}

void command_switch_to(Judge *judge, const Toolkit *toolkit) {
    const Pin *pin = valid_pin(judge);
    if (text_equals(toolkit->origin, "conda") && !toolkit->use_default) {
        add_command(judge, "conda activate %s", conda_prefix(judge, toolkit));
    } else if (on_windows(judge) && !is_own(toolkit) && toolkit->bin) {
        /* NVIDIA's installer writes the machine's variables, which the user's cannot all beat. */
        if (snapshot_variable(judge->snapshot, "CUDA_PATH"))
            command_set_variable(judge, "CUDA_PATH", toolkit->path);
        if (snapshot_variable(judge->snapshot, "CUDA_HOME"))
            command_set_variable(judge, "CUDA_HOME", toolkit->path);
        command_prepend_path(judge, "PATH", toolkit->bin);
    } else {
        command_reach_cudaenv(judge);
        command_use(judge, word_for(judge, toolkit),
                    pin && toolkit_is_version(judge->manifests, toolkit, pin->version));
    }
}

void command_install(Judge *judge, Version release, bool with_gcc) {
    const Pin *pin = valid_pin(judge);
    command_reach_cudaenv(judge);
    add_command(judge, "cudaenv %s %s%s", judge->planned ? "setup" : "install", release.text,
                with_gcc ? " --with gcc" : "");
    if (!judge->planned) command_use(judge, release.text, pin && version_matches(pin->version, release));
}

bool advise_companion_gcc(Judge *judge, const char *lead) {
    if (judge->imagined || on_windows(judge) || !cudaenv_can_install(judge, judge->traits.release))
        return false;
    add_advice(judge,
               is_own(judge->toolkit)
                   ? "%s a GCC from conda-forge to this toolkit, which needs no root:"
                   : "%s a copy of this release with a GCC from conda-forge, which needs no root:",
               lead);
    command_install(judge, toolkit_name(judge->toolkit), true);
    return true;
}
