#include "problems/queens/lattice/sliced/colour.h"

/* The most sets of a block. Few keep the blocks short, so that a launch ends evenly. But a block
 * of products has small groups, and one of triples first fills a table. */
static const uint32_t MOST_SETS[GROVE_SLICED_KERNELS] = {[GROVE_SLICED_GROW] = 4,
                                                         [GROVE_SLICED_FINISH_PAIRS] = 4,
                                                         [GROVE_SLICED_FINISH_PRODUCTS] = 32,
                                                         [GROVE_SLICED_FINISH_TRIPLES] = 64};

/* Blocks take fewer sets, down to one for each warp, until a multiprocessor has this many. They
 * take more if a launch would reach 2^32 threads, which HIP refuses. */
enum { BLOCKS_PER_MULTIPROCESSOR = 40, MOST_BLOCKS = UINT32_MAX / GROVE_SLICED_THREADS };
_Static_assert(MOST_BLOCKS / GROVE_PLAN_MOST_SETS >= GROVE_PLAN_MOST_SETS,
               "a block for each inner lattice and prefix always fits");

/* An ending of three rows costs more for each cell, and less for each item. */
enum { LEAST_ITEMS_FOR_TRIPLES = 100 };

static void describe_rows(const grove_lattice *lattice, uint32_t row_parity, uint32_t column_parity,
                          grove_sliced_row *rows) {
    for (uint32_t row = row_parity; row < lattice->board.n + lattice->wraps; row += 2) {
        const grove_lattice_row own = grove_lattice_row_of(lattice, row, column_parity);
        rows[row / 2] =
            (grove_sliced_row){(uint8_t)own.rising, (uint8_t)own.falling, (uint16_t)own.allowed};
    }
}

static grove_sliced_forms forms_of(const grove_lattice *lattice, const grove_lattice_list *list,
                                   uint32_t ordinal, uint32_t flip) {
    const uint32_t set = list->sets[ordinal] ^ flip;
    return (grove_sliced_forms){
        {(uint16_t)set,
         (uint16_t)grove_lattice_wrapped(set, list->marks[ordinal], lattice->even_lines)}};
}

static const grove_sliced_column *columns_of(const grove_sliced_workspace *workspace,
                                             uint32_t size) {
    return workspace->columns + (size_t)workspace->lines[1].first[size] * GROVE_SLICED_LINES;
}

/* One more than the greatest ordinal, among all sets, of the colour's columns for any wanted d. */
static uint32_t end_of_columns(const grove_sliced_colour *self, const grove_lattice_layer *layer,
                               const grove_lattice_rule *rule) {
    const uint16_t *ordinals = self->workspace->lines[1].ordinals;
    const uint32_t d = self->table.flip ? rule->d_begin : rule->d_end - 1;
    return ordinals[layer->odd.sets[d] ^ self->table.flip] + 1U;
}

static void describe_levels(grove_sliced_colour *self, uint32_t index, uint32_t columns_end) {
    const grove_plan *plan = self->plan;
    self->stored = plan->last ? plan->last : 1;
    for (uint32_t depth = 0; depth <= plan->last; depth++)
        self->levels[depth] = (grove_sliced_level){
            .columns = columns_of(self->workspace, depth),
            .stripes = self->buffers->stripes + (size_t)depth * GROVE_SLICED_STRIPES,
            .largest_group = UINT32_MAX,
            .colour = index,
            .depth = depth,
            .prefix_count = depth ? plan->counts[depth] : 1,
            .set_count = grove_line_sets_leading_to(&self->workspace->lines[1], depth, plan->queens,
                                                    columns_end)};
}

/* Where symmetry leaves out some d, an ending of three rows skips them. That tips the balance for
 * the light colour, whose rows never wrap. */
static bool prefers_triples(const grove_lattice *lattice, const grove_lattice_rule *rule, bool dark,
                            const grove_sliced_sizes *sizes) {
    if (lattice->ending != GROVE_LATTICE_FASTEST_ENDING)
        return lattice->ending == GROVE_LATTICE_MATRIX_TRIPLES;
    return sizes->ending_items >= LEAST_ITEMS_FOR_TRIPLES ||
           (!dark && rule->symmetry == GROVE_LATTICE_WRAPPED);
}

/* Tiles of one layer often have the same range on a side. */
static const grove_plan *plan_for(grove_sliced_workspace *workspace, uint32_t index,
                                  grove_plan_request request) {
    grove_plan_request *known = &workspace->planned[index];
    if (known->list != request.list || known->range.begin != request.range.begin ||
        known->range.end != request.range.end || known->triples != request.triples) {
        grove_sliced_row rows[GROVE_SLICED_LINES];
        describe_rows(workspace->lattice, index == GROVE_SLICED_LIGHT, 1, rows);
        *known = request;
        request.rows = rows;
        grove_plan_make(&workspace->planner, &request, &workspace->plans[index]);
    }
    return &workspace->plans[index];
}

