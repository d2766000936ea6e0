/* A Gantt chart in SVG: a row for each machine, a colour for each job, and a key to the jobs. */
#include "base/text.h"
#include "base/xml.h"
#include "problems/flowshop/module/timetable.h"

#include <math.h>
#include <string.h>

/* In pixels. A character's width is a generous guess, since the viewer chooses the font. */
enum {
    MARGIN = 16,
    TOP = 44,
    ROW = 26,
    BAR = 20,
    BASELINE = 14, /* of text, below the top of a bar */
    CHARACTER = 8,
    AXIS = 44,
    SWATCH = 12,
    LEAST_WIDTH = 900,
    WIDTH_A_STEP = 24, /* of the critical path */
    TICK_SPACING = 90
};

/* Hues this far apart never come back close to a near neighbour's. */
static const double GOLDEN_ANGLE = 137.5;

typedef struct chart {
    const grove_timetable *timetable;
    FILE *out;
    uint32_t makespan;
    double left, width, bottom, scale; /* of the plot; pixels for a unit of time */
    double key_width;                  /* of an entry */
    uint32_t key_columns;
} chart;

/* Characters of three bytes or more are mostly twice as wide. */
static double width_of(const char *text) {
    double width = 0;
    for (size_t length = 0; *text; text += length ? length : 1) {
        length = grove_text_character_length(text);
        width += length > 2 ? 2 * CHARACTER : CHARACTER;
    }
    return width;
}

static double widest(char *const *names, uint32_t count) {
    grove_label spare;
    double width = 0;
    for (uint32_t i = 0; i < count; i++)
        width = fmax(width, width_of(grove_label_of(names, i, &spare)));
    return width;
}

static void write_label(const chart *self, double x, double y, const char *anchor,
                        const char *text) {
    fprintf(self->out, "<text x=\"%.1f\" y=\"%.0f\" text-anchor=\"%s\">", x, y, anchor);
    grove_xml_write_text(self->out, text, SIZE_MAX);
    fputs("</text>\n", self->out);
}

static void begin_job(const chart *self, uint32_t place) {
    const double hue = place * GOLDEN_ANGLE, radians = acos(-1) / 180;
    fputs("<g fill=\"#", self->out);
    for (int third = 0; third < 3; third++)
        fprintf(self->out, "%02x", (unsigned)(195 + 55 * cos((hue + 120 * third) * radians)));
    fputs("\">\n", self->out);
}

/* 1, 2 or 5 times a power of ten. */
static uint32_t choose_tick(const chart *self) {
    uint32_t tick = 1;
    for (uint32_t i = 0; tick * self->scale < TICK_SPACING; i++)
        tick = i % 3 == 1 ? tick / 2 * 5 : tick * 2;
    return tick;
}

static void write_axes(const chart *self) {
    const grove_timetable *timetable = self->timetable;
    grove_label spare;
    for (uint32_t time = 0, tick = choose_tick(self); time <= self->makespan; time += tick) {
        const double x = self->left + time * self->scale;
        fprintf(self->out,
                "<path d=\"M%.1f %dV%.0f\" stroke=\"#ddd\"/>"
                "<text x=\"%.1f\" y=\"%.0f\" text-anchor=\"middle\">%u</text>\n",
                x, TOP - (ROW - BAR), self->bottom, x, self->bottom + BASELINE, time);
    }
    for (uint32_t machine = 0; machine < timetable->instance->machines; machine++)
        write_label(self, self->left - CHARACTER, TOP + machine * ROW + BASELINE, "end",
                    grove_label_of(timetable->names->machines, machine, &spare));
}

static void write_bar(const chart *self, const char *name, uint32_t machine, uint32_t start,
                      uint32_t end) {
    const double x = self->left + start * self->scale, width = (end - start) * self->scale;
    const uint32_t y = TOP + machine * ROW;
    fprintf(self->out, "<rect x=\"%.2f\" y=\"%u\" width=\"%.2f\" height=\"%d\"><title>", x, y,
            width, BAR);
    grove_xml_write_text(self->out, name, SIZE_MAX);
    fprintf(self->out, ": %u to %u</title></rect>\n", start, end);
    if (width_of(name) <= width)
        write_label(self, x + width / 2, y + BASELINE, "middle", name);
}

static void write_key_entry(const chart *self, uint32_t place, const char *name) {
    const uint32_t row = place / self->key_columns, column = place % self->key_columns;
    const double x = self->left + column * self->key_width, y = self->bottom + AXIS + row * BAR;
    fprintf(self->out, "<rect x=\"%.1f\" y=\"%.0f\" width=\"%d\" height=\"%d\"/>", x,
            y + BASELINE - SWATCH + 2, SWATCH, SWATCH);
    write_label(self, x + SWATCH + CHARACTER / 2.0, y + BASELINE, "start", name);
}

static void write_jobs(const chart *self) {
    const grove_timetable *timetable = self->timetable;
    const grove_flowshop_instance *instance = timetable->instance;
    uint32_t ends[GROVE_FLOWSHOP_MAX_MACHINES] = {0};
    grove_label spare;
    for (uint32_t place = 0; place < instance->jobs; place++) {
        const uint32_t job = timetable->order[place];
        const char *name = grove_label_of(timetable->names->jobs, job, &spare);
        grove_flowshop_append(instance, job, ends);
        begin_job(self, place);
        for (uint32_t machine = 0; machine < instance->machines; machine++)
            write_bar(self, name, machine, ends[machine] - instance->times[machine][job],
                      ends[machine]);
        write_key_entry(self, place, name);
        fputs("</g>\n", self->out);
    }
}

static chart lay_out(const grove_timetable *timetable, FILE *out) {
    const grove_flowshop_instance *instance = timetable->instance;
    chart self = {timetable,
                  out,
                  grove_flowshop_makespan(instance, timetable->order),
                  .left =
                      MARGIN + widest(timetable->names->machines, instance->machines) + CHARACTER,
                  .bottom = TOP + instance->machines * ROW,
                  .key_width = widest(timetable->names->jobs, instance->jobs) + SWATCH + MARGIN};
    self.width = fmax(fmax(LEAST_WIDTH, self.key_width),
                      WIDTH_A_STEP * (instance->jobs + instance->machines));
    self.scale = self.width / fmax(self.makespan, 1);
    self.key_columns = (uint32_t)(self.width / self.key_width);
    return self;
}

void grove_timetable_write_gantt(const grove_timetable *timetable, FILE *out) {
    const grove_flowshop_instance *instance = timetable->instance;
    const chart self = lay_out(timetable, out);
    const double width = self.left + self.width + 2 * MARGIN;
    const double height =
        self.bottom + AXIS + ceil((double)instance->jobs / self.key_columns) * BAR + MARGIN;
    fprintf(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0f\" height=\"%.0f\" "
        "viewBox=\"0 0 %.0f %.0f\" font-family=\"sans-serif\" font-size=\"12\">\n"
        "<style>text{fill:#222;pointer-events:none}g rect{stroke:#555;stroke-width:.4}</style>\n"
        "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n"
        "<text x=\"%.0f\" y=\"%d\" font-size=\"15\">Makespan %u, %s. A row for each machine; "
        "time runs to the right.</text>\n",
        width, height, width, height, self.left, MARGIN + CHARACTER, self.makespan,
        timetable->is_optimal ? "proved optimal" : "not proved optimal");
    write_axes(&self);
    write_label(&self, self.left, self.bottom + AXIS - 4, "start", "Jobs, in order:");
    write_jobs(&self);
    fputs("</svg>\n", out);
}
