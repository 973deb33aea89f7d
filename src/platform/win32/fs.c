#include "platform/fs.h"

#include "base/path.h"
#include "platform/win32/win32.h"

#include <sddl.h>
#include <winioctl.h>

enum { SCANNER_WAIT_MS = 60 * 1000, REFUSAL_WAIT_MS = 3 * 1000, LONGEST_PAUSE_MS = 500 };

/* INVALID_HANDLE_VALUE on failure, with the reason left for GetLastError. */
static HANDLE open_path(const char *path, DWORD access, DWORD disposition, DWORD flags) {
    Arena *scratch = arena_new();
    HANDLE file =
        CreateFileW(wide_path(scratch, path), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                    NULL, disposition, flags, NULL);
    DWORD failure = GetLastError();
    arena_free(scratch);
    SetLastError(failure);
    return file;
}

static HANDLE open_to_inspect(const char *path, DWORD flags) {
    return open_path(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS | flags);
}

FileInfo fs_info(const char *path) {
    HANDLE file = open_to_inspect(path, 0);
    if (file == INVALID_HANDLE_VALUE) {
        DWORD failure = GetLastError();
        bool denied = failure == ERROR_ACCESS_DENIED || failure == ERROR_SHARING_VIOLATION;
        return (FileInfo){.kind = denied ? FILE_DENIED : FILE_ABSENT};
    }
    BY_HANDLE_FILE_INFORMATION status;
    bool on_disk = GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &status);
    CloseHandle(file);
    if (!on_disk) return (FileInfo){.kind = FILE_SPECIAL};
    int64_t modified = (int64_t)((uint64_t)status.ftLastWriteTime.dwHighDateTime << 32 |
                                 status.ftLastWriteTime.dwLowDateTime);
    if (status.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY)
        return (FileInfo){.kind = FILE_FOLDER, .modified = modified};
    return (FileInfo){
        .kind = FILE_REGULAR,
        .size = (uint64_t)status.nFileSizeHigh << 32 | status.nFileSizeLow,
        .modified = modified,
        .read_only = (status.dwFileAttributes & FILE_ATTRIBUTE_READONLY) != 0,
        .executable = true,
    };
}

/* The start of REPARSE_DATA_BUFFER, which only the driver kit declares. Offsets and lengths are in bytes. */
typedef struct {
    ULONG tag;
    USHORT data_length, reserved, target_offset, target_length, shown_offset, shown_length;
    wchar_t names[MAXIMUM_REPARSE_DATA_BUFFER_SIZE / sizeof(wchar_t)];
} LinkData;

const char *fs_read_link(Arena *arena, const char *path) {
    HANDLE file = open_to_inspect(path, FILE_FLAG_OPEN_REPARSE_POINT);
    if (file == INVALID_HANDLE_VALUE) return NULL;
    LinkData link = {0};
    DWORD size = 0;
    bool read = DeviceIoControl(file, FSCTL_GET_REPARSE_POINT, NULL, 0, &link, sizeof link, &size, NULL);
    CloseHandle(file);
    if (!read || (link.tag != IO_REPARSE_TAG_SYMLINK && link.tag != IO_REPARSE_TAG_MOUNT_POINT)) return NULL;
    /* A symbolic link has four bytes of flags before its names, and a junction none. */
    size_t start = link.target_offset / 2U + (link.tag == IO_REPARSE_TAG_SYMLINK ? 2U : 0U);
    size_t count = link.target_length / 2U;
    if (start + count > COUNT_OF(link.names)) return NULL;
    const char *target = utf8_from_units(arena, link.names + start, count).data;
    if (text_starts_with(target, "\\??\\UNC\\")) return text_format(arena, "\\%s", target + 7);
    return text_starts_with(target, "\\??\\") ? target + 4 : target;
}

const char *fs_real_path(Arena *arena, const char *path) {
    HANDLE file = open_to_inspect(path, 0);
    if (file == INVALID_HANDLE_VALUE) return NULL;
    DWORD size = GetFinalPathNameByHandleW(file, NULL, 0, VOLUME_NAME_DOS) + 1;
    wchar_t *final = arena_alloc(arena, size * sizeof *final);
    DWORD len = GetFinalPathNameByHandleW(file, final, size, VOLUME_NAME_DOS);
    CloseHandle(file);
    /* RAM disks and some network drives cannot name their files this way. */
    return path_from_wide(arena, len && len < size ? final : wide_path(arena, path));
}

TextList fs_list(Arena *arena, const char *folder) {
    TextList names = {0};
    WIN32_FIND_DATAW entry;
    HANDLE listing = FindFirstFileW(wide_path(arena, path_join(arena, folder, "*")), &entry);
    if (listing == INVALID_HANDLE_VALUE) return names;
    do {
        const char *name = text_from_wide(arena, entry.cFileName);
        if (!text_equals(name, ".") && !text_equals(name, "..")) VEC_PUSH(arena, names, name);
    } while (FindNextFileW(listing, &entry));
    FindClose(listing);
    text_list_sort(names);
    return names;
}