/* Row N, if there is one, comes last. */
static uint32_t inner_line(const grove_lattice *lattice, uint32_t parity, uint32_t index) {
    return index < grove_lattice_lines(lattice, parity) ? lattice->centre_first[parity][index]
                                                        : index;
}

/* The dark colour has the complements of the light one's sets, with the parities exchanged. */
void grove_sliced_plan_colour(grove_sliced_workspace *workspace, grove_sliced_buffers *buffers,
                              const grove_lattice_node *box, uint32_t index,
                              const grove_sliced_sizes *sizes, grove_sliced_colour *colour) {
    const grove_lattice *lattice = workspace->lattice;
    const grove_lattice_layer *layer = grove_lattice_layer_of(lattice, box->part);
    const grove_lattice_rule rule = grove_lattice_rule_of(lattice, box->part);
    const bool dark = index == GROVE_SLICED_DARK;
    const uint32_t inner = dark, outer = !dark; /* parities of rows */
    const grove_lattice_list *lists[2] = {&layer->even, &layer->odd};
    const grove_lattice_range ranges[2] = {box->a, box->b};
    const uint32_t flips[2] = {dark ? grove_bits_below(lattice->even_lines) : 0,
                               dark ? grove_bits_below(lattice->odd_lines) : 0};
    const bool triples = workspace->has_bit_matrix && prefers_triples(lattice, &rule, dark, sizes);
    const grove_plan *plan =
        plan_for(workspace, index,
                 (grove_plan_request){&workspace->lines[outer], NULL, lists[outer], flips[outer],
                                      ranges[outer], triples});
    *colour = (grove_sliced_colour){
        .workspace = workspace,
        .buffers = buffers,
        .plan = plan,
        .inner_list = lists[inner],
        .inner_flip = flips[inner],
        .inners = ranges[inner],
        .list = {.columns = forms_of(lattice, &layer->even, rule.c.ordinal, flips[0])},
        .table = {.ending_count = plan->counts[plan->last],
                  .completions = plan->completions,
                  .flip = flips[1],
                  .d_count = rule.d_end - rule.d_begin}};
    grove_sliced_row rows[GROVE_SLICED_LINES] = {0};
    describe_rows(lattice, inner, 0, rows);
    for (uint32_t i = 0; i < GROVE_SLICED_LINES; i++)
        colour->list.rows[i] = rows[inner_line(lattice, inner, i)];
    describe_levels(colour, index, end_of_columns(colour, layer, &rule));
}

static grove_sliced_forms inner_rows_of(const grove_sliced_colour *self, uint32_t ordinal) {
    const grove_lattice *lattice = self->workspace->lattice;
    const grove_sliced_forms lines = forms_of(lattice, self->inner_list, ordinal, self->inner_flip);
    grove_sliced_forms indices = {{0, 0}};
    for (uint32_t i = 0; i < GROVE_SLICED_LINES; i++) {
        const uint32_t line = inner_line(lattice, self->levels[0].colour, i);
        for (uint32_t form = 0; form < 2; form++)
            indices.sets[form] |= (uint16_t)((lines.sets[form] >> line & 1U) << i);
    }
    return indices;
}

void grove_sliced_stage_colour(grove_sliced_colour *colour) {
    const grove_plan *plan = colour->plan;
    for (uint32_t depth = 0; depth <= plan->last; depth++) {
        grove_sliced_level *level = &colour->levels[depth];
        level->prefixes = grove_sliced_stage(colour->buffers, plan->prefixes[depth],
                                             level->prefix_count * sizeof *level->prefixes);
        if (depth > 0)
            colour->levels[depth - 1].children = level->prefixes;
    }
    colour->table.endings = grove_sliced_stage(colour->buffers, plan->endings,
                                               colour->table.ending_count * sizeof *plan->endings);

    grove_sliced_forms row_sets[GROVE_PLAN_MOST_SETS];
    const uint32_t count = grove_lattice_length(colour->inners);
    for (uint32_t i = 0; i < count; i++)
        row_sets[i] = inner_rows_of(colour, colour->inners.begin + i);
    colour->list.row_sets = grove_sliced_stage(colour->buffers, row_sets, count * sizeof *row_sets);
}

/* Inner lattices of the tile, and how many others stand before them in the level that they grow
 * from. */
typedef struct run {
    uint32_t first, count, before;
} run;

/* For a colour with a level to gather. */
static uint32_t finish_kernel(const grove_sliced_colour *self) {
    if (self->plan->queens - self->plan->last == 3)
        return GROVE_SLICED_FINISH_TRIPLES;
    return self->workspace->has_bit_matrix ? GROVE_SLICED_FINISH_PRODUCTS
                                           : GROVE_SLICED_FINISH_PAIRS;
}

