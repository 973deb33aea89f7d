/* The readers of each file format. Each adds what it finds to `reader->binary`. */
#pragma once

#include "formats/binary/binary.h"
#include "formats/binary/view.h"

enum { MAX_IMPORTS = 4096, MAX_NAME_BYTES = 256, SCRATCH_BYTES = 1 << 16 };

/* What the readers of one file, and of its members, share. */
typedef struct {
    Arena *arena;
    Binary *binary;
    CodeList container;             /* the code of the container in hand */
    CodeList distinct;              /* all code met so far */
    uint64_t empty_cubin_size[128]; /* the latest for each architecture */
    struct ZSTD_DCtx_s *zstd;
    bool imports_only;
    char *scratch; /* for a search path or a small cubin */
} BinaryReader;

typedef enum {
    FORMAT_NONE,
    FORMAT_ELF,
    FORMAT_PE,
    FORMAT_COFF,
    FORMAT_FATBIN,
    FORMAT_AR,
    FORMAT_THIN_AR,
    FORMAT_ZIP,
} BinaryFormat;

/* signature.c */
bool format_of(View file, BinaryFormat *format, Error *err);
/* For the first four formats. */
bool read_compiled(BinaryReader *reader, View file, BinaryFormat format, Error *err);

bool read_elf(BinaryReader *reader, View file, Error *err);
bool read_pe(BinaryReader *reader, View file, Error *err);
bool read_coff(BinaryReader *reader, View file, Error *err);
bool read_static_library(BinaryReader *reader, View file, Error *err);
bool read_wheel(BinaryReader *reader, View file, Error *err);

/* fatbin.c */
/* Reads the containers of a section, if its name is one of nvcc's. `unread` starts as the file's size. */
bool read_code_section(BinaryReader *reader, const char *name, View file, uint64_t offset, uint64_t size,
                       uint64_t *unread, Error *err);
bool read_containers(BinaryReader *reader, View bytes, CodeRole role, Error *err);
/* For a file that is one piece of code. */
bool add_lone_code(BinaryReader *reader, Code code, Error *err);
void reader_finish(BinaryReader *reader);

/* cubin.c */
typedef struct {
    Code code;
    bool has_functions;
    Version built_with;
} Cubin;

bool cubin_read(View file, Cubin *cubin, Error *err);
