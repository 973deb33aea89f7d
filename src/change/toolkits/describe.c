/* A plan in words and in JSON. */
#include "base/path.h"
#include "change/toolkits/install.h"
#include "facts/home/address.h"

const char *install_size_text(Arena *arena, uint64_t bytes) {
    if (bytes >= 1000000000) return text_format(arena, "%.1f GB", (double)bytes / 1e9);
    return bytes >= 1000000 ? text_format(arena, "%.0f MB", (double)bytes / 1e6)
                            : text_format(arena, "%.0f kB", (double)bytes / 1e3);
}

static void add_line(Buffer *text, const char *label, const char *line) {
    buffer_format(text, "  %-10s%s\n", label, text_printable(text->arena, line));
}

const char *install_describe(Arena *arena, const InstallPlan *plan) {
    const Receipt *receipt = &plan->receipt;
    Buffer text = {.arena = arena};
    TextList origins = {0}, licences = {0};
    bool brings_gcc = false;
    buffer_format(
        &text, "CUDA %s for %s%s%s%s\n", receipt->label.text, text_printable(arena, receipt->platform),
        receipt->profile ? text_format(arena, ", %s profile", PROFILE_NAMES[receipt->profile]) : "",
        receipt->with.len ? ", with " : "", text_printable(arena, text_join(arena, receipt->with, ", ")));
    VEC_EACH (const Text, reason, plan->reasons)
        add_line(&text, reason == plan->reasons.items ? "Why" : "", *reason);
    if (plan->is_done) {
        VEC_EACH (const Text, note, plan->notes) add_line(&text, "Note", *note);
        return buffer_text(&text);
    }
    VEC_EACH (const Package, package, plan->packages) {
        text_list_add_new(arena, &origins, address_shown(arena, package->base));
        if (package->kind == PACKAGE_COMPILER) brings_gcc = true;
        else text_list_add_new(arena, &licences, package->licence);
    }
    VEC_EACH (const Text, origin, origins) add_line(&text, origin == origins.items ? "From" : "", *origin);
    if (plan->damage)
        add_line(&text, "Repairing", text_format(arena, "%s, which %s", plan->destination, plan->damage));
    else add_line(&text, plan->extends ? "Adding to" : "Into", plan->destination);
    add_line(&text, "Download",
             text_format(arena, "%s in %zu archive%s%s", install_size_text(arena, plan->download_bytes),
                         plan->packages.len, plan->packages.len == 1 ? "" : "s",
                         plan->cached_bytes ? text_format(arena, "; %s are at hand already",
                                                          install_size_text(arena, plan->cached_bytes))
                                            : ""));
    if (plan->disk_bytes)
        add_line(&text, "Disk",
                 text_format(arena, "about %s, unpacked", install_size_text(arena, plan->disk_bytes)));
    add_line(&text, "Licence", text_format(arena, "NVIDIA's terms apply: %s", plan->licence_address));
    if (licences.len)
        add_line(&text, "", text_format(arena, "The archives name: %s", text_join(arena, licences, "; ")));
    if (brings_gcc)
        add_line(&text, "Compiler",
                 text_format(arena, "GCC %s, under the GNU GPL", receipt->compiler_version.text));
    VEC_EACH (const Text, note, plan->notes) add_line(&text, "Note", *note);
    return buffer_text(&text);
}

json_t *install_plan_json(Arena *arena, const InstallPlan *plan) {
    const Receipt *receipt = &plan->receipt;
    json_t *archives = json_array();
    VEC_EACH (const Package, package, plan->packages)
        json_array_append_new(
            archives,
            json_pack("{s:s,s:s,s:o,s:s,s:I,s:o}", "name", package->name, "version", package->version, "url",
                      json_from_text(arena,
                                     address_shown(arena, address_join(arena, package->base, package->path))),
                      "sha256", package->sha256, "size", (json_int_t)package->size, "license",
                      json_from_text(arena, package->licence)));
    return json_pack(
        "{s:i,s:s,s:s,s:o,s:s,s:s,s:o,s:o,s:o,s:b,s:o,s:o,s:I,s:I,s:o}", "schema", 1, "version",
        receipt->label.text, "nvcc", receipt->nvcc.text, "platform", json_from_text(arena, receipt->platform),
        "source", SOURCE_NAMES[receipt->source], "profile", PROFILE_NAMES[receipt->profile], "with",
        json_from_texts(arena, receipt->with), "lacking", json_from_texts(arena, receipt->lacking), "path",
        json_from_text(arena, plan->destination), "changed", !plan->is_done, "reasons",
        json_from_texts(arena, plan->reasons), "notes", json_from_texts(arena, plan->notes), "download_bytes",
        (json_int_t)plan->download_bytes, "disk_bytes", (json_int_t)plan->disk_bytes, "archives", archives);
}

const char *install_list_archives(Arena *arena, PackageList packages) {
    Buffer text = {.arena = arena};
    VEC_EACH (const Package, package, packages)
        buffer_format(&text, "  %8s  %s\n", install_size_text(arena, package->size),
                      path_name(package->path));
    return buffer_text(&text);
}
