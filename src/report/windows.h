/* What the reports show of the things that only Windows has. */
#pragma once

#include "model/snapshot.h"
#include "report/page.h"

void page_windows_facts(Page *page, const WindowsFacts *facts);
/* Where a compiler is: its Visual Studio, or else its path. */
const char *phrase_compiler_place(Arena *arena, const Snapshot *snapshot, const Compiler *compiler);
