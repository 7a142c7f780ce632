// What each system does in its own way must come out the same.
#include "common/net/local.h"
#include "common/os/cache.h"
#include "common/os/folder.h"
#include "common/os/worker.h"
#include "tests/support/check.h"
#include "tests/support/scratch.h"

#define ODD "свод 部隊 é"

static void check_contents(const char *path, Bytes wanted) {
    Buffer contents = {0};
    Error error;
    CHECK(file_read(path, 100, &contents, &error), "%s", error.text);
    assert_int_equal(contents.size, wanted.size);
    assert_memory_equal(contents.bytes, wanted.data, wanted.size);
    buffer_free(&contents);
}

TEST(names_and_bytes_stay_as_they_are) {
    Path folder = scratch_make();
    Path path = scratch_write(folder.text, ODD "/" ODD, BYTES_OF("a\n"));
    Error error;
    assert_true(file_append(path.text, BYTES_OF("\x1a\r\nb"), &error));
    check_contents(path.text, BYTES_OF("a\n\x1a\r\nb"));
    assert_true(file_replace(path.text, BYTES_OF("c"), &error));
    check_contents(path.text, BYTES_OF("c"));

    Folder found = {0};
    Path inner;
    Path resolved;
    assert_true(path_beside(&inner, path.text, "", &error) &&
                folder_list(inner.text, &found, &error) && found.count == 1);
    assert_string_equal(found.names ? found.names[0] : "", ODD);
    assert_true(path_resolve(&resolved, path.text, &error) && path_is_absolute(resolved.text) &&
                !path_is_absolute(ODD));
    assert_string_equal(path_file_name(resolved.text), ODD);
    assert_false(file_read(inner.text, 100, &(Buffer){0}, &error));
    folder_free(&found);
    scratch_remove(folder.text);
}

TEST(a_private_file_is_made_once_and_its_lock_bars_only_other_locks) {
    Path folder = scratch_make();
    Path path;
    Error error;
    assert_true(path_format(&path, &error, "%s/key", folder.text) &&
                file_create_private(path.text, BYTES_OF("first"), &error) &&
                file_create_private(path.text, BYTES_OF("second"), &error) &&
                file_is_private(path.text));
    int lock = file_lock(path.text, &error);
    assert_true(lock >= 0 && file_lock(path.text, &error) == LOCK_HELD_ELSEWHERE &&
                !file_is_deleted(lock));
    check_contents(path.text, BYTES_OF("first"));
    file_unlock(lock);
    assert_true((lock = file_lock(path.text, &error)) >= 0);
    file_unlock(lock);
    scratch_remove(folder.text);
}

TEST(a_cache_drops_what_was_used_longest_ago) {
    Path folder = scratch_make();
    for (const char *name = "abc"; *name; name++) {
        cache_write(folder.text, (char[]){*name, '\0'}, BYTES_OF("x"));
        clock_sleep_until(clock_now() + 30 * MILLISECOND);
    }
    Buffer contents = {0};
    Folder left;
    assert_true(cache_read(folder.text, "a", 1, &contents));
    cache_trim(folder.text, 2 * cache_weight(1));
    assert_true(folder_list(folder.text, &left, &(Error){0}) && left.count == 2 &&
                left.names[0][0] == 'a' && left.names[1][0] == 'c');
    buffer_free(&contents);
    folder_free(&left);
    scratch_remove(folder.text);
}

typedef struct Asking {
    Job job;
    Path path;
    Buffer answer;
    bool ok;
} Asking;

static void ask(Job *job) {
    Asking *asking = (Asking *)job;
    asking->ok = local_ask(asking->path.text, BYTES_OF("what?\n"), &asking->answer, &(Error){0});
}

TEST(a_long_answer_crosses_the_operators_line_whole) {
    Path folder = scratch_make();
    Asking asking = {.job.run = ask};
    Error error;
    assert_true(path_format(&asking.path, &error, "%s/" ODD, folder.text));
    assert_false(local_ask(asking.path.text, BYTES_OF("\n"), &asking.answer, &error));
    CHECK_TEXT_HAS(error.text, "no server is listening");
    Local *local = local_listen(asking.path.text, &error);
    CHECK(local && !local_listen(asking.path.text, &error), "%s", error.text);
    CHECK_TEXT_HAS(error.text, "another server");

    Worker *worker = worker_start(true);
    worker_give(worker, &asking.job);
    for (Micros end = clock_deadline(60); !worker_take(worker, false);
         clock_sleep_until(clock_now() + MILLISECOND)) {
        assert_true(clock_now() < end);
        local_pump(local, clock_now());
        Bytes question;
        for (int caller = 0; caller < MAX_CALLERS; caller++) {
            if (local_question(local, caller, &question)) {
                Buffer answer = {0};
                buffer_format(&answer, "%1000000d%.*s", 7, (int)question.size, question.data);
                local_answer(local, caller, answer);
            }
        }
    }
    assert_true(asking.ok && asking.answer.size == 1000006);
    assert_memory_equal(asking.answer.bytes + 999998, " 7what?\n", 8);
    buffer_free(&asking.answer);
    worker_stop(worker);
    local_close(local);
    scratch_remove(folder.text);
}

static int by_tens(const void *a, const void *b) {
    return *(const int *)a / 10 - *(const int *)b / 10;
}

TEST(sorting_keeps_equal_items_in_order) {
    int numbers[100];
    for (int i = 0; i < 100; i++) {
        numbers[i] = i * 7 % 10 * 10 + i / 10;
    }
    qsort(numbers, 100, sizeof *numbers, by_tens);
    for (int i = 0; i < 100; i++) {
        assert_int_equal(numbers[i], i);
    }
}

RUN_TESTS(CASE(names_and_bytes_stay_as_they_are),
          CASE(a_private_file_is_made_once_and_its_lock_bars_only_other_locks),
          CASE(a_cache_drops_what_was_used_longest_ago),
          CASE(a_long_answer_crosses_the_operators_line_whole),
          CASE(sorting_keeps_equal_items_in_order))