static uint64_t blocks_of(const grove_sliced_grow_job *job, uint64_t families) {
    return families * ((job->to.set_count + job->sets_per_block - 1) / job->sets_per_block);
}

/* Returns the job's blocks. */
static uint32_t describe_growth(const grove_sliced_colour *self, uint32_t kernel, uint32_t depth,
                                run inners, grove_sliced_grow_job *job) {
    const grove_gpu_info *gpu = self->workspace->gpu;
    const bool by_ending = kernel == GROVE_SLICED_FINISH_TRIPLES;
    *job = (grove_sliced_grow_job){self->levels[depth - 1], self->levels[depth], self->list.outcome,
                                   MOST_SETS[kernel]};
    job->from.spans += (size_t)inners.before * job->from.prefix_count * job->from.set_count;
    const uint32_t families =
        inners.count * (by_ending ? job->to.prefix_count : job->from.prefix_count);
    while (job->sets_per_block > 1 && job->sets_per_block > GROVE_SLICED_THREADS / gpu->lanes &&
           blocks_of(job, families) / gpu->multiprocessors < BLOCKS_PER_MULTIPROCESSOR)
        job->sets_per_block /= 2;
    while (blocks_of(job, families) > MOST_BLOCKS)
        job->sets_per_block *= 2;
    return (uint32_t)blocks_of(job, families);
}

static grove_status launch(const grove_sliced_colour *self, uint32_t kernel, uint32_t blocks,
                           const void *job) {
    return grove_sliced_launch(self->workspace, self->buffers, kernel, blocks, job);
}

static grove_status queue_level(const grove_sliced_colour *self, uint32_t depth, run inners) {
    if (depth == 0) {
        grove_sliced_list_job list = self->list;
        list.to = self->levels[0];
        list.row_sets += inners.first;
        return launch(self, GROVE_SLICED_LIST, inners.count, &list);
    }
    grove_sliced_grow_job grow;
    const uint32_t blocks = describe_growth(self, GROVE_SLICED_GROW, depth, inners, &grow);
    return launch(self, GROVE_SLICED_GROW, blocks, &grow);
}

static grove_status queue_finish(const grove_sliced_colour *self, run inners) {
    const grove_sliced_workspace *workspace = self->workspace;
    const grove_line_sets *odd = &workspace->lines[1];
    const uint32_t last = self->plan->last, queens = self->plan->queens;
    grove_sliced_finish_job finish = {.table = self->table,
                                      .targets = workspace->targets +
                                                 grove_line_sets_first_target(odd, last),
                                      .triples = workspace->triples,
                                      .lines = workspace->lattice->odd_lines,
                                      .one = 1};
    finish.table.cells += inners.first * grove_sliced_inner_cells(self);
    if (last == 0) {
        finish.grow.from = self->levels[0];
        finish.grow.to =
            (grove_sliced_level){.columns = columns_of(workspace, queens),
                                 .depth = queens,
                                 .set_count = odd->first[queens + 1] - odd->first[queens]};
        finish.grow.outcome = self->list.outcome;
        return launch(self, GROVE_SLICED_FINISH_FEW, inners.count, &finish);
    }
    const uint32_t kernel = finish_kernel(self);
    const uint32_t blocks = describe_growth(self, kernel, last, inners, &finish.grow);
    return launch(self, kernel, blocks, &finish);
}

/* Before each finish, builds whichever levels have run out of inner lattices. */
static grove_status queue_portion(const grove_sliced_colour *self) {
    const uint32_t total = grove_lattice_length(self->inners), deepest = self->stored - 1;
    grove_lattice_range held[GROVE_SLICED_LINES] = {{0, 0}};
    for (uint32_t next = 0; next < total; next = held[deepest].end) {
        grove_lattice_range above = {0, total};
        for (uint32_t depth = 0; depth <= deepest; above = held[depth++]) {
            if (held[depth].end > next)
                continue;
            const uint32_t left = above.end - next, step = self->steps[depth];
            const uint32_t launches = (left + step - 1) / step;
            held[depth] = (grove_lattice_range){next, next + (left + launches - 1) / launches};
            GROVE_TRY(
                queue_level(self, depth, (run){next, held[depth].end - next, next - above.begin}));
        }
        GROVE_TRY(queue_finish(self, (run){next, held[deepest].end - next, 0}));
    }
    return GROVE_OK;
}

grove_status grove_sliced_queue_colour(grove_sliced_colour *colour, grove_sliced_outcome *outcome) {
    colour->list.outcome = outcome;
    for (colour->list.portion = 0; colour->list.portion < colour->list.portions;
         colour->list.portion++)
        GROVE_TRY(queue_portion(colour));
    return GROVE_OK;
}
