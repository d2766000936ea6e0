#include "base/random.h"
#include "checkpoint/files.h"
#include "checkpoint/fuzz.h"
#include "problems/queens/queens.h"
#include "support/synthetic.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static synthetic tree;
static const char *path;
static file_text saved;

static void save_a_varied_record(void) {
    grove_record record;
    synthetic_init(&tree, (synthetic_shape){.parts = 7, .units = 1000});
    make_varied_record(&tree.problem, &record);
    path = fresh_path("varied");
    CHECK_OK(grove_record_save(&record, path));
    grove_record_free(&record);
    free(saved.bytes);
    saved = read_text(path);
}

static void check_refused(const char *why) {
    grove_record record;
    CHECK_FAILS(grove_record_load(path, &tree.problem, &record), GROVE_BAD_INPUT, path);
    CHECK_CONTAINS(grove_message(), why);
    grove_record_free(&record);
}

static void check_reads_as_saved(void) {
    grove_record record;
    CHECK_OK(grove_record_load(path, &tree.problem, &record));
    CHECK_NEAR(grove_history_cost(&record.history).gpu_hours, 4 * 7200.5 / 3600, 1e-9);
    CHECK_OK(grove_record_save(&record, path));
    grove_record_free(&record);
    const file_text again = read_text(path);
    CHECK_TEXT(again.bytes, saved.bytes);
    free(again.bytes);
}

static void a_record_comes_back_whole(void) {
    save_a_varied_record();
    CHECK_CONTAINS(saved.bytes, "\ndevice sound 0-3,5 one cores cpu\n"
                                "device barred none two 0000:01:00.0 Some GPU\npart 0 done 1000 ");
    CHECK_CONTAINS(saved.bytes, " 1152921504606846976000\npart 3 open 0 0 0\npart 4 new\n");
    CHECK_CONTAINS(saved.bytes, "\nnode 3 0 500\nnode 3 500 500\n");
    check_reads_as_saved();
}

static void the_checksum_is_that_of_posix(void) {
    CHECK_EQUAL(grove_cksum("", 0), 4294967295U);
    CHECK_EQUAL(grove_cksum("123456789", 9), 930766865);
}

static void windows_line_ends_do_no_harm(void) {
    save_a_varied_record();
    FILE *file = fopen(path, "wb");
    CHECK(file);
    for (size_t i = 0; i < saved.size; i++)
        fprintf(file, "%s%c", saved.bytes[i] == '\n' ? "\r" : "", saved.bytes[i]);
    CHECK(fclose(file) == 0);
    check_reads_as_saved();
}

static void every_cut_and_every_changed_byte_is_refused(void) {
    save_a_varied_record();
    for (size_t at = 0; at < saved.size; at++) {
        test_context("byte %zu", at);
        write_text(path, saved.bytes, at);
        if (at + 1 < saved.size)
            check_refused(at ? "cut short" : "empty");
        else
            check_reads_as_saved(); /* only the last line's end is gone */
        saved.bytes[at] ^= 1;
        write_text(path, saved.bytes, saved.size);
        check_refused("");
        saved.bytes[at] ^= 1;
    }
}

static void nonsense_under_a_right_checksum_is_refused(void) {
    static const char *const cases[][3] = {
        {"checkpoint 1", "checkpoint 3", "later version"},
        {"job synthetic", "job other", "another job"},
        {"shard 0/1", "shard 1/1", "line 3"},
        {"shard 0/1", "shard 0/2", "the next of this shard"},
        {"parts 7", "parts 8", "line 4"},
        {"progress 0.25", "progress 1.25", "line 6"},
        {"0-3,5", "0-3,7", "ranges"},
        {"part 4 new\n", "", "expected part 4"},
        {"part 4 new\n", "part 4 new\npart 4 new\n", "expected part 5"},
        {"part 4 new", "part 4 open 0 0 0", "has no nodes"},
        {"part 4 new", "part 4 done 0 0 0", "wrong number of units"},
        {"node 3 0 500", "node 4 0 500", "an open part"},
        {"node 3 0 500", "node 3 0 5000", "not a node of part 3"},
        {"node 5 500 500\n", "node 5 500 500\n\n", "a node or the checksum"},
        {"node 5 500 500\n", "\nnode 5 500 500\n", "a node or the checksum"}};
    save_a_varied_record();
    const file_text body = read_body(path);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        test_context("%s", cases[i][1]);
        char changed[2048];
        const char *place = strstr(body.bytes, cases[i][0]);
        CHECK(place);
        snprintf(changed, sizeof changed, "%.*s%s%s", (int)(place - body.bytes), body.bytes,
                 cases[i][1], place + strlen(cases[i][0]));
        write_sealed(path, changed, strlen(changed));
        check_refused(cases[i][2]);
    }
    free(body.bytes);
}

