/* What a compiled file holds for CUDA, with no judgement. Nothing in it is run or loaded. */
#pragma once

#include "model/snapshot.h"

typedef enum { CODE_UNKNOWN, CODE_MACHINE, CODE_PTX, CODE_LTO } CodeKind;

/* Code for one architecture. */
typedef struct {
    CodeKind kind;
    int sm;
    char suffix;              /* 'a' for this architecture alone, 'f' for its family, or 0 */
    int isa_major, isa_minor; /* of PTX */
    size_t images;
} Code;
typedef VEC(Code) CodeList;

typedef enum {
    ROLE_LOADED,     /* the driver picks from it */
    ROLE_LINK_INPUT, /* relocatable code, for the device linker */
    ROLE_EMPTY,      /* it has no function, like the one that nvcc's link step adds */
} CodeRole;

/* The containers that offer the same choice of code. The driver picks from each container on its own, so a
 * union over a file would mislead. */
typedef struct {
    CodeRole role;
    CodeList code; /* sorted */
    size_t containers;
} KernelSet;

typedef enum {
    BINARY_PROGRAM,
    BINARY_SHARED_LIBRARY,
    BINARY_STATIC_LIBRARY,
    BINARY_OBJECT,
    BINARY_CUBIN,
    BINARY_FATBIN,
    BINARY_PTX,
    BINARY_WHEEL,
} BinaryKind;

typedef struct Binary Binary;
struct Binary {
    const char *path; /* as given, or inside its wheel */
    BinaryKind kind;
    Os os;
    const char *arch; /* the processor, in uname's word */
    bool opaque;      /* it has no section table, so code may have been missed */
    bool has_code_section;
    VEC(KernelSet) sets;
    Version built_with; /* the CUDA release that its first readable machine code names */
    TextList needs;     /* every shared library that it imports */
    const char *own_name, *rpath, *runpath, *interpreter;
    bool skips_default_folders; /* linked with -z nodefaultlib */
    VEC(Binary) members;        /* of a wheel */
};

/* Fails with ERR_INPUT for a file that is damaged, past a limit, or of no kind above. */
bool binary_read_file(Arena *arena, const char *path, Binary *binary, Error *err);
bool binary_read_bytes(Arena *arena, Slice bytes, Binary *binary, Error *err);
/* Only what a loader needs of a program or library: its code is not looked at. Fails with ERR_USAGE
 * for a file of another kind. */
bool binary_read_imports(Arena *arena, Slice bytes, Binary *binary, Error *err);

/* Merges `code` into a sorted list. */
void code_list_add(Arena *arena, CodeList *list, Code code);
bool code_same(const Code *a, const Code *b);
/* All code in this role, a wheel's members included. */
CodeList binary_code(Arena *arena, const Binary *binary, CodeRole role);
/* The role of the code that decides whether it runs: an object built with -rdc has only link input. */
CodeRole binary_deciding_role(const Binary *binary);
/* "sm_90a" or "compute_80" */
const char *code_name(Arena *arena, const Code *code);
/* Of the code of this kind, separated by spaces. */
const char *code_names(Arena *arena, CodeList list, CodeKind kind);
