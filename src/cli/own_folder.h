/* Lets the Windows installers put cudaenv's folder on the saved Path, which their own tools would cut short
 * or expand. */
#pragma once

#include "cli/cli.h"

/* Followed by add or remove, then user or system. Not for users. */
#define OWN_FOLDER_COMMAND "__path"
int own_folder_main(const Invocation *call, TextList words);