bool fs_map(const char *path, Slice *contents) {
    HANDLE file = open_path(path, GENERIC_READ, OPEN_EXISTING, 0);
    if (file == INVALID_HANDLE_VALUE) return false;
    LARGE_INTEGER size = {0};
    HANDLE mapping =
        GetFileSizeEx(file, &size) ? CreateFileMappingW(file, NULL, PAGE_READONLY, 0, 0, NULL) : NULL;
    const char *view = mapping ? MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, 0) : NULL;
    if (mapping) CloseHandle(mapping);
    CloseHandle(file);
    if (view) *contents = (Slice){view, (size_t)size.QuadPart};
    return view != NULL;
}

void fs_unmap(Slice contents) {
    UnmapViewOfFile(contents.data);
}

static bool write_file(const char *path, Slice contents, bool flush, Error *err) {
    HANDLE file = open_path(path, GENERIC_WRITE, CREATE_ALWAYS, FILE_ATTRIBUTE_NORMAL);
    if (file == INVALID_HANDLE_VALUE) return error_from_win32(err, GetLastError(), path);
    DWORD failure = 0;
    for (size_t done = 0; done < contents.len && !failure;) {
        DWORD len = (DWORD)(contents.len - done < INT32_MAX ? contents.len - done : INT32_MAX);
        if (!WriteFile(file, contents.data + done, len, &len, NULL)) failure = GetLastError();
        done += len;
    }
    if (!failure && flush && !FlushFileBuffers(file)) failure = GetLastError();
    CloseHandle(file);
    return !failure || error_from_win32(err, failure, path);
}

bool fs_write(const char *path, Slice contents, Error *err) {
    return write_file(path, contents, false, err);
}

bool fs_replace(Arena *arena, const char *path, Slice contents, Error *err) {
    const char *file = text_or(fs_real_path(arena, path), path);
    const char *aside = text_format(arena, "%s.cudaenv-%lu", file, GetCurrentProcessId());
    if (write_file(aside, contents, true, err) && fs_rename(aside, file, err)) return true;
    DeleteFileW(wide_path(arena, aside));
    return error_context(err, "%s", path);
}

/* Some virus scanners hold a new file open for up to a minute. Pauses, unless the failure is of another kind
 * or the wait is over. */
static bool wait_for_scanner(DWORD failure, bool moves_folder, DWORD *waited_ms) {
    /* A folder is denied while a file in it is open. Any other
     * denial mostly means a running program or a lack of rights. */
    bool held = failure == ERROR_SHARING_VIOLATION || failure == ERROR_LOCK_VIOLATION ||
                (moves_folder && failure == ERROR_ACCESS_DENIED);
    DWORD limit = held                                                               ? SCANNER_WAIT_MS
                  : failure == ERROR_ACCESS_DENIED || failure == ERROR_DIR_NOT_EMPTY ? REFUSAL_WAIT_MS
                                                                                     : 0;
    DWORD pause = *waited_ms < LONGEST_PAUSE_MS ? *waited_ms + 10 : LONGEST_PAUSE_MS;
    if (*waited_ms >= limit) return false;
    Sleep(pause);
    *waited_ms += pause;
    return true;
}

bool fs_rename(const char *from, const char *to, Error *err) {
    Arena *scratch = arena_new();
    bool folder = fs_info(from).kind == FILE_FOLDER;
    DWORD flags = MOVEFILE_WRITE_THROUGH | (folder ? 0 : MOVEFILE_REPLACE_EXISTING), failure = 0,
          waited_ms = 0;
    do failure = MoveFileExW(wide_path(scratch, from), wide_path(scratch, to), flags) ? 0 : GetLastError();
    while (wait_for_scanner(failure, folder, &waited_ms));
    arena_free(scratch);
    return !failure || error_from_win32(err, failure, to);
}

bool fs_symlink(const char *target, const char *path, Error *err) {
    enum { ALLOW_UNPRIVILEGED = 2 };
    Arena *scratch = arena_new();
    const char *reached = path_from(scratch, path_parent(scratch, path), target);
    DWORD flags =
        ALLOW_UNPRIVILEGED | (fs_info(reached).kind == FILE_FOLDER ? SYMBOLIC_LINK_FLAG_DIRECTORY : 0);
    const wchar_t *wide_target = wide_from_text(scratch, text_replace(scratch, target, "/", "\\"));
    bool ok = CreateSymbolicLinkW(wide_path(scratch, path), wide_target, flags) ||
              error_from_win32(err, GetLastError(), path);
    arena_free(scratch);
    return ok;
}

bool fs_hard_link(const char *existing, const char *path, Error *err) {
    Arena *scratch = arena_new();
    bool ok = CreateHardLinkW(wide_path(scratch, path), wide_path(scratch, existing), NULL) ||
              error_from_win32(err, GetLastError(), path);
    arena_free(scratch);
    return ok;
}

bool fs_make_folders(Arena *arena, const char *path, Error *err) {
    if (fs_info(path).kind == FILE_FOLDER) return true;
    const wchar_t *wide = wide_path(arena, path);
    const char *full = path_from_wide(arena, wide), *parent = path_parent(arena, full);
    if (path_is_windows(parent) && !text_equals(parent, full) && !fs_make_folders(arena, parent, err))
        return false;
    if (CreateDirectoryW(wide, NULL)) return true;
    DWORD failure = GetLastError();
    return fs_info(path).kind == FILE_FOLDER || error_from_win32(err, failure, path);
}

