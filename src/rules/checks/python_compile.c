/* What is compiled while a Python program runs: Triton's kernels, and PyTorch's extensions. */
#include "rules/checks/python.h"

#include "base/path.h"
#include "base/pattern.h"
#include "rules/checks/remedies.h"

static const char *variable(const Judge *judge, const char *name) {
    return snapshot_variable(judge->snapshot, name);
}

static void unset_by_fix(Judge *judge, const char *name) {
    add_suspect(judge->arena, latest_finding(judge->out), name, variable(judge, name));
    add_repair(judge, (Repair){REPAIR_REPLACE, name, .wrong = variable(judge, name)});
}

/* Every install of PyTorch brings Triton, and many never compile. So what the machine lacks is a warning, and
 * only a variable that is wrong an error. */
void check_triton(Judge *judge) {
    const Python *python = judge->snapshot->python;
    const Framework *triton = python_framework(python, "Triton");
    if (!triton || !python->triton || finding_about(judge, triton)) return;
    const TritonNeeds *needs = python->triton;
    bool has_gpu = first_used_gpu(judge) != NULL,
         has_driver = has_gpu && judge->driver->libcuda.state == LIBRARY_PRESENT;
    Severity when_named = has_gpu ? SEVERITY_ERROR : SEVERITY_WARNING;
    if (needs->no_compiler && variable(judge, "CC")) {
        raise_about(judge, triton, "python.compile-fails/named-compiler", when_named);
        if (needs->compiler && *variable(judge, "CC")) unset_by_fix(judge, "CC");
    } else if (has_gpu && (needs->no_compiler || needs->missing_header)) {
        raise_about(judge, triton, "python.compile-fails/build-tools", SEVERITY_WARNING);
    } else if (has_driver && (needs->no_driver_library || needs->no_link_library)) {
        WITH(judge->out,
             {"folder", .text = path_parent(judge->arena, text_or(judge->driver->libcuda.path, "."))});
        raise_about(judge, triton, "python.compile-fails/driver-library",
                    needs->no_driver_library && variable(judge, "TRITON_LIBCUDA_PATH") ? when_named
                                                                                       : SEVERITY_WARNING);
    } else if (has_gpu && needs->no_ptxas) {
        raise_about(judge, triton, "python.compile-fails/ptxas", SEVERITY_WARNING);
    }
}

/* As torch.utils.cpp_extension finds it: CUDA_HOME, CUDA_PATH, PATH, then the default place. */
static const Toolkit *toolkit_for_extensions(const Judge *judge, const char **found_by) {
    static const char *const HOMES[] = {"CUDA_HOME", "CUDA_PATH"};
    const Toolkit *active = judge->toolkit;
    for (size_t i = 0; i < COUNT_OF(HOMES) && !(active && text_equals(active->selected_by, "--toolkit")); i++)
        VEC_EACH (const HomeVariable, home, judge->snapshot->homes) {
            if (!text_equals(home->variable, HOMES[i])) continue;
            *found_by = HOMES[i];
            VEC_EACH (const Toolkit, toolkit, judge->snapshot->toolkits)
                if (home->state == HOME_TOOLKIT && text_equals(toolkit->path, home->toolkit)) return toolkit;
            return NULL;
        }
    *found_by = active && active->on_path == TRUTH_YES ? "PATH" : "default";
    return active && (active->on_path == TRUTH_YES || !text_equals(active->origin, "pip")) ? active : NULL;
}

