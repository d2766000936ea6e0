#include "recording.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char JOB[] = "job ", QUEENS[] = "queens ", LIMITS[] = "limits ";

/* What the batches read so far did in one part. */
typedef struct part_sums {
    double weight, seconds;
    double batches; /* each counted by this part's share of it */
} part_sums;

grove_status recording_create_problem(uint32_t n, grove_problem **problem) {
    if (n > GROVE_QUEENS_MAX_N)
        return GROVE_FAIL(GROVE_BAD_INPUT, "N can be at most %d", GROVE_QUEENS_MAX_N);
    const grove_board board = grove_board_open(n);
    return grove_lattice_create(&board, true, GROVE_LATTICE_FASTEST, problem);
}

grove_status recording_begin(uint32_t n, recording *begun) {
    GROVE_TRY(recording_create_problem(n, &begun->problem));
    begun->seconds_per_weight = calloc(begun->problem->part_count, sizeof(double));
    return begun->seconds_per_weight ? GROVE_OK : GROVE_FAIL(GROVE_NO_MEMORY, "no memory");
}

double recording_part_weight(const grove_problem *problem, uint32_t part) {
    grove_lattice_node root;
    problem->calls->root(problem, part, &root);
    return problem->calls->weight(problem, &root);
}

double recording_job_weight(const grove_problem *problem) {
    double weight = 0;
    for (uint32_t part = 0; part < problem->part_count; part++)
        weight += recording_part_weight(problem, part);
    return weight;
}

static char *after(char *line, const char *prefix) {
    return strncmp(line, prefix, strlen(prefix)) == 0 ? line + strlen(prefix) : NULL;
}

static grove_status read_job(char *job, recording *read, part_sums **sums) {
    const char *n = after(job, QUEENS);
    GROVE_TRY(recording_begin(n ? (uint32_t)strtoul(n, NULL, 10) : 0, read));
    if (strcmp(job, read->problem->job) != 0)
        return GROVE_FAIL(GROVE_BAD_INPUT, "this build cannot run \"%s\"", job);
    *sums = calloc(read->problem->part_count, sizeof **sums);
    return *sums ? GROVE_OK : GROVE_FAIL(GROVE_NO_MEMORY, "no memory");
}

static void read_limits(char *text, recording *read) {
    const double whole = recording_job_weight(read->problem);
    read->limits.most_nodes = strtoul(text, &text, 10);
    read->limits.first_weight = strtod(text, &text) * whole;
    read->limits.least_weight = strtod(text, &text) * whole;
}

/* Reads one PART:UNITS. */
static bool next_entry(char **text, const grove_problem *problem, uint32_t *part, double *weight) {
    char *end = NULL;
    const unsigned long number = strtoul(*text, &end, 10);
    if (end == *text || *end != ':' || number >= problem->part_count)
        return false;
    *part = (uint32_t)number;
    const grove_lattice_node box = grove_lattice_box_of(grove_lattice_of(problem), *part);
    const double share = strtod(end + 1, text) / (double)grove_lattice_units(&box);
    *weight = share * recording_part_weight(problem, *part);
    return true;
}

static grove_status read_batch(char *line, recording *read, part_sums *sums) {
    char *entries = NULL;
    const double seconds = strtod(line, &entries);
    uint32_t part = 0;
    double weight = 0, whole = 0;
    char *text = entries;
    while (next_entry(&text, read->problem, &part, &weight))
        whole += weight;
    if (*text || !(seconds >= 0 && whole > 0))
        return GROVE_FAIL(GROVE_BAD_INPUT, "\"%.40s\" is not a batch", line);
    while (next_entry(&entries, read->problem, &part, &weight)) {
        sums[part].weight += weight;
        sums[part].seconds += seconds * weight / whole;
        sums[part].batches += weight / whole;
    }
    read->seconds += seconds;
    read->overhead = fmin(read->overhead, seconds);
    return GROVE_OK;
}

