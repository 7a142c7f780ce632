#include "server/service/watch.h"

#include "common/os/worker.h"
#include "protocol/codec/json_read.h"
#include "server/formats/world/slips.h"
#include "server/host/admin/admin.h"
#include "server/loader/loader.h"

#include <string.h>

#define LOOK_PERIOD (SECOND / 5)
#define CALLER "; called from "

enum {
    MAX_PROBLEMS = 8 // of each kind
};

// The worker's while it is looking.
typedef struct Files {
    Job job;
    const char *world_path;
    json_t *stamps; // by path, of all that the world has ever asked for
    bool is_changing, has_changed;
} Files;

// The last few, each once.
typedef struct Problems {
    Error lines[MAX_PROBLEMS];
    int count;
} Problems;

struct Watch {
    Files files;
    Worker *worker;
    bool is_looking, is_reloading;
    Micros next_look;
    Admin admin;
    const char *problems_path;
    Problems warnings, faults;
    bool has_news;
};

static void add(Watch *watch, Problems *problems, const char *text) {
    for (int i = 0; i < problems->count; i++) {
        if (strcmp(problems->lines[i].text, text) == 0) {
            return;
        }
    }
    if (problems->count == MAX_PROBLEMS) {
        memmove(problems->lines, problems->lines + 1, (size_t)--problems->count * sizeof(Error));
    }
    error_format(&problems->lines[problems->count++], "%s", text);
    watch->has_news = true;
}

static void add_all(Watch *watch, Problems *problems, const Findings *findings) {
    for (int i = 0; i < findings->count; i++) {
        add(watch, problems, findings->lines[i].text);
    }
}

static void forget_problems(Watch *watch) {
    watch->warnings.count = watch->faults.count = 0;
    watch->has_news = true;
}

// Each caller in a traceback gets a line.
static void append_problems(Buffer *text, const Problems *problems) {
    for (int i = 0; i < problems->count; i++) {
        const char *rest = problems->lines[i].text;
        for (const char *caller; (caller = strstr(rest, CALLER)); rest = caller + 1) {
            buffer_format(text, "%.*s\n   ", (int)(caller - rest), rest);
        }
        buffer_format(text, "%s\n", rest);
    }
}

static void publish(Watch *watch) {
    Buffer text = {0};
    append_problems(&text, &watch->warnings);
    append_problems(&text, &watch->faults);
    watch->has_news = !file_replace(watch->problems_path, buffer_bytes(&text), &(Error){0});
    buffer_free(&text);
}

static bool renew_stamps(json_t *stamps) {
    bool differs = false;
    const char *path;
    json_t *stamp;
    json_object_foreach(stamps, path, stamp) {
        json_int_t now = (json_int_t)(folder_stamp(path) >> 1);
        differs |= json_integer_value(stamp) != now;
        json_integer_set(stamp, now);
    }
    return differs;
}

// Only reading a world tells which files it has, since some may lie outside its folder.
static void find_files(Files *files, Findings *findings) {
    Atlas atlas = {0};
    Error ignored; // the reload will tell
    Vfs *vfs = vfs_open(files->world_path, &ignored);
    if (vfs) {
        atlas_load_from(vfs, files->world_path, &(Log){0}, &atlas, findings, &ignored);
        const char *path;
        json_t *nothing;
        json_object_foreach(vfs_asked(vfs), path, nothing) {
            json_object_set_new_nocheck(files->stamps, path, json_integer(0));
        }
    }
    for (int i = 0; i < atlas.slip_count; i++) {
        findings_add(findings, "%s", slip_text(&atlas.slips[i]).text);
    }
    atlas_free(&atlas);
    vfs_close(vfs);
    renew_stamps(files->stamps);
}

// An editor may save in several steps, so a change counts once it has stopped.
static void look(Job *job) {
    Files *files = (Files *)job;
    bool was_changing = files->is_changing;
    files->is_changing = renew_stamps(files->stamps);
    files->has_changed = was_changing && !files->is_changing;
    if (files->has_changed) {
        find_files(files, NULL);
    }
}

Watch *watch_start(const char *world_path, const char *problems_path) {
    Watch *watch = ALLOC(Watch, 1);
    watch->files = (Files){{.run = look}, world_path, .stamps = json_object()};
    watch->worker = worker_start(true);
    watch->problems_path = problems_path;
    watch->has_news = true;
    Findings findings = {0};
    find_files(&watch->files, &findings);
    add_all(watch, &watch->warnings, &findings);
    findings_free(&findings);
    return watch;
}

static void take_answer(Watch *watch, Buffer *text) {
    json_t *answer = json_parse(buffer_bytes(text), &(Error){0});
    const char *refusal = json_string_value(json_object_get(answer, "error"));
    const json_t *warnings = json_object_get(json_object_get(answer, "result"), "warnings");
    if (refusal) {
        forget_problems(watch);
        add(watch, &watch->faults, refusal);
    }
    for (size_t i = 0; i < json_array_size(warnings); i++) {
        add(watch, &watch->warnings, json_string_value(json_array_get(warnings, i)));
    }
    json_decref(answer);
    buffer_free(text);
    watch->is_reloading = false;
}

static void go_on_reloading(Watch *watch, Host *host) {
    const Atlas *old = world_desc(host_world(host))->atlas;
    Buffer answer;
    bool is_answered = admin_continue(&watch->admin, host, &answer);
    if (world_desc(host_world(host))->atlas != old) {
        forget_problems(watch);
    }
    if (is_answered) {
        take_answer(watch, &answer);
    }
}

void watch_attend(Watch *watch, Host *host, Micros now) {
    if (!watch) {
        return;
    }
    add_all(watch, &watch->faults, world_complaints(host_world(host)));
    watch->is_looking = watch->is_looking && !worker_take(watch->worker, false);
    if (watch->is_reloading) {
        go_on_reloading(watch, host);
    } else if (!watch->is_looking && watch->files.has_changed) {
        Buffer unused;
        watch->is_reloading =
            admin_begin(&watch->admin, host, text_bytes("[\"reload\"]"), &unused) == ADMIN_BEGUN;
        watch->files.has_changed = !watch->is_reloading;
    } else if (!watch->is_looking && now >= watch->next_look) {
        watch->next_look = now + LOOK_PERIOD;
        watch->is_looking = true;
        worker_give(watch->worker, &watch->files.job);
        if (watch->has_news && watch->problems_path) {
            publish(watch);
        }
    }
}

void watch_stop(Watch *watch) {
    if (!watch) {
        return;
    }
    worker_take(watch->worker, true);
    worker_stop(watch->worker);
    admin_free(&watch->admin);
    if (watch->problems_path) {
        file_remove(watch->problems_path, &(Error){0});
    }
    json_decref(watch->files.stamps);
    free(watch);
}
