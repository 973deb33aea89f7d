#include "facts/python/parts.h"

void python_read(const Machine *machine, const Host *host, const Interpreter *interpreter) {
    SitePackages installed = list_distributions(machine, host, interpreter->sites);
    read_frameworks(&installed, interpreter->python);
    list_libraries(&installed);
    predict_imports(&installed, interpreter);
    find_triton_needs(&installed, interpreter);
    find_cudnn(machine, host, interpreter);
    find_shadowing(machine, host, interpreter);
    interpreter->python->is_read = true;
}

TextList python_installed(const Machine *machine, const Interpreter *interpreter) {
    SitePackages installed = list_distributions(machine, NULL, interpreter->sites);
    TextList lines = {0};
    VEC_EACH (const InstalledPackage, package, installed.all) {
        Framework described = {0};
        describe_package(&installed, package, &described);
        if (text_equals(described.installer, "conda")) continue;
        VEC_PUSH(machine->arena, lines,
                 text_format(machine->arena, "%s==%s%s", package->name, package->version,
                             text_equals(described.installer, "local") ? " @ local" : ""));
    }
    text_list_sort(lines);
    return lines;
}
