#include "program/history.h"

#include "program/output.h"

#include <ctype.h>
#include <string.h>

bool cli_is_shard(const grove_result *result) {
    return result->record && !grove_record_is_whole_job(result->record);
}

double cli_history_seconds(const grove_result *result) {
    return result->record ? grove_history_cost(&result->record->history).seconds : result->seconds;
}

void cli_shard_print(const grove_record *record) {
    const grove_tally total = grove_record_total(record);
    const uint32_t parts = grove_record_count_parts(record, GROVE_PART_DONE);
    char digits[GROVE_COUNT_TEXT_SIZE];
    grove_work_name name = grove_name_work(record->shard, &record->lineage, record->lineage.depth);
    name.text[0] = (char)toupper((unsigned char)name.text[0]);
    cli_print(stdout,
              "%s of \"%s\" is finished: %u part%s, with a partial sum of %s %s.\n"
              "Add the %s up with: %s merge FILE...\n",
              name.text, cli_short_job(record->problem->job, CLI_JOB_COLUMNS).text, parts,
              cli_plural(parts), grove_count_format(total.counters[0], digits),
              record->problem->counter_names[0], record->lineage.depth ? "pieces" : "shards",
              cli_program_name());
}

void cli_history_print_cost(const grove_record *record) {
    const grove_cost cost = grove_history_cost(&record->history);
    const size_t stretches = record->history.stretch_count;
    cli_print(stdout, "In all: %s in %zu stretch%s, %.3f GPU-hours and %.3f core-hours.\n",
              cli_duration(cost.seconds).text, stretches, stretches == 1 ? "" : "es",
              cost.gpu_hours, cost.core_hours);
}

void cli_history_print_barred(const grove_history *history) {
    for (size_t i = 0; i < history->contributor_count; i++)
        if (history->contributors[i].barred)
            cli_print(stdout, "Barred for failing a recheck: %s\n", history->contributors[i].label);
}

void cli_history_print_difference(uint32_t part, const char *first_name, const grove_record *first,
                                  const char *second_name, const grove_record *second) {
    char first_digits[GROVE_COUNT_TEXT_SIZE], second_digits[GROVE_COUNT_TEXT_SIZE];
    for (uint32_t i = 0; i < first->problem->counter_count; i++) {
        const grove_count x = first->parts[part].sums.counters[i];
        const grove_count y = second->parts[part].sums.counters[i];
        if (!grove_count_equal(x, y))
            cli_print(stdout, "Part %u disagrees: %s has %s %s, but %s has %s.\n", part, first_name,
                      grove_count_format(x, first_digits), first->problem->counter_names[i],
                      second_name, grove_count_format(y, second_digits));
    }
}

void cli_history_write_lineage(cli_json *json, grove_shard shard, const grove_lineage *lineage) {
    char text[sizeof(grove_work_name)];
    (void)snprintf(text, sizeof text, "%u/%u", shard.index, shard.count);
    if (shard.count > 1 || lineage->depth)
        cli_json_text(json, "shard", text);
    text[0] = '\0';
    for (uint32_t i = 0; i < lineage->depth; i++)
        (void)snprintf(text + strlen(text), sizeof text - strlen(text), "%s%u/%u", i ? " " : "",
                       lineage->pieces[i].index, lineage->pieces[i].count);
    if (lineage->depth)
        cli_json_text(json, "piece", text);
}

void cli_history_write_progress(cli_json *json, const grove_result *result) {
    const grove_record *record = result->record;
    cli_json_real(json, "progress", result->progress);
    cli_json_integer(json, "parts_done", grove_record_count_parts(record, GROVE_PART_DONE));
    cli_json_integer(json, "parts",
                     record->problem->part_count -
                         grove_record_count_parts(record, GROVE_PART_ELSEWHERE));
    cli_json_begin_array(json, "barred");
    for (size_t i = 0; i < record->history.contributor_count; i++)
        if (record->history.contributors[i].barred)
            cli_json_text(json, NULL, record->history.contributors[i].label);
    cli_json_end_array(json);
}

void cli_history_write_sums(cli_json *json, const char *prefix, const grove_problem *problem,
                            const grove_tally *sums) {
    for (uint32_t i = 0; i < problem->counter_count; i++) {
        char key[GROVE_LABEL_SIZE];
        (void)snprintf(key, sizeof key, "%s%s", prefix, problem->counter_names[i]);
        cli_json_count(json, key, sums->counters[i]);
    }
}

void cli_history_write_stretch(cli_json *json, const grove_stretch *stretch) {
    cli_json_text(json, "began", stretch->began);
    cli_json_text(json, "ended", stretch->ended);
    cli_json_real(json, "seconds", stretch->seconds);
    cli_json_integer(json, "ranks", stretch->ranks);
    cli_json_integer(json, "gpus", stretch->gpus);
    cli_json_integer(json, "cores", stretch->cores);
    cli_json_integer(json, "rechecks", stretch->rechecks);
    cli_json_text(json, "version", stretch->version);
    cli_json_text(json, "commit", stretch->commit);
    cli_json_text(json, "code", stretch->code);
    cli_json_text(json, "devices", stretch->devices);
}

void cli_history_write(cli_json *json, const grove_record *record) {
    cli_json_text(json, "job", record->problem->job);
    cli_history_write_lineage(json, record->shard, &record->lineage);
    if (!grove_record_is_whole_job(record) && grove_record_is_finished(record)) {
        const grove_tally total = grove_record_total(record);
        cli_history_write_sums(json, "partial_", record->problem, &total);
    }
    const grove_cost cost = grove_history_cost(&record->history);
    cli_json_real(json, "total_seconds", cost.seconds);
    cli_json_real(json, "gpu_hours", cost.gpu_hours);
    cli_json_real(json, "core_hours", cost.core_hours);
    cli_json_begin_array(json, "stretches");
    for (size_t i = 0; i < record->history.stretch_count; i++) {
        cli_json_begin_object(json, NULL);
        cli_history_write_stretch(json, &record->history.stretches[i]);
        cli_json_end_object(json);
    }
    cli_json_end_array(json);
}
