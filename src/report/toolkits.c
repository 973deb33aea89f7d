#include "report/toolkits.h"

#include "knowledge/fit.h"
#include "model/diagnosis.h"
#include "rules/choice/chooser.h"

typedef const Toolkit *ToolkitPointer;
typedef VEC(ToolkitPointer) ToolkitOrder;

static ToolkitOrder newest_first(Arena *arena, const Snapshot *snapshot) {
    ToolkitOrder order = {0};
    VEC_EACH (const Toolkit, toolkit, snapshot->toolkits) {
        ToolkitPointer *slot = VEC_ADD(arena, order);
        for (; slot > order.items && version_compare(toolkit_name(slot[-1]), toolkit_name(toolkit)) < 0;
             slot--)
            slot[0] = slot[-1];
        *slot = toolkit;
    }
    return order;
}

const char *report_toolkits(Arena *arena, Style style, const Snapshot *snapshot, const char *pinned) {
    Page page = page_new(arena, style);
    ToolkitOrder order = newest_first(arena, snapshot);
    if (!order.len) page_paragraph(&page, 0, INK_PLAIN, "No toolkit is installed. 'cudaenv setup' gets one.");
    VEC_EACH (const ToolkitPointer, each, order) {
        const Toolkit *toolkit = *each;
        TextList roles = {0};
        if (toolkit->active) VEC_PUSH(arena, roles, "active");
        if (toolkit->use_default) VEC_PUSH(arena, roles, "default");
        if (text_equals(toolkit->path, pinned)) VEC_PUSH(arena, roles, "pinned");
        page_write(&page, toolkit->active ? INK_GOOD : INK_BOLD, "%c %-9s", toolkit->active ? '*' : ' ',
                   text_or(toolkit_name(toolkit).text, "unknown"));
        page_write(&page, INK_DIM, "%-14s", toolkit->origin);
        page_write(&page, INK_PLAIN, "%s", toolkit->path);
        if (roles.len) page_write(&page, INK_GOOD, "  (%s)", text_join(arena, roles, ", "));
        page_end_line(&page);
    }
    return buffer_text(&page.text);
}

json_t *report_toolkits_json(Arena *arena, const Snapshot *snapshot, const char *pinned) {
    json_t *toolkits = json_array();
    ToolkitOrder order = newest_first(arena, snapshot);
    VEC_EACH (const ToolkitPointer, each, order) {
        const Toolkit *toolkit = *each;
        json_array_append_new(toolkits,
                              json_pack("{s:o, s:s?, s:s?, s:s, s:b, s:b, s:b}", "path",
                                        json_from_text(arena, toolkit->path), "version",
                                        text_or(toolkit->version.text, NULL), "label",
                                        text_or(toolkit->label.text, NULL), "origin", toolkit->origin,
                                        "active", toolkit->active, "use_default", toolkit->use_default,
                                        "pinned", text_equals(toolkit->path, pinned)));
    }
    return json_pack("{s:i, s:o}", "schema", REPORT_SCHEMA, "toolkits", toolkits);
}

/* Only our own toolkits have a label. nvcc's version would not do, since several updates share one. */
static bool is_installed(const Snapshot *snapshot, Version release) {
    VEC_EACH (const Toolkit, toolkit, snapshot->toolkits)
        if (version_known(toolkit->label) && version_compare(toolkit->label, release) == 0) return true;
    return false;
}

static Truth is_compatible(Arena *arena, const Manifests *manifests, const Snapshot *snapshot,
                           Version release) {
    const Release *row = manifests_release(manifests, release);
    if (!row) return TRUTH_UNKNOWN;
    ToolkitTraits traits = traits_of_release(row);
    return truth_of(release_fits_machine(arena, manifests, &traits, snapshot));
}

const char *report_available(Arena *arena, Style style, const Manifests *manifests, const Snapshot *snapshot,
                             VersionList releases) {
    Page page = page_new(arena, style);
    if (!releases.len)
        page_paragraph(&page, 0, INK_PLAIN,
                       "This source offers no release for this machine. If it is a conda mirror, give it "
                       "with --channel.");
    for (size_t i = releases.len; i > 0; i--) {
        Version release = releases.items[i - 1];
        Truth fit = is_compatible(arena, manifests, snapshot, release);
        TextList remarks = {0};
        if (is_installed(snapshot, release)) VEC_PUSH(arena, remarks, "installed");
        if (fit != TRUTH_YES)
            VEC_PUSH(arena, remarks,
                     fit == TRUTH_NO ? "is not compatible with this machine's driver, GPU or glibc"
                                     : "newer than cudaenv's knowledge");
        page_write(&page, fit == TRUTH_NO ? INK_DIM : INK_BOLD, "%-*s", remarks.len ? 9 : 0, release.text);
        page_paragraph(&page, 9, INK_DIM, "%s", text_join(arena, remarks, "; "));
    }
    return buffer_text(&page.text);
}

json_t *report_available_json(Arena *arena, const Manifests *manifests, const Snapshot *snapshot,
                              VersionList releases) {
    json_t *available = json_array();
    for (size_t i = releases.len; i > 0; i--) {
        Version release = releases.items[i - 1];
        Truth fit = is_compatible(arena, manifests, snapshot, release);
        json_array_append_new(available, json_pack("{s:s, s:b, s:o}", "label", release.text, "installed",
                                                   is_installed(snapshot, release), "suits",
                                                   fit ? json_boolean(fit == TRUTH_YES) : json_null()));
    }
    return json_pack("{s:i, s:o}", "schema", REPORT_SCHEMA, "available", available);
}
