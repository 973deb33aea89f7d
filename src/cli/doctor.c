#include "cli/examination.h"

#include "facts/home/settings.h"
#include "report/doctor_document.h"
#include "report/fleet/formats.h"
#include "report/report.h"
#include "rules/checks/judge.h"
#include "rules/checks/require.h"
#include "rules/fleet/redact.h"

static const Option OPTIONS[] = {
    {"quick", NULL, "compile nothing and start no CUDA context"},
    {"no-cache", NULL, "build the probes even when nothing has changed since they were built"},
    OPTION_TOOLKIT,
    OPTION_DEVICE,
    OPTION_PYTHON,
    {"deep", NULL, "also run one operation on the GPU in each CUDA library and Python framework"},
    OPTION_REQUIRE,
    {"strict", NULL, "exit 1 on warnings too"},
    {"from", "FILE", "judge a saved snapshot or report; - is standard input"},
    OPTION_REDACT,
    OPTIONS_EXAMINE_MORE,
    {0},
};

static bool load_saved(Invocation *call, const char *path, Diagnosis *diagnosis, Error *err) {
    return options_exclude(call, "from", "root", err) && options_exclude(call, "from", "toolkit", err) &&
           options_exclude(call, "from", "device", err) && options_exclude(call, "from", "python", err) &&
           diagnosis_load(call, path, diagnosis, err);
}

static int print_diagnosis(const Invocation *call, const Diagnosis *diagnosis, int status) {
    Arena *arena = call->arena;
    if (call->json) return print_json(call, diagnosis_to_json(arena, diagnosis), status);
    if (call->format == FORMAT_TEXT)
        return print_text(report_doctor(arena, output_style(call), diagnosis), status);
    Outlet out = output_open();
    Document document = output_document(call, &out);
    Member *member = member_new(arena, arena, diagnosis, NULL);
    if (call->format == FORMAT_PROMETHEUS) host_write_prometheus(&out, member);
    else if (call->format == FORMAT_JUNIT)
        host_write_junit(&out, member->name, diagnosis, option_value(call, "strict") != NULL);
    else doctor_write_document(&document, diagnosis);
    return output_close(&out, status);
}

static int run(Invocation *call) {
    Diagnosis diagnosis = {0};
    RequirementList requirements = {0};
    Error err;
    const char *saved = option_value(call, "from");
    ExamineOptions options = {.skip = option_value(call, "quick") ? "--quick runs none" : NULL,
                              .read_python = true,
                              .deep = option_value(call, "deep") != NULL,
                              .libraries = option_value(call, "deep") ? LIBRARIES_INSTALLED : LIBRARIES_NONE};
    if (!options_exclude(call, "deep", "quick", &err) || !options_exclude(call, "deep", "root", &err) ||
        !options_exclude(call, "deep", "from", &err))
        return print_error(call->arena, &err);
    Settings settings;
    if (!option_value(call, "no-cache") && settings_load(call->arena, &call->env, &settings, &err))
        options.cache = settings.cache;
    VEC_EACH (const GivenOption, given, call->options)
        if (text_equals(given->name, "require") &&
            !requirements_parse(call->arena, given->value, &requirements, &err))
            return print_error(call->arena, &err);
    if (!(saved ? load_saved(call, saved, &diagnosis, &err)
                : examine_as_asked(call, options, &diagnosis, &err)))
        return print_error(call->arena, &err);
    if (diagnosis.snapshot.host.os == OS_MACOS)
        return print_text("CUDA ended on macOS with 10.2, so there is nothing to set up there.\n",
                          STATUS_FAILED);

    judge(call->arena, &call->manifests, &diagnosis);
    bool met = requirements_check(call->arena, &call->manifests, requirements, &diagnosis);
    bool too_warned = option_value(call, "strict") && findings_count(diagnosis.findings, SEVERITY_WARNING);
    int status = diagnosis.verdict >= VERDICT_BROKEN || !met || too_warned ? STATUS_FAILED : STATUS_OK;
    if (option_value(call, "redact")) redact_diagnoses(call->arena, &diagnosis, 1);
    return print_diagnosis(call, &diagnosis, status);
}

const Command doctor_command = {
    .name = "doctor",
    .summary = "Check this machine, prove CUDA on its GPUs, and say what to fix",
    .details = "Finds the GPUs, driver, toolkit and compiler, builds three small programs with\n"
               "your nvcc, runs them on each GPU and checks their results. It changes no setting.",
    .options = OPTIONS,
    .run = run,
    .flags = NEEDS_MANIFESTS | REPORTS | PUBLISHES,
};
