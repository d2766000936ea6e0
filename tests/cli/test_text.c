/* JSON, durations and progress, as text. */
#include "program/json.h"
#include "program/output.h"
#include "program/progress.h"
#include "support/test.h"

#include <math.h>
#include <string.h>

static char written[1 << 17];

static FILE *begin_writing(void) {
    memset(written, 0, sizeof written);
    FILE *out = fmemopen(written, sizeof written - 1, "w");
    CHECK(out);
    return out;
}

static const char *end_writing(FILE *out) {
    CHECK(fclose(out) == 0);
    return written;
}

static const char *quoted(const char *text) {
    cli_json json = {.out = begin_writing()};
    cli_json_text(&json, NULL, text);
    return end_writing(json.out);
}

static void json_escapes_what_it_must(void) {
    CHECK_TEXT(quoted("a\"b\\c/%s"), "\"a\\\"b\\\\c/%s\"");
    CHECK_TEXT(quoted("\n\x1f\x7f"), "\"\\u000a\\u001f\\u007f\"");
    CHECK_TEXT(quoted("\xc3\xa9\xe2\x99\x9b\xf4\x8f\xbf\xbf"),
               "\"\xc3\xa9\xe2\x99\x9b\xf4\x8f\xbf\xbf\"");
}

static void json_replaces_what_is_not_utf8(void) {
    CHECK_TEXT(quoted("\xe9t"), "\"\\ufffdt\"");
    CHECK_TEXT(quoted("\xe2\x99"), "\"\\ufffd\\ufffd\"");            /* cut short */
    CHECK_TEXT(quoted("\xc0\xaf"), "\"\\ufffd\\ufffd\"");            /* too long a form */
    CHECK_TEXT(quoted("\xed\xa0\x80"), "\"\\ufffd\\ufffd\\ufffd\""); /* a surrogate */
    CHECK_TEXT(quoted("\xf4\x90\x80\x80"), "\"\\ufffd\\ufffd\\ufffd\\ufffd\""); /* past the last */
}

static void json_nests_and_keeps_wide_counts(void) {
    cli_json json = {.out = begin_writing()};
    cli_json_begin_object(&json, NULL);
    cli_json_begin_array(&json, "none");
    cli_json_end_array(&json);
    cli_json_begin_array(&json, "some");
    cli_json_count(&json, NULL, (grove_count){1, 1});
    cli_json_real(&json, NULL, INFINITY);
    cli_json_end_array(&json);
    cli_json_end_object(&json);
    CHECK_TEXT(
        end_writing(json.out),
        "{\n  \"none\": [],\n  \"some\": [\n    \"18446744073709551617\",\n    null\n  ]\n}\n");
}

static void durations_suit_their_size(void) {
    CHECK_TEXT(cli_duration(0.0123).text, "0.0123 s");
    CHECK_TEXT(cli_duration(42).text, "42.0 s");
    CHECK_TEXT(cli_duration(3599.9).text, "59 min 59 s");
    CHECK_TEXT(cli_duration(7800).text, "2 h 10 min");
    CHECK_TEXT(cli_duration(12 * 86400 + 3 * 3600).text, "12 d 03 h");
    CHECK_TEXT(cli_duration(1e12).text, "31710 years");
}

static void only_the_whole_is_100_percent(void) {
    CHECK_TEXT(cli_percentage(0.99999).text, "99.9%");
    CHECK_TEXT(cli_percentage(1).text, "100.0%");
    CHECK_TEXT(cli_percentage(0.000012).text, "0.0012%");
}

static void a_log_gets_plain_lines_with_rate_and_time_left(void) {
    cli_progress progress = cli_progress_on(begin_writing());
    cli_progress_show(&progress, 0, 1);
    cli_progress_show(&progress, 0, 5);
    cli_progress_show(&progress, 0.1, 6);
    cli_progress_show(&progress, 0.25, 100);
    cli_progress_clear(&progress);
    CHECK_TEXT(end_writing(progress.out),
               "grove: 0% in 5.00 s\ngrove: 25.0% in 1 min 40 s, 15%/min, 5 min 00 s left\n");
}

static void a_fraction_that_stands_still_foretells_nothing(void) {
    cli_progress progress = cli_progress_on(begin_writing());
    for (int tick = 1; tick <= 5; tick++)
        cli_progress_show(&progress, 0.96 + 0.001 * tick, tick);
    CHECK_TEXT(end_writing(progress.out), "grove: 96.5% in 5.00 s\n");
}

static void a_week_leaves_a_short_log(void) {
    enum { WEEK = 7 * 86400 };
    cli_progress progress = cli_progress_on(begin_writing());
    for (int second = 0; second < WEEK; second++)
        cli_progress_show(&progress, (double)second / WEEK, second);
    int lines = 0;
    for (const char *next = end_writing(progress.out); *next; next++)
        lines += *next == '\n';
    CHECK_NEAR(lines, 1020, 20);
}

static void a_terminal_gets_a_bar_that_is_wiped(void) {
    cli_progress progress = {.out = begin_writing(), .on_terminal = true};
    cli_progress_show(&progress, 0.5, 10);
    cli_progress_clear(&progress);
    CHECK_TEXT(end_writing(progress.out),
               "\r[##########-----------] 50.0% in 10.0 s, 5%/s, 10.0 s left\033[K\r\033[K");
}

static void a_wide_job_is_cut_between_words(void) {
    CHECK_TEXT(cli_short_job("tree n=12 k=3", 13).text, "tree n=12 k=3");
    CHECK_TEXT(cli_short_job("tree n=12 k=34", 13).text, "tree n=12 ...");
    char word[2 * CLI_JOB_COLUMNS] = "";
    memset(word, 'x', sizeof word - 1);
    CHECK_TEXT(cli_short_job(word, CLI_JOB_COLUMNS).text + CLI_JOB_COLUMNS - 1, "x ...");
}

int main(void) {
    RUN(json_escapes_what_it_must);
    RUN(json_replaces_what_is_not_utf8);
    RUN(json_nests_and_keeps_wide_counts);
    RUN(durations_suit_their_size);
    RUN(a_wide_job_is_cut_between_words);
    RUN(only_the_whole_is_100_percent);
    RUN(a_log_gets_plain_lines_with_rate_and_time_left);
    RUN(a_fraction_that_stands_still_foretells_nothing);
    RUN(a_week_leaves_a_short_log);
    RUN(a_terminal_gets_a_bar_that_is_wiped);
    return test_finish();
}
