/* Sweeps as an SVG plot of speed-up, and of efficiency beside it. Every axis starts at zero. */
#include "base/xml.h"
#include "program/output.h"
#include "program/scale/overlay.h"

#include <math.h>

enum { WIDTH = 900, PANEL_WIDTH = 360, PANEL_STEP = 444, LEFT = 64, TOP = 72, BOTTOM = 372 };
enum {
    LEGEND_TOP = BOTTOM + 66,
    LINE_HEIGHT = 20,
    CAPTION_COLUMNS = 118,
    MOST_GRID_LINES = 8,
    LABEL_WIDTH = 20
};

#define AXIS_STYLE "stroke=\"#222\""
#define IDEAL_STYLE "stroke=\"#777\" stroke-dasharray=\"6 4\""

/* Okabe and Ito's colours, which the colour-blind can tell apart; the marks differ too, for print.
 */
static const char *const inks[CLI_MOST_SWEEPS] = {"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                                  "#e69f00", "#56b4e9", "#000000", "#999999"};
static const char *const shapes[] = {"m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0", "m-4-4h8v8h-8z",
                                     "m0-5l5 9h-10z", "m0-5l5 5-5 5-5-5z"};

typedef struct panel {
    FILE *out;
    const cli_overlay *overlay;
    bool shows_efficiency;
    double left, most_workers, top, grid_step;
} panel;

/* A sweep that starts on several workers is taken to have been linear up to there. */
static double height_of(const panel *p, const cli_sweep *sweep, uint32_t workers, double seconds) {
    const double speedup = sweep->points[0].workers * sweep->points[0].seconds / seconds;
    return p->shows_efficiency ? 100 * speedup / workers : speedup;
}

static double x_of(const panel *p, double workers) {
    return p->left + PANEL_WIDTH * workers / p->most_workers;
}

static double y_of(const panel *p, double height) {
    return BOTTOM - (BOTTOM - TOP) * height / p->top;
}

static panel fit(FILE *out, const cli_overlay *overlay, bool shows_efficiency) {
    panel p = {out, overlay, shows_efficiency,         LEFT + PANEL_STEP * shows_efficiency,
               1,   0,       shows_efficiency ? 20 : 1};
    for (const cli_sweep *sweep = overlay->sweeps; sweep < overlay->sweeps + overlay->count;
         sweep++) {
        for (const cli_point *point = sweep->points; point < sweep->points + sweep->point_count;
             point++) {
            p.most_workers = fmax(p.most_workers, point->workers);
            p.top = fmax(p.top, height_of(&p, sweep, point->workers, point->least_seconds));
        }
    }
    p.top = 1.05 * fmax(p.top, shows_efficiency ? 100 : p.most_workers);
    while (p.top > p.grid_step * (MOST_GRID_LINES + 1))
        p.grid_step *= 2;
    return p;
}

static void draw_line(FILE *out, double x1, double y1, double x2, double y2, const char *style) {
    cli_print(out, "<path d=\"M%.1f %.1fL%.1f %.1f\" %s/>\n", x1, y1, x2, y2, style);
}

static void open_text(FILE *out, double x, double y, const char *anchor) {
    cli_print(out, "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\">", x, y, anchor);
}

/* What follows, up to </g>, is in a sweep's ink. */
static void open_ink(FILE *out, size_t sweep) {
    cli_print(out, "<g stroke=\"%s\" fill=\"%s\" stroke-width=\"2\">\n", inks[sweep], inks[sweep]);
}

static void draw_mark(FILE *out, size_t sweep, double x, double y, bool hollow) {
    cli_print(out, "<path class=\"mark\" d=\"M%.1f %.1f%s\"%s/>\n", x, y,
              shapes[sweep % (sizeof shapes / sizeof *shapes)], hollow ? " fill=\"white\"" : "");
}

static bool any_sweep(const cli_overlay *overlay, bool (*holds)(const cli_sweep *sweep)) {
    for (size_t i = 0; i < overlay->count; i++)
        if (holds(&overlay->sweeps[i]))
            return true;
    return false;
}

static const char *axis_name(const cli_overlay *overlay) {
    for (size_t i = 0; i < overlay->count; i++)
        if (overlay->sweeps[i].on_gpus != overlay->sweeps->on_gpus ||
            cli_sweep_any_shared(&overlay->sweeps[i]))
            return "worker";
    return cli_sweep_unit(overlay->sweeps);
}

/* The most workers of any sweep that are fewer than `limit`; 0 if there are none. */
static uint32_t workers_below(const cli_overlay *overlay, double limit) {
    uint32_t most = 0;
    for (const cli_sweep *sweep = overlay->sweeps; sweep < overlay->sweeps + overlay->count;
         sweep++)
        for (uint32_t i = 0; i < sweep->point_count && sweep->points[i].workers < limit; i++)
            most = sweep->points[i].workers > most ? sweep->points[i].workers : most;
    return most;
}

/* The ticks go from the right, since the last matters most where they are crowded. */
static void draw_axes(const panel *p) {
    const double right = p->left + PANEL_WIDTH;
    for (uint32_t line = 0; line * p->grid_step <= p->top; line++) {
        const double y = y_of(p, line * p->grid_step);
        draw_line(p->out, p->left, y, right, y, line ? "stroke=\"#e4e4e4\"" : AXIS_STYLE);
        open_text(p->out, p->left - 8, y + 4, "end");
        cli_print(p->out, "%.0f</text>\n", line * p->grid_step);
    }
    for (uint32_t workers = (uint32_t)p->most_workers; workers;
         workers =
             workers_below(p->overlay, workers - p->most_workers * LABEL_WIDTH / PANEL_WIDTH)) {
        draw_line(p->out, x_of(p, workers), BOTTOM, x_of(p, workers), BOTTOM + 5, AXIS_STYLE);
        open_text(p->out, x_of(p, workers), BOTTOM + LINE_HEIGHT, "middle");
        cli_print(p->out, "%u</text>\n", workers);
    }
    draw_line(p->out, p->left, TOP, p->left, BOTTOM, AXIS_STYLE);
    draw_line(p->out, p->left, y_of(p, 100 * p->shows_efficiency), right,
              y_of(p, p->shows_efficiency ? 100 : p->most_workers), IDEAL_STYLE);
    open_text(p->out, (p->left + right) / 2, BOTTOM + 40, "middle");
    cli_print(p->out,
              "%ss</text>\n<text transform=\"translate(%.0f %d) rotate(-90)\" "
              "text-anchor=\"middle\">%s</text>\n",
              axis_name(p->overlay), p->left - 42, (TOP + BOTTOM) / 2,
              p->shows_efficiency ? "efficiency (%)" : "speed-up");
}

static void draw_curve(const panel *p, size_t index) {
    const cli_sweep *sweep = &p->overlay->sweeps[index];
    const cli_point *end = sweep->points + sweep->point_count;
    open_ink(p->out, index);
    cli_print(p->out, "<polyline fill=\"none\" points=\"");
    for (const cli_point *point = sweep->points; point < end; point++)
        cli_print(p->out, "%.1f,%.1f ", x_of(p, point->workers),
                  y_of(p, height_of(p, sweep, point->workers, point->seconds)));
    cli_print(p->out, "\"/>\n");
    for (const cli_point *point = sweep->points; point < end; point++) {
        const double x = x_of(p, point->workers);
        draw_line(p->out, x, y_of(p, height_of(p, sweep, point->workers, point->most_seconds)), x,
                  y_of(p, height_of(p, sweep, point->workers, point->least_seconds)),
                  "stroke-width=\"1\"");
        draw_mark(p->out, index, x, y_of(p, height_of(p, sweep, point->workers, point->seconds)),
                  point->turnout.shared);
    }
    cli_print(p->out, "</g>\n");
}

static void draw_legend(FILE *out, const cli_overlay *overlay) {
    const double words = LEFT + 36;
    double y = LEGEND_TOP;
    for (size_t i = 0; i < overlay->count; i++) {
        const cli_point *first = overlay->sweeps[i].points;
        open_ink(out, i);
        draw_line(out, LEFT, y, words - 8, y, "");
        draw_mark(out, i, LEFT + 14, y, false);
        cli_print(out, "</g>\n");
        open_text(out, words, y + 4, "start");
        grove_xml_write_text(out, overlay->sweeps[i].label, CAPTION_COLUMNS);
        cli_print(out, ": %.3g s on %u worker%s</text>\n", first->seconds, first->workers,
                  cli_plural(first->workers));
        y += LINE_HEIGHT;
    }
    draw_line(out, LEFT, y, words - 8, y, IDEAL_STYLE);
    open_text(out, words, y + 4, "start");
    cli_print(out, "linear</text>\n<g fill=\"#555\" font-size=\"12\">");
    open_text(out, LEFT, y + LINE_HEIGHT + 4, "start");
    cli_print(out, "Marks are medians, and bars the range of the runs.");
    if (any_sweep(overlay, cli_sweep_any_shared))
        cli_print(out, " At a hollow mark, workers share a %s.", cli_sweep_unit(overlay->sweeps));
    if (any_sweep(overlay, cli_sweep_any_too_short))
        cli_print(out, " Runs under %g s are too short to judge by.", CLI_LEAST_MEANINGFUL_SECONDS);
    cli_print(out, "</text></g>\n");
}

void cli_overlay_write_svg(FILE *out, const void *context) {
    const cli_overlay *overlay = context;
    const size_t height = LEGEND_TOP + (overlay->count + 2) * LINE_HEIGHT;
    cli_print(out,
              "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%zu\" "
              "viewBox=\"0 0 %d %zu\" font-family=\"sans-serif\" font-size=\"13\" fill=\"#222\">\n"
              "<rect width=\"100%%\" height=\"100%%\" fill=\"white\"/>\n"
              "<text x=\"%d\" y=\"28\" font-size=\"17\" font-weight=\"bold\">Speed-up and "
              "efficiency</text>\n"
              "<text x=\"%d\" y=\"50\" font-size=\"12\" fill=\"#555\">",
              WIDTH, height, WIDTH, height, LEFT, LEFT);
    grove_xml_write_text(out, overlay->common, CAPTION_COLUMNS);
    cli_print(out, "</text>\n");
    draw_legend(out, overlay);
    for (int shows_efficiency = 0; shows_efficiency <= 1; shows_efficiency++) {
        const panel p = fit(out, overlay, shows_efficiency);
        draw_axes(&p);
        for (size_t i = 0; i < overlay->count; i++)
            draw_curve(&p, i);
    }
    cli_print(out, "</svg>\n");
}
