/* A sweep, or several side by side, as a table for the terminal, as JSON and as CSV. */
#include "base/csv.h"
#include "base/text.h"
#include "program/output.h"
#include "program/scale/overlay.h"

#include <string.h>

enum { JOB_COLUMNS = 100 };

static const char TABLE_COLUMNS[] =
    "workers  ranks     seconds  spread  speed-up  efficiency    idle  steals";

static void print_heading(const cli_sweep *sweep) {
    const uint32_t runs = sweep->points[0].run_count;
    char digits[GROVE_COUNT_TEXT_SIZE];
    cli_print(stdout, "job: %s\n", cli_short_job(sweep->job, JOB_COLUMNS).text);
    for (uint32_t i = 0; i < sweep->answer.count; i++)
        cli_print(stdout, "%s: %s, in every run\n", sweep->answer.names[i],
                  grove_count_format(sweep->answer.values[i], digits));
    cli_print(stdout, "device: %s; balance %s; median of %u run%s, after a warm-up\n\n",
              sweep->device, sweep->balance_off ? "off" : "on", runs, cli_plural(runs));
}

static void print_row(const cli_sweep *sweep, const cli_point *point) {
    cli_print(stdout, "%7u  %5u  %10.4f  ", point->workers, point->turnout.ranks, point->seconds);
    if (point->run_count > 1)
        cli_print(stdout, "%5.1f%%", 100 * point->spread);
    else
        cli_print(stdout, "%6s", "-");
    cli_print(stdout, "  %8.2f  %9.1f%%  %5.1f%%  %6.0f", point->speedup, 100 * point->efficiency,
              100 * point->idle_share, point->steals);
    if (point->turnout.shared)
        cli_print(stdout, "  (workers share a %s)", cli_sweep_unit(sweep));
    cli_print(stdout, "%s\n", point->too_short ? "  (too short)" : "");
}

void cli_sweep_print(const void *context) {
    const cli_sweep *sweep = context;
    print_heading(sweep);
    cli_print(stdout, "%s\n", TABLE_COLUMNS);
    for (uint32_t i = 0; i < sweep->point_count; i++)
        print_row(sweep, &sweep->points[i]);
}

static void write_point(cli_json *json, const cli_point *point) {
    cli_json_integer(json, "workers", point->workers);
    cli_json_integer(json, "ranks", point->turnout.ranks);
    cli_json_real(json, "seconds", point->seconds);
    cli_json_real(json, "spread", point->spread);
    cli_json_real(json, "speedup", point->speedup);
    cli_json_real(json, "efficiency", point->efficiency);
    cli_json_real(json, "idle_share", point->idle_share);
    cli_json_real(json, "steals", point->steals);
    cli_json_flag(json, "shared", point->turnout.shared);
    cli_json_flag(json, "too_short", point->too_short);
    cli_json_begin_array(json, "run_seconds");
    for (uint32_t i = 0; i < point->run_count; i++)
        cli_json_real(json, NULL, point->run_seconds[i]);
    cli_json_end_array(json);
}

static void write_answer(cli_json *json, const cli_answer *answer) {
    for (uint32_t i = 0; i < answer->count; i++)
        cli_json_count(json, answer->names[i], answer->values[i]);
}

static void write_setting(cli_json *json, const cli_sweep *sweep) {
    cli_json_text(json, "date", sweep->date);
    cli_json_text(json, "host", sweep->host);
    cli_json_text(json, "unit", cli_sweep_unit(sweep));
    cli_json_text(json, "device", sweep->device);
    cli_json_flag(json, "balance", !sweep->balance_off);
}

void cli_sweep_write_fields(cli_json *json, const void *context) {
    const cli_sweep *sweep = context;
    cli_json_text(json, "problem", sweep->problem->name);
    /* A job holds a tree's data, and so may be too long to read back. */
    const bool fits = strlen(sweep->problem->job) < GROVE_TEXT_MOST_BYTES / 2;
    cli_json_text(json, "job", fits ? sweep->problem->job : sweep->job);
    cli_json_flag(json, "complete", true);
    if (sweep->answer_is_fields)
        write_answer(json, &sweep->answer);
    cli_json_begin_object(json, "counters");
    write_answer(json, &sweep->answer);
    cli_json_end_object(json);
    write_setting(json, sweep);
    cli_json_real(json, "seconds", sweep->seconds);
    cli_json_begin_array(json, "workers");
    for (uint32_t i = 0; i < sweep->point_count; i++)
        cli_json_integer(json, NULL, sweep->points[i].workers);
    cli_json_end_array(json);
    cli_json_begin_array(json, "points");
    for (uint32_t i = 0; i < sweep->point_count; i++) {
        cli_json_begin_object(json, NULL);
        write_point(json, &sweep->points[i]);
        cli_json_end_object(json);
    }
    cli_json_end_array(json);
}

