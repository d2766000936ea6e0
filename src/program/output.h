/* Results go to stdout, and notices to stderr. */
#ifndef GROVE_PROGRAM_OUTPUT_H
#define GROVE_PROGRAM_OUTPUT_H

#include "engine/ranks.h"
#include "grove/program.h"

#include <stdio.h>

/* A short text, returned by value to be printed. */
typedef struct cli_phrase {
    char text[64];
} cli_phrase;

/* An error stays in the stream, to be checked once at the end. */
void cli_print(FILE *out, const char *format, ...) GROVE_PRINTF(2, 3);

/* What notices and hints call the program: the file's name in `path`, without any ending. */
void cli_name_program(const char *path);
const char *cli_program_name(void);

/* A notice that names this rank and its host, if there are several ranks. */
void cli_notice_from(const grove_comm *comm, const char *line);

/* Replaces a file, whole, by what `write` prints. */
grove_status cli_write_file(const char *path, void (*write)(FILE *out, const void *context),
                            const void *context);

/* Fails if anything printed to stdout was lost. */
grove_status cli_flush_results(void);

/* "0.0123 s", "42.0 s", "3 min 05 s", "2 h 10 min", "12 d 03 h", "4.2 years". */
cli_phrase cli_duration(double seconds);

/* Rounds down, so that only a finished run shows 100%; keeps two digits of a tiny fraction. */
cli_phrase cli_percentage(double fraction);

/* A path as a shell would take it, cut to fit: in single quotes if it needs them, or `always`. */
typedef struct cli_word {
    char text[704];
} cli_word;

cli_word cli_shell_word(const char *path, bool always);

/* A job may hold a tree's data. One that is too wide is cut between words, and ends in " ...". */
enum { CLI_JOB_COLUMNS = 200 };
typedef struct cli_job_line {
    char text[CLI_JOB_COLUMNS + sizeof " ..."];
} cli_job_line;

/* `columns` is at most CLI_JOB_COLUMNS. */
cli_job_line cli_short_job(const char *job, size_t columns);

/* "" for one, else "s". */
const char *cli_plural(size_t count);

#endif
