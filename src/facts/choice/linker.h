/* Keeps integration/linker/real-ld in the cache, where GCC can run it. */
#pragma once

#include "facts/choice/choose.h"

/* Its folder, for COMPILER_PATH; NULL when it cannot be put there. */
const char *linker_folder(const Chooser *chooser);
