#include "report/document.h"

#include <string.h>

void outlet_format(const Outlet *out, const char *format, ...) {
    va_list args;
    va_start(args, format);
    out->write(text_vformat(out->scratch, format, args));
    va_end(args);
}

size_t table_columns(const Table *table) {
    size_t count = 1;
    while (table->titles[count]) count++;
    return count;
}

void table_add_row(Arena *arena, Table *table, const Text *cells) {
    for (size_t i = 0; table->titles[i]; i++) VEC_PUSH(arena, table->cells, text_or(cells[i], ""));
}

void document_fix(const Document *document, const char *fix,
                  void (*write_commands)(const Document *document, const char *lines)) {
    Arena *arena = document->out->scratch;
    Buffer run = {.arena = arena};
    TextList lines = text_split(arena, fix, "\n");
    for (size_t i = 0; i < lines.len; i++) {
        bool command = text_starts_with(lines.items[i], FIX_COMMAND_INDENT);
        buffer_format(&run, command ? "%s\n" : "%s ",
                      text_printable(arena, lines.items[i] + (command ? strlen(FIX_COMMAND_INDENT) : 0)));
        if (i + 1 < lines.len && text_starts_with(lines.items[i + 1], FIX_COMMAND_INDENT) == command)
            continue;
        (command ? write_commands : document->write->paragraph)(document, buffer_text(&run));
        run = (Buffer){.arena = arena};
    }
}

const char *printable_lines(Arena *arena, const char *text) {
    Buffer result = {.arena = arena};
    TextList lines = text_split(arena, text, "\r\n");
    VEC_EACH (const Text, line, lines) buffer_format(&result, "%s\n", text_printable(arena, *line));
    return buffer_text(&result);
}