const char *fs_make_private_folder(Arena *arena, const char *parent, Error *err) {
    /* Nothing inherited; all rights for the owner, the system and administrators. */
    static const wchar_t RIGHTS[] = L"D:P(A;OICI;FA;;;OW)(A;OICI;FA;;;SY)(A;OICI;FA;;;BA)";
    SECURITY_ATTRIBUTES security = {.nLength = sizeof security};
    DWORD failure = ERROR_ALREADY_EXISTS;
    if (!ConvertStringSecurityDescriptorToSecurityDescriptorW(RIGHTS, SDDL_REVISION_1,
                                                              &security.lpSecurityDescriptor, NULL))
        failure = GetLastError();
    const char *path = NULL;
    for (DWORD number = GetTickCount(); failure == ERROR_ALREADY_EXISTS; number++) {
        path = path_join(arena, parent, text_format(arena, "cudaenv-%lx-%lx", GetCurrentProcessId(), number));
        failure = CreateDirectoryW(wide_path(arena, path), &security) ? 0 : GetLastError();
    }
    LocalFree(security.lpSecurityDescriptor);
    if (!failure) return path;
    error_from_win32(err, failure, parent);
    return NULL;
}

bool fs_remove_tree(Arena *arena, const char *path, Error *err) {
    const wchar_t *wide = wide_path(arena, path);
    DWORD attributes = GetFileAttributesW(wide);
    if (attributes == INVALID_FILE_ATTRIBUTES) {
        DWORD failure = GetLastError();
        return failure == ERROR_FILE_NOT_FOUND || failure == ERROR_PATH_NOT_FOUND ||
               error_from_win32(err, failure, path);
    }
    bool folder = attributes & FILE_ATTRIBUTE_DIRECTORY;
    /* OneDrive's folders are reparse points too, and no links. */
    if (folder && !((attributes & FILE_ATTRIBUTE_REPARSE_POINT) && fs_read_link(arena, path))) {
        TextList names = fs_list(arena, path);
        VEC_EACH (const Text, name, names)
            if (!fs_remove_tree(arena, path_join(arena, path, *name), err)) return false;
    }
    if (attributes & FILE_ATTRIBUTE_READONLY) SetFileAttributesW(wide, FILE_ATTRIBUTE_NORMAL);
    DWORD failure = 0, waited_ms = 0;
    do failure = (folder ? RemoveDirectoryW(wide) : DeleteFileW(wide)) ? 0 : GetLastError();
    while (wait_for_scanner(failure, false, &waited_ms));
    return !failure || error_from_win32(err, failure, path);
}

bool fs_remove_empty_folder(const char *path) {
    Arena *scratch = arena_new();
    const wchar_t *wide = wide_path(scratch, path);
    /* RemoveDirectory would take away a junction, whatever lies behind it. */
    bool ok = !(GetFileAttributesW(wide) & FILE_ATTRIBUTE_REPARSE_POINT) && RemoveDirectoryW(wide);
    arena_free(scratch);
    return ok;
}

bool fs_set_mode(const char *path, unsigned mode, Error *err) {
    (void)path, (void)mode, (void)err;
    return true;
}

void fs_share_new_files(void) {
}

bool fs_only_we_can_change(Arena *arena, const char *path) {
    (void)arena, (void)path;
    return false;
}

const char *fs_unsafe_for_root(Arena *arena, const char *path) {
    (void)arena, (void)path;
    return NULL;
}

const char *fs_roots_own_folder(void) {
    return NULL;
}

/* It inherits the access list of the user's own folders. */
bool fs_make_cache_folder(Arena *arena, const char *path, Error *err) {
    return fs_make_folders(arena, path, err);
}

bool fs_may_write_in(Arena *arena, const char *folder) {
    const char *parent = path_parent(arena, folder);
    if (fs_info(folder).kind == FILE_ABSENT)
        return !text_equals(parent, folder) && fs_may_write_in(arena, parent);
    HANDLE opened = open_path(folder, FILE_ADD_FILE, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    return opened != INVALID_HANDLE_VALUE && CloseHandle(opened);
}

bool fs_free_space(const char *path, uint64_t *bytes) {
    Arena *scratch = arena_new();
    ULARGE_INTEGER available;
    /* A network path must end in a backslash here. */
    bool known =
        GetDiskFreeSpaceExW(wide_path(scratch, path_join(scratch, path, "")), &available, NULL, NULL);
    arena_free(scratch);
    if (known) *bytes = available.QuadPart;
    return known;
}

bool fs_may_use_device(const char *path, Error *err) {
    HANDLE file = open_path(path, GENERIC_READ | GENERIC_WRITE, OPEN_EXISTING, 0);
    if (file == INVALID_HANDLE_VALUE) return error_from_win32(err, GetLastError(), path);
    CloseHandle(file);
    return true;
}

const char *fs_runnable(Arena *arena, const char *path) {
    (void)arena;
    return path;
}
