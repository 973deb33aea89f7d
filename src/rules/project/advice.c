#include "rules/project/faults.h"

#include "base/path.h"
const char *advice_architecture(const Review *review, int sm) {
    Arena *arena = review->arena;
    switch (review->product->system) {
    case SYSTEM_CMAKE: return text_format(arena, "in CMake, that is %d in CMAKE_CUDA_ARCHITECTURES", sm);
    case SYSTEM_MSBUILD:
        return text_format(arena, "under CUDA C/C++ > Device > Code Generation, that is compute_%d,sm_%d", sm,
                           sm);
    case SYSTEM_VCBUILD:
        return text_format(arena, "in the CUDA build rule, that is sm_%d under GPU Architecture", sm);
    default: return text_format(arena, "for nvcc, that is -arch=sm_%d", sm);
    }
}

const char *advice_compile_as_cuda(const Review *review, const Unit *unit) {
    bool named_so = text_equals(path_extension(review->arena, unit->path), ".cu");
    switch (review->product->system) {
    case SYSTEM_CMAKE:
        return named_so ? "Take away its LANGUAGE property."
                        : "Rename it to end in .cu, or give it the property LANGUAGE CUDA with "
                          "set_source_files_properties.";
    case SYSTEM_MSBUILD:
        return "In the file's properties, set Item Type to \"CUDA C/C++\". Tick CUDA under Build "
               "Dependencies > Build Customizations first.";
    case SYSTEM_VCBUILD:
        return "Name it .cu, and choose the CUDA build rule as its Tool in the file's properties.";
    default:
        return named_so ? "Compile it with nvcc."
                        : "Rename it to end in .cu and compile it with nvcc, or use 'nvcc -x cu'.";
    }
}

const char *advice_separable(const Review *review) {
    switch (review->product->system) {
    case SYSTEM_CMAKE:
        return text_format(
            review->arena,
            "Turn separable compilation on, for every target that has a part in it:\n" FIX_COMMAND_INDENT
            "set_target_properties(%s PROPERTIES CUDA_SEPARABLE_COMPILATION ON)",
            review->product->name);
    case SYSTEM_MSBUILD: return "Under CUDA C/C++ > Common, set Generate Relocatable Device Code to Yes.";
    default: return "Compile the CUDA files with -rdc=true, and link them with nvcc.";
    }
}

const char *advice_link(const Review *review, const char *library) {
    Arena *arena = review->arena;
    switch (review->product->system) {
    case SYSTEM_CMAKE:
        return text_format(arena,
                           "Add:\n" FIX_COMMAND_INDENT
                           "find_package(CUDAToolkit REQUIRED)\n" FIX_COMMAND_INDENT
                           "target_link_libraries(%s PRIVATE CUDA::%s)",
                           review->product->name, text_equals(library, "cuda") ? "cuda_driver" : library);
    case SYSTEM_MSBUILD:
    case SYSTEM_VCBUILD:
        return text_format(arena,
                           "Add %s.lib under Linker > Input > Additional Dependencies, for all "
                           "configurations. Additional Library "
                           "Directories must have $(CUDA_PATH)\\lib\\$(PlatformName), unless CUDA's build "
                           "customisations are ticked.",
                           library);
    default:
        return text_format(arena, "Put -L%s/lib64 -l%s after the objects%s.",
                           text_or(review->workshop->toolkit_path, "$(CUDA_HOME)"), library,
                           text_equals(library, "cudart") ? ", or link with nvcc" : "");
    }
}
