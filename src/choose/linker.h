/* Keeps integration/linker/real-ld in the cache, where GCC can run it. */
#ifndef CUDAENV_CHOOSE_LINKER_H
#define CUDAENV_CHOOSE_LINKER_H

#include "choose/choose.h"

/* Its folder, for COMPILER_PATH; NULL when it cannot be put there. */
const char *linker_folder(const Chooser *chooser);

#endif
