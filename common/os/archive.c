#include "common/os/archive.h"

#include "common/base/scalar.h"

#include <string.h>
#include <utf8proc.h>
#include <zip.h>

// A Unix mode is in the high half of an entry's attributes.
#define MODE_KIND (0170000u << 16)
#define MODE_LINK (0120000u << 16)
#define MODE_USUAL (0100644u << 16)

enum {
    USUAL_TIME = 946728000 // noon on the first day of 2000
};

typedef struct Entry {
    char *name;
    zip_uint64_t index;
    size_t size;
} Entry;

struct Archive {
    zip_t *zip;
    Entry *entries; // by name
    int count;
    size_t bytes, read_bytes;
    Path top; // empty, or ends in a slash
};

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

// A Mac writes an accent apart from its letter, and a map does not.
static char *composed(const char *name) {
    char *result = (char *)utf8proc_NFC((const uint8_t *)name);
    return result ? result : alloc_text(name);
}

static bool check_entry(Archive *archive, const zip_stat_t *about, const char *name, Error *error) {
    zip_uint32_t attributes = 0;
    zip_file_get_external_attributes(archive->zip, about->index, 0, NULL, &attributes);
    if (strspn(about->name, "/\\") > 0 || strcmp(name, "..") == 0 || starts_with(name, "../") ||
        (name[0] && starts_with(name + 1, ":/"))) {
        return FAIL(error, "its name leads outside the zip");
    }
    if ((attributes & MODE_KIND) == MODE_LINK) {
        return FAIL(error, "it is a symbolic link; zip the file itself");
    }
    if (about->encryption_method != ZIP_EM_NONE) {
        return FAIL(error, "it is encrypted; zip it with no password");
    }
    if (about->comp_method != ZIP_CM_STORE && about->comp_method != ZIP_CM_DEFLATE) {
        return FAIL(error, "it is compressed by method %d; zip it stored or deflated",
                    about->comp_method);
    }
    if (about->size > MAX_ARCHIVE_BYTES - archive->bytes) {
        return FAIL(error, "with it, the zip would unpack to over the limit of %d MiB",
                    MAX_ARCHIVE_BYTES >> 20);
    }
    archive->bytes += (size_t)about->size;
    return true;
}

static bool add_entry(Archive *archive, zip_uint64_t index, Error *error) {
    zip_stat_t about;
    Path name;
    if (zip_stat_index(archive->zip, index, 0, &about) != 0) {
        return FAIL(error, "%s", zip_strerror(archive->zip));
    }
    if (!path_tidy(&name, about.name, error) || !check_entry(archive, &about, name.text, error)) {
        return FAIL_AT(error, "%.200s", about.name);
    }
    bool is_folder = path_ends_with(about.name, "/") || path_ends_with(about.name, "\\");
    if (name.text[0] && !is_folder && !strstr(name.text, "__MACOSX/")) {
        *APPEND(archive->entries, archive->count) =
            (Entry){composed(name.text), index, (size_t)about.size};
    }
    return true;
}

static int compare_entries(const void *a, const void *b) {
    return strcmp(((const Entry *)a)->name, ((const Entry *)b)->name);
}

bool archive_is_note(const char *name) {
    static const char *const STARTS[] = {"readme", "licens", "licenc", "copyin", "credit"};
    char start[7];
    TEXT_COPY(start, name);
    return text_find(start, STARTS, COUNT_OF(STARTS)) >= 0 &&
           (!strchr(name, '.') || path_ends_with(name, ".txt") || path_ends_with(name, ".md"));
}

// What a person, or their file manager, leaves beside the folder that they meant to zip.
static bool is_aside(const char *name) {
    const char *file = path_file_name(name);
    return name[0] == '.' || !folder_shows(file) || archive_is_note(file) ||
           text_equal_folded(file, "Thumbs.db") || text_equal_folded(file, "desktop.ini");
}

static void find_top(Archive *archive) {
    char *top = archive->top.text;
    bool is_first = true;
    for (int i = 0; i < archive->count; i++) {
        const char *name = archive->entries[i].name;
        if (is_aside(name)) {
            continue;
        }
        size_t shared = 0;
        for (size_t at = 0; name[at] && at < sizeof(Path) - 1 && (is_first || name[at] == top[at]);
             at++) {
            shared = name[at] == '/' ? at + 1 : shared;
        }
        memcpy(top, name, shared);
        top[shared] = '\0';
        is_first = false;
    }
}

static bool read_entries(Archive *archive, Error *error) {
    zip_int64_t count = zip_get_num_entries(archive->zip, 0);
    if (count > MAX_ARCHIVE_ENTRIES) {
        return FAIL(error, "it has over the limit of %d entries", MAX_ARCHIVE_ENTRIES);
    }
    for (zip_int64_t i = 0; i < count; i++) {
        if (!add_entry(archive, (zip_uint64_t)i, error)) {
            return false;
        }
    }
    if (archive->count == 0) {
        return FAIL(error, "there is no file in it");
    }
    qsort(archive->entries, (size_t)archive->count, sizeof(Entry), compare_entries);
    for (int i = 1; i < archive->count; i++) {
        if (compare_entries(&archive->entries[i - 1], &archive->entries[i]) == 0) {
            return FAIL(error, "%.200s: it is in the zip twice", archive->entries[i].name);
        }
    }
    find_top(archive);
    return true;
}

static zip_t *open_zip(const char *path, int flags, Error *error) {
    int code = 0;
    zip_t *zip = zip_open(path, flags, &code);
    if (!zip) {
        zip_error_t why;
        zip_error_init_with_code(&why, code);
        error_format(error, "%s",
                     code == ZIP_ER_NOZIP ? "it is not a zip, or is cut short"
                                          : zip_error_strerror(&why));
        zip_error_fini(&why);
    }
    return zip;
}

