#include "report/explain.h"

static void write_nothing_found(Page *page, const Explanation *explanation) {
    if (!explanation->lines) {
        page_paragraph(page, 0, INK_BOLD, "The log is empty.");
        page_paragraph(page, 0, INK_PLAIN,
                       "Errors go to standard error, so put 2>&1 before the pipe or after the file's name.");
        return;
    }
    page_paragraph(page, 0, INK_BOLD, "Nothing that cudaenv recognises as a CUDA problem is in %llu line%s.",
                   (unsigned long long)explanation->lines, explanation->lines == 1 ? "" : "s");
    if (explanation->unexplained) {
        page_paragraph(page, 0, INK_PLAIN, "The first that looks like an error is:");
        page_write(page, INK_PLAIN, "  ");
        page_paragraph(page, 2, INK_DIM, "%s", explanation->unexplained);
    }
    page_paragraph(page, 0, INK_PLAIN, "To test the machine itself, run 'cudaenv doctor'.");
}

const char *explanation_text(Arena *arena, Style style, const Explanation *explanation) {
    Page page = page_new(arena, style);
    if (explanation->heading) page_paragraph(&page, 0, INK_BOLD, "%s", explanation->heading);
    else if (!explanation->findings.len) write_nothing_found(&page, explanation);
    page_findings(&page, explanation->findings);
    if (explanation->aside) {
        page_end_line(&page);
        page_paragraph(&page, 0, INK_DIM, "%s", explanation->aside);
    }
    const char *text = buffer_text(&page.text);
    return text + (*text == '\n');
}

json_t *explanation_json(Arena *arena, const Explanation *explanation) {
    const ErrorCode *code = explanation->code;
    json_t *document = json_pack("{s:i, s:o}", "schema", REPORT_SCHEMA, "findings",
                                 findings_to_json(arena, explanation->findings));
    if (code && (code->runtime || code->driver))
        json_object_set_new(document, "error",
                            json_pack("{s:i, s:s?, s:s?, s:s?}", "number", code->number, "runtime",
                                      code->runtime, "driver", code->driver, "message", code->message));
    else if (code)
        json_object_set_new(document, "xid",
                            json_pack("{s:i, s:s}", "number", code->number, "meaning", code->summary));
    if (explanation->lines)
        json_object_set_new(document, "lines", json_integer((json_int_t)explanation->lines));
    if (explanation->unexplained)
        json_object_set_new(document, "unexplained", json_from_text(arena, explanation->unexplained));
    if (explanation->aside) json_object_set_new(document, "note", json_from_text(arena, explanation->aside));
    return document;
}