void check_extensions_build(Judge *judge) {
    const Framework *framework =
        framework_with_extensions(&judge->manifests->frameworks, judge->snapshot->python);
    const char *found_by = NULL;
    const Toolkit *toolkit = toolkit_for_extensions(judge, &found_by), *matching = NULL;
    if (!framework || !toolkit || !version_known(toolkit->version) ||
        toolkit->version.parts[0] == framework->cuda.parts[0])
        return;
    /* A framework that has to be replaced may come back with another CUDA. */
    const Finding *earlier = finding_about(judge, framework);
    if (earlier && !text_starts_with(earlier->id, "cudnn.")) return;
    VEC_EACH (const Toolkit, other, judge->snapshot->toolkits)
        if (other->bin && other->version.parts[0] == framework->cuda.parts[0] &&
            !text_equals(other->origin, "pip") &&
            (!matching || version_matches(other->version, framework->cuda)))
            matching = other;
    if (matching) with_toolkit_to_use(judge, matching);
    WITH(judge->out, {"nvcc_cuda", .version = version_prefix(toolkit->version, 2)},
         {"nvcc_home", .text = toolkit->path}, {"found_by", .text = found_by},
         {"installable", .flag = cudaenv_can_install(judge, version_make(framework->cuda.parts[0], 9))});
    raise_about(judge, framework, "python.toolkit-mismatch/installed", SEVERITY_WARNING);
}

typedef struct {
    Framework code;      /* what a build would hold */
    const char *refused; /* the first entry that PyTorch or nvcc stops at */
    bool is_known;       /* it has no name such as Hopper, whose meaning changes with PyTorch */
} TorchArchitectures;

static TorchArchitectures read_list(const Judge *judge, const char *text, IntList accepted) {
    Arena *arena = judge->arena;
    TorchArchitectures list = {.is_known = true};
    TextList entries = text_split(arena, text, "; ");
    VEC_EACH (const Text, entry, entries) {
        Version number = pattern_version(arena, "\\A(\\d\\d?\\.\\d)[af]?(?:\\+PTX)?\\z", *entry);
        int sm = number.parts[0] * 10 + number.parts[1];
        if (pattern_matches("\\A(?:native|[A-Z][a-z]+(?:\\+\\w+)?)\\z", *entry)) list.is_known = false;
        else if (!list.refused && (!sm || (accepted.len && !int_list_has(accepted, sm))))
            list.refused = *entry;
        if (sm) int_list_insert(arena, &list.code.architectures, sm);
        if (sm && pattern_matches("\\d\\+PTX", *entry)) int_list_insert(arena, &list.code.ptx, sm);
    }
    return list;
}

void check_architecture_list(Judge *judge) {
    static const char NAME[] = "TORCH_CUDA_ARCH_LIST";
    const Framework *framework =
        framework_with_extensions(&judge->manifests->frameworks, judge->snapshot->python);
    const char *found_by = NULL;
    const Toolkit *toolkit = toolkit_for_extensions(judge, &found_by);
    if (!framework || !toolkit || !text_or(variable(judge, NAME), NULL)) return;
    bool is_usable = toolkit->version.parts[0] == framework->cuda.parts[0];
    TorchArchitectures list =
        read_list(judge, variable(judge, NAME),
                  is_usable ? traits_of_toolkit(judge->manifests, toolkit).architectures : (IntList){0});
    const Gpu *lacking = NULL;
    bool some_run = false;
    EACH_USED_GPU (judge, gpu) {
        if (!gpu->sm || !list.is_known || has_code_for(judge, &list.code, gpu->sm)) some_run = true;
        else lacking = gpu;
    }
    if (!list.refused && (!lacking || some_run)) return;
    with_gpu(judge, lacking);
    WITH(judge->out, {"refused", .text = list.refused},
         {"is_number", .flag = pattern_matches("\\A\\d+\\.\\d\\w?(?:\\+PTX)?\\z", list.refused)},
         {"nvcc_cuda", .version = version_prefix(toolkit->version, 2)},
         {"has_gpu", .flag = first_used_gpu(judge) != NULL});
    raise_finding(judge->out, "python.compile-fails/architectures", severity_here(judge, SEVERITY_ERROR));
    /* With no GPU to go by, PyTorch needs the list. */
    if (first_used_gpu(judge)) unset_by_fix(judge, NAME);
}
