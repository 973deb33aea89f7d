/* Turns errno into an Error. */
#pragma once

#include "base/error.h"

/* Always false. */
bool error_from_errno(Error *err, int number, const char *path);
