/* Names each sweep of an overlay by what sets it apart from the others. */
#include "program/output.h"
#include "program/scale/overlay.h"

#include <string.h>

/* The later ones are named only while sweeps are still alike. */
enum { JOB, DEVICE, BACKEND, BALANCE, COMPILER, HOST, DATE, TRAITS, ALWAYS_NAMED = COMPILER };

enum { JOB_COLUMNS = 72 }; /* more would push the other traits off the plot */

static void shorten_job(char label[CLI_LABEL_SIZE]) {
    const cli_job_line line = cli_short_job(label, JOB_COLUMNS);
    memcpy(label, line.text, strlen(line.text) + 1);
}

static const char *trait_of(const cli_sweep *sweep, int trait) {
    const char *const traits[TRAITS] = {
        sweep->job,      sweep->device,
        sweep->backend,  sweep->balance_off ? "static split" : "stealing",
        sweep->compiler, sweep->host,
        sweep->date};
    return traits[trait];
}

static void append(char text[CLI_LABEL_SIZE], const char *gap, const char *more, size_t length) {
    const size_t used = strlen(text);
    if (length)
        (void)snprintf(text + used, CLI_LABEL_SIZE - used, "%s%.*s", used ? gap : "", (int)length,
                       more);
}

/* A bare number means something else at another place in the job. */
static bool has_word(const char *job, const char *word, size_t length, size_t place) {
    const bool is_number = strspn(word, "0123456789") == length;
    for (size_t i = 0; *job; i++, job += strcspn(job, " "), job += *job == ' ')
        if (strcspn(job, " ") == length && strncmp(job, word, length) == 0 &&
            (i == place || !is_number))
            return true;
    return false;
}

/* The problem's name, and the words that some other job lacks; but not its hashes. */
static void append_job(const cli_overlay *overlay, cli_sweep *sweep) {
    size_t place = 0;
    for (const char *word = sweep->job; *word; word += *word == ' ', place++) {
        const size_t length = strcspn(word, " ");
        bool is_named = word == sweep->job;
        for (size_t i = 0; i < overlay->count; i++)
            is_named |= !has_word(overlay->sweeps[i].job, word, length, place);
        if (is_named && strncmp(word, "tree=", strlen("tree=")) != 0 &&
            strncmp(word, "frontier=", strlen("frontier=")) != 0)
            append(sweep->label, " ", word, length);
        word += length;
    }
    shorten_job(sweep->label);
}

static bool differs(const cli_overlay *overlay, int trait) {
    for (size_t i = 1; i < overlay->count; i++)
        if (strcmp(trait_of(&overlay->sweeps[i], trait), trait_of(overlay->sweeps, trait)) != 0)
            return true;
    return false;
}

static bool some_are_alike(const cli_overlay *overlay) {
    for (size_t i = 0; i < overlay->count; i++)
        for (size_t j = 0; j < i; j++)
            if (strcmp(overlay->sweeps[i].label, overlay->sweeps[j].label) == 0)
                return true;
    return false;
}

static void name_trait(cli_overlay *overlay, int trait) {
    for (cli_sweep *sweep = overlay->sweeps; sweep < overlay->sweeps + overlay->count; sweep++) {
        if (trait == JOB)
            append_job(overlay, sweep);
        else
            append(sweep->label, ", ", trait_of(sweep, trait), strlen(trait_of(sweep, trait)));
    }
}

void cli_overlay_label(cli_overlay *overlay, const char *const *names) {
    for (int trait = 0; trait < TRAITS; trait++) {
        const char *first = trait_of(overlay->sweeps, trait);
        if (!differs(overlay, trait) && trait < ALWAYS_NAMED)
            append(overlay->common, "; ", first, strlen(first));
        else if (differs(overlay, trait) && (trait < ALWAYS_NAMED || some_are_alike(overlay)))
            name_trait(overlay, trait);
        if (trait == JOB)
            shorten_job(overlay->common);
    }
    const bool needs_names = some_are_alike(overlay);
    for (size_t i = 0; i < overlay->count; i++)
        if (needs_names || !*overlay->sweeps[i].label)
            append(overlay->sweeps[i].label, ", ", names[i], strlen(names[i]));
}
