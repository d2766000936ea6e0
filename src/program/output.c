#include "program/output.h"

#include "base/file.h"
#include "program/relay.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { MINUTE = 60, HOUR = 60 * MINUTE, DAY = 24 * HOUR, YEAR = 365 * DAY };

static char program_name[64] = "grove";

void cli_name_program(const char *path) {
    const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    const int length = (int)strcspn(name, ".");
    if (length > 0)
        (void)snprintf(program_name, sizeof program_name, "%.*s", length, name);
}

const char *cli_program_name(void) {
    return program_name;
}

void cli_print(FILE *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!cli_relay_print(out, format, arguments))
        (void)vfprintf(out, format, arguments);
    va_end(arguments);
}

void grove_notice(const char *format, ...) {
    char line[2 * GROVE_MESSAGE_SIZE] = "";
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    for (char *next = line; *next; next++)
        if (iscntrl((unsigned char)*next))
            *next = '?';
    cli_print(stderr, "%s: %s\n", program_name, line);
}

void cli_notice_from(const grove_comm *comm, const char *line) {
    char host[GROVE_HOST_SIZE];
    grove_comm_host(host);
    if (grove_comm_size(comm) > 1)
        grove_notice("rank %u on %s: %s", grove_comm_rank(comm), host, line);
    else
        grove_notice("%s", line);
}

grove_status cli_write_file(const char *path, void (*write)(FILE *out, const void *context),
                            const void *context) {
    char *text = NULL;
    size_t size = 0;
    FILE *memory = open_memstream(&text, &size);
    bool whole = memory != NULL;
    if (memory) {
        write(memory, context);
        whole = !ferror(memory);
        whole &= fclose(memory) == 0;
    }
    const grove_status status =
        whole ? grove_file_replace(path, text, size)
              : (grove_status)GROVE_FAIL(GROVE_NO_MEMORY, "out of memory for %.400s", path);
    free(text);
    return status;
}

grove_status cli_flush_results(void) {
    char cause[128] = "an earlier write failed";
    const bool was_relayed = cli_relay_release_stdout();
    if (fflush(stdout) != 0)
        (void)strerror_r(errno, cause, sizeof cause);
    if (ferror(stdout) || !was_relayed)
        return GROVE_FAIL(GROVE_IO_FAILED, "cannot write to standard output: %s", cause);
    return GROVE_OK;
}

static GROVE_PRINTF(1, 2) cli_phrase phrase_of(const char *format, ...) {
    cli_phrase phrase = {""};
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(phrase.text, sizeof phrase.text, format, arguments);
    va_end(arguments);
    return phrase;
}

cli_phrase cli_duration(double seconds) {
    if (seconds < MINUTE)
        return phrase_of("%.*f s", seconds < 1 ? 4 : seconds < 10 ? 2 : 1, seconds);
    if (!(seconds < YEAR))
        return phrase_of("%.*f years", seconds < 100.0 * YEAR ? 1 : 0, seconds / YEAR);
    const int whole = (int)seconds;
    if (whole < HOUR)
        return phrase_of("%d min %02d s", whole / MINUTE, whole % MINUTE);
    if (whole < DAY)
        return phrase_of("%d h %02d min", whole / HOUR, whole % HOUR / MINUTE);
    return phrase_of("%d d %02d h", whole / DAY, whole % DAY / HOUR);
}

cli_phrase cli_percentage(double fraction) {
    if (fraction > 1e-30 && fraction < 0.001)
        return phrase_of("%.2g%%", 100 * fraction);
    return phrase_of("%.1f%%", floor(1000 * fraction) / 10);
}

cli_word cli_shell_word(const char *path, bool always) {
    static const char apostrophe[] = "'\\''";
    bool quotes = always;
    for (const char *next = path; *next; next++)
        quotes |= !isalnum((unsigned char)*next) && !strchr("-_./", *next);
    cli_word word;
    char *end = stpcpy(stpcpy(word.text, quotes ? "'" : ""), *path == '-' ? "./" : "");
    for (; *path && end + sizeof apostrophe < word.text + sizeof word.text; path++)
        if (*path == '\'')
            end = stpcpy(end, apostrophe);
        else
            *end++ = *path;
    (void)stpcpy(end, quotes ? "'" : "");
    return word;
}

cli_job_line cli_short_job(const char *job, size_t columns) {
    cli_job_line line;
    (void)snprintf(line.text, columns + 1, "%s", job);
    if (strlen(job) > columns) {
        char *const gap = strrchr(line.text, ' ');
        memcpy(gap ? gap : line.text + columns, " ...", sizeof " ...");
    }
    return line;
}

const char *cli_plural(size_t count) {
    return count == 1 ? "" : "s";
}
