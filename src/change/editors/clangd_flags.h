/* The lists of flags in a .clangd. */
#pragma once

#include "change/editors/workspace.h"

/* nvcc's options, which Clang would underline in every file of a compile_commands.json. */
TextList clangd_removed_flags(const Workspace *space);
/* The toolkit's headers, for all files. */
TextList clangd_toolkit_flags(const Workspace *space);
/* The host compiler's C++ library, for CUDA files. */
TextList clangd_library_flags(const Workspace *space);
/* The project's include folders that its compile_commands.json gives in ways that only nvcc reads. */
TextList clangd_hidden_flags(const Workspace *space);
/* The compile_commands.json that clangd finds by itself, or NULL. */
const char *clangd_commands(const Workspace *space);
