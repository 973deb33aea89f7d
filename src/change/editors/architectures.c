#include "change/editors/architectures.h"

#include "base/pattern.h"
#include "rules/choice/chooser.h"

enum { USUAL_OLDEST_SM = 75 }; /* the oldest that current toolkits build for */

/* `pattern` for each number, which takes the place of its #. */
static const char *spelt(Arena *arena, IntList numbers, const char *pattern, const char *separator) {
    TextList words = {0};
    VEC_EACH (const int, number, numbers)
        VEC_PUSH(arena, words, text_replace(arena, pattern, "#", text_format(arena, "%d", *number)));
    return text_join(arena, words, separator);
}

static IntList written_earlier(const Workspace *space) {
    /* The task comes last, since it holds only the oldest. */
    static const struct {
        const char *file, *pattern;
    } PLACES[] = {
        {"cudaenv.cmake", "set\\(CMAKE_CUDA_ARCHITECTURES (.*)"},
        {"cudaenv.mk", "^ARCHITECTURES (.*)"},
        {"cudaenv.props", "<CudaenvCodeGeneration>(.*)"},
        {"CMakeUserPresets.json",
         "\"name\": *\"cudaenv\"[^}]*(?:}[^}]*){0,3}?\"CMAKE_CUDA_ARCHITECTURES\": *\"([^\"]*)"},
        {".vscode/tasks.json", "\"cudaenv: build this file\"[^]]*\"-arch=(\\w+)"},
    };
    Arena *arena = space->arena;
    IntList found = {0};
    for (size_t i = 0; space->folder && !found.len && i < COUNT_OF(PLACES); i++) {
        const char *text = machine_text(&space->machine, project_path(space, PLACES[i].file));
        TextList numbers =
            pattern_capture_all(arena, "\\d{2,3}", pattern_capture(arena, PLACES[i].pattern, text));
        VEC_EACH (const Text, number, numbers)
            int_list_insert(arena, &found, pattern_int(arena, "\\d+", *number, 0));
    }
    return found;
}

/* The first of `some` that is not among `all`, or 0. */
static int first_outside(IntList some, IntList all) {
    VEC_EACH (const int, sm, some)
        if (!int_list_has(all, *sm)) return *sm;
    return 0;
}

static IntList choose_unasked(Workspace *space) {
    Arena *arena = space->arena;
    Needs needs = needs_of_machine(arena, space->machine.manifests, &space->snapshot);
    IntList known = space->traits.architectures, earlier = written_earlier(space),
            chosen = chooser_architectures(arena, &needs, &space->traits);
    bool kept =
        earlier.len && !first_outside(chosen, earlier) && !(known.len && first_outside(earlier, known));
    if (kept) return earlier;
    if (!chosen.len) {
        int usual = target_for(known, USUAL_OLDEST_SM).sm;
        VEC_PUSH(arena, chosen, usual ? usual : known.len ? known.items[0] : USUAL_OLDEST_SM);
        space->architecture_note =
            text_format(arena,
                        "No GPU that CUDA %s builds for was found, so builds are for sm_%d and, through PTX, "
                        "later ones. To name yours, add --arch, as in --arch 80,90.",
                        space->traits.release.text, chosen.items[0]);
    } else if (earlier.len) {
        space->architecture_note = text_format(
            arena, "Builds are now for this machine's %s, in place of %s. To name others, add --arch.",
            spelt(arena, chosen, "sm_#", ", "), spelt(arena, earlier, "sm_#", ", "));
    }
    return chosen;
}

bool architectures_choose(Workspace *space, IntList wanted, Error *err) {
    Arena *arena = space->arena;
    IntList known = space->traits.architectures, chosen = {0};
    if (known.len && first_outside(wanted, known)) {
        error_set(err, ERR_USAGE, "CUDA %s does not build for sm_%d", space->traits.release.text,
                  first_outside(wanted, known));
        return error_remedy(err, "choose from %s", spelt(arena, known, "#", ", "));
    }
    VEC_EACH (const int, sm, wanted) int_list_insert(arena, &chosen, *sm);
    if (!chosen.len) chosen = choose_unasked(space);
    workspace_set(space, "architecture", text_format(arena, "%d", chosen.items[0]));
    workspace_set(space, "architectures", spelt(arena, chosen, "#", ";"));
    workspace_set(space, "numbers", spelt(arena, chosen, "#", " "));
    workspace_set(space, "code_generation", spelt(arena, chosen, "compute_#,sm_#", ";"));
    return true;
}

void architectures_note(Workspace *space) {
    if (space->architecture_note) workspace_note(space, "%s", space->architecture_note);
}
