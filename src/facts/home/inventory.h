/* The list of every file that cudaenv put in a toolkit, which tells them from the user's own and shows
 * damage. Files are named from the toolkit's folder, with forward slashes. */
#pragma once

#include "base/record.h"

#define INVENTORY_FILE "cudaenv-files.json"

typedef struct {
    Arena *arena;
    const char *toolkit;
    json_t *files;   /* NULL when the list is missing or cannot be read, and then nothing is known */
    int64_t written; /* when, as in a FileInfo */
} Inventory;

typedef struct {
    bool exists;
    bool is_link, runs;
    uint64_t size;
    const char *content; /* a checksum, or a link's target; NULL in the lists of the first release */
    bool shadowed;       /* the user had a file of this name before, which stayed */
} ListedFile;

/* End both with inventory_close. The second lists all that is in a folder now. */
Inventory inventory_read(Arena *arena, const char *toolkit);
Inventory inventory_take(Arena *arena, const char *folder);
bool inventory_write(const Inventory *inventory, Error *err);
void inventory_close(Inventory *inventory);

ListedFile inventory_get(const Inventory *inventory, const char *file);
void inventory_set(const Inventory *inventory, const char *file, ListedFile listed);
/* A file as it is now. It is read to its end. */
ListedFile inventory_look(const Inventory *inventory, const char *file);
bool listed_files_equal(ListedFile a, ListedFile b);

/* Whether it holds only what cudaenv wrote, so that nothing is lost with it. */
bool inventory_is_ours(const Inventory *inventory, const char *file);
/* Whether `path` is a folder, no link, and open to us. Anything else counts as a file. */
bool inventory_can_enter(Arena *arena, const char *path);
/* Headers and the like, which people patch on purpose. */
bool inventory_is_editable(const char *file);
/* The files that the user has added or changed. */
TextList inventory_users_files(const Inventory *inventory);

typedef struct {
    const char *what; /* of the worst file, as "has lost bin/nvcc"; NULL when there is no damage */
    bool is_vital;    /* that is a program or a shared library */
    TextList edited;  /* the first few that look changed on purpose, which is no damage */
} Damage;

/* Finds files that are gone, empty, of another size or no longer run. With `reads`, those that were written
 * to since the install are compared by checksum too. */
Damage inventory_damage(const Inventory *inventory, bool reads);