static grove_status read_line(char *line, recording *read, part_sums **sums) {
    line[strcspn(line, "#\r\n")] = '\0';
    if (!*line)
        return GROVE_OK;
    if (!*sums && after(line, JOB))
        return read_job(after(line, JOB), read, sums);
    if (!*sums)
        return GROVE_FAIL(GROVE_BAD_INPUT, "it must begin with its job");
    if (!after(line, LIMITS))
        return read_batch(line, read, *sums);
    read_limits(after(line, LIMITS), read);
    return GROVE_OK;
}

static grove_status fit_costs(recording *read, const part_sums *sums) {
    if (!sums || !read->limits.most_nodes)
        return GROVE_FAIL(GROVE_BAD_INPUT, "it lacks its job or its limits");
    for (uint32_t part = 0; part < read->problem->part_count; part++) {
        const double weight = recording_part_weight(read->problem, part);
        if (fabs(sums[part].weight - weight) > weight * 1e-9)
            return GROVE_FAIL(GROVE_BAD_INPUT, "its batches do not cover part %u", part);
        const double seconds = sums[part].seconds - sums[part].batches * read->overhead;
        read->seconds_per_weight[part] = weight > 0 ? seconds / weight : 0;
    }
    return GROVE_OK;
}

static grove_status read_lines(FILE *file, recording *read) {
    part_sums *sums = NULL;
    char *line = NULL;
    size_t room = 0;
    grove_status status = GROVE_OK;
    while (status == GROVE_OK && getline(&line, &room, file) > 0)
        status = read_line(line, read, &sums);
    if (status == GROVE_OK)
        status = fit_costs(read, sums);
    free(line);
    free(sums);
    return status;
}

grove_status recording_read(const char *path, recording *read) {
    *read = (recording){.overhead = INFINITY};
    FILE *file = fopen(path, "r");
    if (!file)
        return GROVE_FAIL(GROVE_BAD_INPUT, "cannot read %s: %s", path, strerror(errno));
    const grove_status status = read_lines(file, read);
    (void)fclose(file); /* nothing was written */
    if (status == GROVE_OK)
        return GROVE_OK;
    recording_free(read);
    return GROVE_FAIL(status, "%s: %s; record it again with record_batches", path, grove_message());
}

void recording_free(recording *recorded) {
    if (recorded->problem)
        recorded->problem->calls->destroy(recorded->problem);
    free(recorded->seconds_per_weight);
    *recorded = (recording){0};
}

grove_status recording_project(const recording *recorded, uint32_t n, recording *projected) {
    *projected = (recording){.limits = recorded->limits, .overhead = recorded->overhead};
    GROVE_TRY(recording_begin(n, projected));
    const grove_problem *from = recorded->problem, *to = projected->problem;
    const double scale = recording_job_weight(from) / recording_job_weight(to);
    uint32_t like = 0;
    double ahead = recording_part_weight(from, 0); /* how far `like` ends after `part` begins */
    for (uint32_t part = 0; part < to->part_count; part++) {
        const double weight = recording_part_weight(to, part);
        while (ahead < weight * scale / 2 && like + 1 < from->part_count)
            ahead += recording_part_weight(from, ++like);
        ahead -= weight * scale;
        projected->seconds_per_weight[part] = recorded->seconds_per_weight[like];
        projected->seconds += weight * recorded->seconds_per_weight[like];
    }
    return GROVE_OK;
}

double recording_play(const recording *recorded, grove_batch *batch) {
    const grove_problem *problem = recorded->problem;
    const grove_lattice_node *nodes = batch->nodes;
    double seconds = recorded->overhead;
    for (size_t i = 0; i < batch->node_count; i++) {
        seconds += problem->calls->weight(problem, &nodes[i]) *
                   recorded->seconds_per_weight[nodes[i].part];
        batch->tallies[i].counters[GROVE_LATTICE_UNITS] =
            grove_count_of(grove_lattice_units(&nodes[i]));
    }
    return seconds;
}