static void the_reader_survives_fuzzing(void) {
    fuzz_the_reader(500);
}

static void add_busy_device(grove_record *record, uint32_t number, grove_random *random) {
    enum { PARTS_A_DEVICE = 500, NODES_A_DEVICE = 32 };
    const grove_problem *problem = record->problem;
    char label[GROVE_LABEL_SIZE];
    grove_contributor *device = NULL;
    snprintf(label, sizeof label, "node%05u 0000:3b:00.0 NVIDIA H100 80GB HBM3", number);
    CHECK_OK(grove_history_enrol(&record->history, label, &device));
    for (uint32_t i = 0; i < PARTS_A_DEVICE; i++) {
        const uint32_t part = grove_random_below(random, problem->part_count);
        grove_parts_add(device->parts, part);
        if (i >= NODES_A_DEVICE)
            continue;
        const grove_lattice_node box = grove_lattice_box_of(grove_lattice_of(problem), part);
        record->parts[part] =
            (grove_part){GROVE_PART_OPEN, {{{UINT64_MAX, 0}, {UINT32_MAX, 0}}}, 0};
        CHECK_OK(grove_record_add_node(record, &box));
    }
}

static void thirty_queens_on_4096_devices_take_under_10_mb(void) {
    grove_problem *problem = NULL;
    grove_record record, again;
    grove_random random = {1};
    CHECK_OK(grove_queens_create(&(grove_queens_job){.n = 30, .symmetric = true}, &problem));
    CHECK_OK(grove_record_create(problem, (grove_shard){0, 1}, &record));
    for (uint32_t device = 0; device < 4096; device++)
        add_busy_device(&record, device, &random);
    path = fresh_path("thirty");
    CHECK_OK(grove_record_save(&record, path));
    const file_text text = read_text(path);
    CHECK(text.size < 10000000);
    free(text.bytes);

    CHECK_OK(grove_record_load(path, problem, &again));
    for (size_t i = 0; i < record.history.contributor_count; i++)
        for (size_t byte = 0; byte < grove_parts_size(problem->part_count); byte++)
            CHECK(!(record.history.contributors[i].parts[byte] &
                    ~again.history.contributors[i].parts[byte]));
    grove_record_free(&again);
    grove_record_free(&record);
    problem->calls->destroy(problem);
}

static void what_would_not_read_back_replaces_nothing(void) {
    grove_problem *problem = NULL;
    grove_record record, again;
    CHECK_OK(grove_queens_create(&(grove_queens_job){.n = 12, .symmetric = true}, &problem));
    make_varied_record(problem, &record);
    path = fresh_path("kept");
    CHECK_OK(grove_record_save(&record, path));
    record.history.contributors[0].label[0] = '\t';
    CHECK_FAILS(grove_record_save(&record, path), GROVE_IO_FAILED, "would not read back");
    CHECK_OK(grove_record_load(path, problem, &again));
    grove_record_free(&again);
    grove_record_free(&record);
    problem->calls->destroy(problem);
}

int main(void) {
    RUN(what_would_not_read_back_replaces_nothing);
    RUN(a_record_comes_back_whole);
    RUN(the_checksum_is_that_of_posix);
    RUN(windows_line_ends_do_no_harm);
    RUN(every_cut_and_every_changed_byte_is_refused);
    RUN(nonsense_under_a_right_checksum_is_refused);
    RUN(the_reader_survives_fuzzing);
    RUN(thirty_queens_on_4096_devices_take_under_10_mb);
    return test_finish();
}
