#include "base/ed25519.h"

#include <openssl/crypto.h>
#include <openssl/evp.h>

bool ed25519_verify(const char *key, const char *signature, Slice message) {
    long key_len = 0, signature_len = 0;
    unsigned char *key_bytes = OPENSSL_hexstr2buf(key, &key_len),
                  *signature_bytes = OPENSSL_hexstr2buf(signature, &signature_len);
    EVP_PKEY *public_key = EVP_PKEY_new_raw_public_key(EVP_PKEY_ED25519, NULL, key_bytes, (size_t)key_len);
    EVP_MD_CTX *context = EVP_MD_CTX_new();
    bool ok = public_key && context && EVP_DigestVerifyInit(context, NULL, NULL, NULL, public_key) == 1 &&
              EVP_DigestVerify(context, signature_bytes, (size_t)signature_len,
                               (const unsigned char *)message.data, message.len) == 1;
    EVP_MD_CTX_free(context);
    EVP_PKEY_free(public_key);
    OPENSSL_free(key_bytes);
    OPENSSL_free(signature_bytes);
    return ok;
}
