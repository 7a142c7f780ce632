#include "tests/bench/probe.h"

#include "tests/support/check.h"

#include <ftw.h>
#include <netinet/in.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define LONGEST_RUN "1500" // seconds, after which the programs stop by themselves

typedef struct Number {
    char text[16];
} Number;

static Number number(int value) {
    Number written;
    snprintf(written.text, sizeof written.text, "%d", value);
    return written;
}

static Path in_folder(const Subject *subject, const char *name) {
    Path path;
    assert_true(path_format(&path, &(Error){0}, "%s/%s", subject->folder.text, name));
    return path;
}

Path probe_program(const char *programs, const char *name) {
    Path path;
    Error error;
    assert_true(programs ? path_format(&path, &error, "%s/%s", programs, name)
                         : path_beside_program(&path, name, &error));
    return path;
}

double probe_cpu_seconds(int process) {
    clockid_t clock;
    struct timespec time = {0};
    assert_true(clock_getcpuclockid(process, &clock) == 0 && clock_gettime(clock, &time) == 0);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

double probe_memory(int process) {
    char line[128];
    snprintf(line, sizeof line, "/proc/%d/statm", process);
    FILE *file = fopen(line, "r");
    assert_true(file && fgets(line, sizeof line, file));
    fclose(file);
    return strtod(strchr(line, ' '), NULL) * getpagesize() / (1 << 20);
}

static double number_after(const char *text, const char *words) {
    const char *found = strstr(text, words);
    CHECK(found, "there is no '%s' in:\n%s", words, text);
    return strtod(found + strlen(words), NULL);
}

void subject_start(Subject *subject, const char *programs, const Buffer *map, int snapshot_rate) {
    *subject = (Subject){programs, .folder = {"/tmp/sortie-bench-XXXXXX"}};
    assert_non_null(mkdtemp(subject->folder.text));
    setenv("XDG_DATA_HOME", subject->folder.text, true);
    Path map_path = in_folder(subject, "rooms.txt");
    Path log_path = in_folder(subject, "server.log");
    Error error;
    assert_true(!map || file_replace(map_path.text, buffer_bytes(map), &error));
    char line[64];
    assert_true(child_start(&subject->server,
                            (const char *[]){probe_program(programs, "sortie-server").text,
                                             "--bind=127.0.0.1", "--port=0", "--seconds",
                                             LONGEST_RUN, "--metrics=127.0.0.1:0", "--threads=1",
                                             snapshot_rate ? "--snapshot-rate" : NULL,
                                             number(snapshot_rate).text, "--max-clients=1100",
                                             "--map", map ? map_path.text : "arena", NULL},
                            log_path.text, line, sizeof line));
    snprintf(subject->address, sizeof subject->address, "%s", strrchr(line, ' ') + 1);
    Buffer log = {0};
    assert_true(file_read(log_path.text, MAX_FILE_BYTES, &log, &error));
    subject->metrics_port = (int)number_after((const char *)log.bytes, "http://127.0.0.1:");
    buffer_free(&log);
}

void subject_send_bots(Subject *subject, int count, int stay) {
    subject->bots = fork();
    if (subject->bots == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        if (freopen(in_folder(subject, "bots.log").text, "w", stderr) &&
            dup2(STDERR_FILENO, STDOUT_FILENO) >= 0) {
            execl(probe_program(subject->programs, "sortie-bot").text, "sortie-bot",
                  subject->address, "--seconds", LONGEST_RUN, "--count", number(count).text,
                  stay ? "--stay" : NULL, number(stay).text, NULL);
        }
        _exit(1);
    }
    for (Micros end = clock_deadline(60);
         subject_metric(subject, "players") < count * (stay ? 0.98 : 1);
         clock_sleep_until(clock_now() + SECOND / 4)) {
        CHECK(clock_now() < end, "the bots did not all get in; see %s", subject->folder.text);
    }
}

double subject_metric(const Subject *subject, const char *name) {
    static const char REQUEST[] = "GET /metrics HTTP/1.0\r\n\r\n";
    struct sockaddr_in place = {
        AF_INET, htons((uint16_t)subject->metrics_port), {htonl(INADDR_LOOPBACK)}};
    char page[16384] = "";
    int connection = socket(AF_INET, SOCK_STREAM, 0);
    assert_true(connect(connection, (struct sockaddr *)&place, sizeof place) == 0 &&
                write(connection, REQUEST, strlen(REQUEST)) > 0 &&
                recv(connection, page, sizeof page - 1, MSG_WAITALL) > 0);
    close(connection);
    char words[96];
    snprintf(words, sizeof words, "\nsortie_%s ", name);
    return number_after(page, words);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

void probe_remove_folder(const char *path) {
    nftw(path, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

void subject_stop(Subject *subject) {
    int status = 0;
    if (subject->bots) {
        kill(subject->bots, SIGTERM);
        waitpid(subject->bots, &status, 0);
    }
    child_stop(&subject->server);
    CHECK(status == 0, "the bots failed; see %s", subject->folder.text);
    probe_remove_folder(subject->folder.text);
}
