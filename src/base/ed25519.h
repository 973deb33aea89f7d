/* Checks a signature, with libcrypto. */
#pragma once

#include "base/text.h"

/* The key and the signature are in hex. */
bool ed25519_verify(const char *key, const char *signature, Slice message);