Archive *archive_open(const char *path, Error *error) {
    Archive *archive = ALLOC(Archive, 1);
    int64_t size = file_size(path); // of a pipe, which opening would wait for, it is zero
    if ((size > 0 ||
         FAIL(error, file_exists(path) ? "it is not a zip" : "there is no such file")) &&
        (size <= MAX_ARCHIVE_BYTES ||
         FAIL(error, "it is over the limit of %d MiB", MAX_ARCHIVE_BYTES >> 20)) &&
        (archive->zip = open_zip(path, ZIP_RDONLY, error)) && read_entries(archive, error)) {
        return archive;
    }
    error_prepend(error, "%s", path);
    archive_close(archive);
    return NULL;
}

void archive_close(Archive *archive) {
    if (!archive) {
        return;
    }
    for (int i = 0; i < archive->count; i++) {
        free(archive->entries[i].name);
    }
    if (archive->zip) {
        zip_discard(archive->zip);
    }
    FREE_ALL(archive->entries, archive);
}

// Gives the number of the first entry whose name does not come before the whole of that one.
static int seek(const Archive *archive, const char *name, const char *ending, Path *whole) {
    char *wanted = composed(name);
    bool fits =
        path_format(whole, &(Error){0}, "%s%s%s", archive->top.text, wanted, name[0] ? ending : "");
    free(wanted);
    int low = fits ? 0 : archive->count;
    for (int high = archive->count; low < high;) {
        int middle = (low + high) / 2;
        if (strcmp(archive->entries[middle].name, whole->text) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static const Entry *find_file(const Archive *archive, const char *name) {
    Path whole;
    int at = seek(archive, name, "", &whole);
    return at < archive->count && strcmp(archive->entries[at].name, whole.text) == 0
               ? &archive->entries[at]
               : NULL;
}

bool archive_has(const Archive *archive, const char *name) {
    Path folder;
    int at = seek(archive, name, "/", &folder);
    return (at < archive->count && starts_with(archive->entries[at].name, folder.text)) ||
           find_file(archive, name);
}

Folder archive_list(const Archive *archive, const char *name, bool lists_folders) {
    Folder list = {0};
    Path folder;
    for (int at = seek(archive, name, "/", &folder);
         at < archive->count && starts_with(archive->entries[at].name, folder.text); at++) {
        const char *rest = archive->entries[at].name + strlen(folder.text);
        char *part = alloc_text_from((Bytes){(const uint8_t *)rest, strcspn(rest, "/")});
        if ((strchr(rest, '/') != NULL) == lists_folders && folder_shows(part) &&
            (list.count == 0 || strcmp(list.names[list.count - 1], part) != 0)) {
            *APPEND(list.names, list.count) = part;
        } else {
            free(part);
        }
    }
    return list;
}

// Asking for a byte too many has the checksum tested, and finds a size that was a lie.
bool archive_read(Archive *archive, const char *name, size_t limit, bool is_whole, Buffer *contents,
                  Error *error) {
    const Entry *entry = find_file(archive, name);
    if (!entry) {
        return FAIL(error, "the zip has no such file");
    }
    if (is_whole && entry->size > limit) {
        return FAIL(error, "the file has %zu bytes; the limit is %zu", entry->size, limit);
    }
    size_t size = entry->size < limit ? entry->size : limit;
    if (size > MAX_ARCHIVE_READ_BYTES - archive->read_bytes) {
        return FAIL(error,
                    "loading would unpack over the limit of %d MiB, counting a file each time that "
                    "it is used",
                    MAX_ARCHIVE_READ_BYTES >> 20);
    }
    archive->read_bytes += size;
    uint8_t *bytes = buffer_reserve(contents, size + 1);
    zip_file_t *file = zip_fopen_index(archive->zip, entry->index, 0);
    bool ok = file && zip_fread(file, bytes, size) == (zip_int64_t)size &&
              (size < entry->size || zip_fread(file, bytes + size, 1) == 0);
    if (file) {
        zip_fclose(file);
    }
    bytes[size] = 0;
    contents->size = size;
    if (!ok) {
        buffer_free(contents);
    }
    return ok || FAIL(error, "the zip is damaged here: the size or the checksum is wrong");
}

static bool add_file(zip_t *zip, const ArchiveFile *file) {
    zip_source_t *source = zip_source_buffer(zip, file->contents.bytes, file->contents.size, 0);
    zip_int64_t index = source ? zip_file_add(zip, file->name, source, ZIP_FL_ENC_UTF_8) : -1;
    if (index < 0) {
        zip_source_free(source);
        return false;
    }
    return zip_file_set_mtime(zip, (zip_uint64_t)index, USUAL_TIME, 0) == 0 &&
           zip_file_set_external_attributes(zip, (zip_uint64_t)index, 0, ZIP_OPSYS_UNIX,
                                            MODE_USUAL) == 0;
}

bool archive_write(const char *path, const ArchiveFile *files, int count, Error *error) {
    zip_t *zip = open_zip(path, ZIP_CREATE | ZIP_TRUNCATE, error);
    bool ok = zip != NULL;
    for (int i = 0; ok && i < count; i++) {
        ok = add_file(zip, &files[i]) || FAIL(error, "%s: %s", files[i].name, zip_strerror(zip));
    }
    ok = ok && (zip_close(zip) == 0 || FAIL(error, "%s", zip_strerror(zip)));
    if (zip && !ok) {
        zip_discard(zip);
    }
    return ok || FAIL_AT(error, "%s", path);
}