static const char *truth(bool flag) {
    return flag ? "true" : "false";
}

static const char CSV_COLUMNS[] =
    "workers,ranks,seconds,least_seconds,most_seconds,spread,speedup,efficiency,"
    "idle_share,steals,runs,unit,balance,shared,too_short,";

static void write_cells(FILE *out, const cli_sweep *sweep, const cli_point *p) {
    cli_print(out, "%u,%u,%.6g,%.6g,%.6g,%.4f,%.4f,%.4f,%.4f,%.1f,%u,%s,%s,%s,%s,", p->workers,
              p->turnout.ranks, p->seconds, p->least_seconds, p->most_seconds, p->spread,
              p->speedup, p->efficiency, p->idle_share, p->steals, p->run_count,
              cli_sweep_unit(sweep), truth(!sweep->balance_off), truth(p->turnout.shared),
              truth(p->too_short));
}

void cli_sweep_write_csv(FILE *out, const void *context) {
    const cli_sweep *sweep = context;
    char digits[GROVE_COUNT_TEXT_SIZE];
    cli_print(out, "%s", CSV_COLUMNS);
    grove_csv_write_text(out, sweep->answer.names[0]);
    cli_print(out, "\n");
    for (uint32_t i = 0; i < sweep->point_count; i++) {
        write_cells(out, sweep, &sweep->points[i]);
        cli_print(out, "%s\n", grove_count_format(sweep->answer.values[0], digits));
    }
}

/* A point's time over the first sweep's on as many workers; 0 if that has no such point. */
static double ratio_of(const cli_overlay *overlay, const cli_point *point) {
    for (uint32_t i = 0; i < overlay->sweeps->point_count; i++)
        if (overlay->sweeps->points[i].workers == point->workers)
            return point->seconds / overlay->sweeps->points[i].seconds;
    return 0;
}

void cli_overlay_print(const void *context) {
    const cli_overlay *overlay = context;
    cli_print(stdout, "%s%s", overlay->common, *overlay->common ? "\n" : "");
    for (size_t i = 0; i < overlay->count; i++)
        cli_print(stdout, "sweep %zu: %s\n", i + 1, overlay->sweeps[i].label);
    cli_print(stdout, "\nsweep  time / sweep 1's  %s\n", TABLE_COLUMNS);
    for (size_t i = 0; i < overlay->count; i++) {
        const cli_sweep *sweep = &overlay->sweeps[i];
        for (const cli_point *p = sweep->points; p < sweep->points + sweep->point_count; p++) {
            if (ratio_of(overlay, p) > 0)
                cli_print(stdout, "%5zu  %16.3g  ", i + 1, ratio_of(overlay, p));
            else
                cli_print(stdout, "%5zu  %16s  ", i + 1, "-");
            print_row(sweep, p);
        }
    }
}

void cli_overlay_write_fields(cli_json *json, const void *context) {
    const cli_overlay *overlay = context;
    cli_json_begin_array(json, "sweeps");
    for (const cli_sweep *sweep = overlay->sweeps; sweep < overlay->sweeps + overlay->count;
         sweep++) {
        cli_json_begin_object(json, NULL);
        cli_json_text(json, "label", sweep->label);
        write_setting(json, sweep);
        cli_json_begin_array(json, "points");
        for (const cli_point *p = sweep->points; p < sweep->points + sweep->point_count; p++) {
            cli_json_begin_object(json, NULL);
            write_point(json, p);
            if (ratio_of(overlay, p) > 0)
                cli_json_real(json, "time_ratio", ratio_of(overlay, p));
            cli_json_end_object(json);
        }
        cli_json_end_array(json);
        cli_json_end_object(json);
    }
    cli_json_end_array(json);
}

void cli_overlay_write_csv(FILE *out, const void *context) {
    const cli_overlay *overlay = context;
    cli_print(out, "%stime_ratio,sweep\n", CSV_COLUMNS);
    for (const cli_sweep *sweep = overlay->sweeps; sweep < overlay->sweeps + overlay->count;
         sweep++) {
        for (const cli_point *p = sweep->points; p < sweep->points + sweep->point_count; p++) {
            write_cells(out, sweep, p);
            if (ratio_of(overlay, p) > 0)
                cli_print(out, "%.4f", ratio_of(overlay, p));
            cli_print(out, ",");
            grove_csv_write_text(out, sweep->label);
            cli_print(out, "\n");
        }
    }
}
