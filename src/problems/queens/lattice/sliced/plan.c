#include "problems/queens/lattice/sliced/plan.h"

#include "problems/queens/lattice/sliced/endings.h"

#include <math.h>
#include <string.h>

typedef struct grove_plan_entry entry;
typedef struct grove_plan_candidate candidate;

/* How much more a prefix costs for a row at the edge: e to this power. */
static const float EDGE_GAIN = 0.25F;

/* A round takes every candidate that is nearly as good as the best. */
static const float BAR_SLACK = 0.97F;

/* Covers one level's entries, the children, by sets with `dropped` fewer rows, the parents. */
typedef struct cover {
    grove_planner *planner;
    const grove_plan_request *request;
    grove_plan *plan;
    uint32_t all_rows; /* row N too, if a set wraps */
    uint32_t level, dropped;
    const entry *children;
    entry *parents;
    uint32_t child_count, parent_count, placed;
} cover;

static uint32_t lowest(uint32_t bits) {
    return bits & (0 - bits);
}

/* Adds `change` to every candidate that is `set` without `dropped` of its `rows`. */
static void count_subsets(uint16_t *serves, uint32_t set, uint32_t rows, uint32_t dropped,
                          int change) {
    for (; rows; rows &= rows - 1) {
        const uint32_t smaller = set ^ lowest(rows);
        if (dropped == 1)
            serves[smaller] = (uint16_t)(serves[smaller] + change);
        else
            count_subsets(serves, smaller, rows & (rows - 1), dropped - 1, change);
    }
}

static void count_candidates(const cover *self, uint32_t set, int change) {
    count_subsets(self->planner->serves, set, set, self->dropped, change);
}

static void await_children(const cover *self, entry *children) {
    for (uint32_t i = 0; i < self->child_count; i++) {
        children[i].twin = self->planner->waiting[children[i].set];
        self->planner->waiting[children[i].set] = (uint16_t)(i + 1);
        if (!children[i].twin)
            count_candidates(self, children[i].set, 1);
    }
}

/* Marks a set as covered, and returns the index of its latest entry. */
static uint32_t take(const cover *self, uint32_t set) {
    const uint32_t index = self->planner->waiting[set] - 1u;
    self->planner->waiting[set] = 0;
    count_candidates(self, set, -1);
    return index;
}

static uint32_t rows_outside(const cover *self, uint32_t set) {
    return self->all_rows & ~set;
}

/* Makes `set` the parent of every waiting prefix that has one more row. */
static void adopt_prefixes(cover *self, uint32_t set) {
    const uint32_t first = self->placed;
    for (uint32_t rest = rows_outside(self, set); rest; rest &= rest - 1) {
        if (!self->planner->waiting[set | lowest(rest)])
            continue;
        for (uint32_t link = take(self, set | lowest(rest)) + 1; link;) {
            const entry *child = &self->children[link - 1];
            if (self->level == self->plan->last)
                self->plan->endings[self->placed] = self->planner->endings[link - 1];
            self->plan->prefixes[self->level][self->placed++] = (grove_sliced_prefix){
                self->request->rows[grove_bits_lowest(rest)], child->first, child->children};
            link = child->twin;
        }
    }
    self->parents[self->parent_count++] =
        (entry){(uint16_t)set, 0, (uint16_t)first, (uint16_t)(self->placed - first)};
}

/* Gives a candidate an ending, if that would serve at least `wanted` row sets. */
static void adopt_row_sets(cover *self, candidate *parent, uint32_t wanted) {
    grove_planner *planner = self->planner;
    const uint32_t set = parent->set;
    const grove_ending_request request = {planner->waiting, self->request->rows, set,
                                          rows_outside(self, set)};
    grove_sliced_ending *ending = &planner->endings[self->parent_count];
    uint16_t served[GROVE_SLICED_COMPLETIONS];
    (self->dropped == 2 ? grove_ending_of_pairs : grove_ending_of_triples)(&request, ending,
                                                                           served);
    if (ending->count < wanted) {
        parent->most = ending->count;
        return;
    }
    for (uint32_t completion = 0; completion < ending->count; completion++)
        ending->ordinals[completion] = self->children[take(self, served[completion])].first;
    self->parents[self->parent_count++] = (entry){(uint16_t)set, 0, 0, 0};
}

/* Rows near the edges are attacked least, so their groups are the largest. */
static float cost_of(const cover *self, uint32_t set) {
    const float lines = (float)self->request->lines->lines;
    float squares = 0;
    for (; set; set &= set - 1) {
        const float place = (2 * (float)grove_bits_lowest(set) + 1 - lines) / lines;
        squares += place * place;
    }
    return expf(EDGE_GAIN * squares);
}

static void add_candidate(const cover *self, uint32_t set, uint32_t *count) {
    if (self->planner->serves[set] > 0)
        self->planner->candidates[(*count)++] =
            (candidate){cost_of(self, set), (uint16_t)set, GROVE_SLICED_COMPLETIONS};
}

/* Central rows come first. */
static uint32_t list_candidates(const cover *self, uint32_t size) {
    const grove_line_sets *lines = self->request->lines;
    uint32_t count = 0;
    for (uint32_t i = lines->first[size + 1]; i-- > lines->first[size];) {
        const uint32_t set = lines->sets[i];
        add_candidate(self, set, &count);
        if (set & 1 && self->all_rows >> lines->lines)
            add_candidate(self, grove_lattice_wrapped(set, GROVE_LATTICE_WRAPS, lines->lines),
                          &count);
    }
    return count;
}

static uint32_t most_served(const cover *self, const candidate *parent) {
    const uint32_t serves = self->planner->serves[parent->set];
    return serves < parent->most ? serves : parent->most;
}

/* Takes the candidates that serve most for their cost first, lowering the bar round by round. */
static void run_cover(cover *self, entry *children) {
    candidate *candidates = self->planner->candidates;
    self->children = children;
    await_children(self, children);
    uint32_t count = list_candidates(self, grove_bits_count(children[0].set) - self->dropped);
    for (float bar = INFINITY; count > 0;) {
        uint32_t kept = 0;
        float best = 0;
        for (candidate *next = candidates; next < candidates + count; next++) {
            const uint32_t wanted = (uint32_t)fminf(ceilf(bar * next->cost), UINT8_MAX);
            while (most_served(self, next) >= wanted) {
                if (self->dropped == 1)
                    adopt_prefixes(self, next->set);
                else
                    adopt_row_sets(self, next, wanted);
            }
            best = fmaxf(best, (float)most_served(self, next) / next->cost);
            candidates[kept] = *next;
            kept += most_served(self, next) > 0;
        }
        count = kept;
        bar = best * BAR_SLACK;
    }
}

/* With fewer than two queens, each row set gets an ending of its own on level 0. */
static void plan_few(const grove_plan_request *request, const entry *row_sets, uint32_t count,
                     grove_plan *plan) {
    plan->counts[0] = count;
    for (uint32_t i = 0; i < plan->counts[0]; i++) {
        plan->endings[i] = (grove_sliced_ending){.count = 1, .ordinals = {row_sets[i].first}};
        if (plan->queens)
            plan->endings[i].later[0] = request->rows[grove_bits_lowest(row_sets[i].set)];
    }
}

static void plan_levels(grove_planner *planner, const grove_plan_request *request, uint32_t count,
                        grove_plan *plan) {
    uint32_t all_rows = grove_bits_below(request->lines->lines);
    for (uint32_t i = 0; i < count; i++)
        all_rows |= planner->entries[0][i].set;
    cover step = {planner,
                  request,
                  plan,
                  all_rows,
                  .dropped = plan->queens - plan->last,
                  .parents = planner->entries[1],
                  .child_count = count};
    run_cover(&step, planner->entries[0]);
    if (plan->last == 0)
        memcpy(plan->endings, planner->endings, step.parent_count * sizeof *plan->endings);
    for (uint32_t level = plan->last; level > 0; level--) {
        entry *children = step.parents;
        plan->counts[level] = step.parent_count;
        step = (cover){planner,
                       request,
                       plan,
                       all_rows,
                       level,
                       .dropped = 1,
                       .parents = planner->entries[children == planner->entries[0]],
                       .child_count = plan->counts[level]};
        run_cover(&step, children);
    }
    plan->counts[0] = step.parent_count;
}

static void link_endings(grove_plan *plan) {
    for (uint32_t parent = 0; parent < plan->counts[plan->last - 1]; parent++) {
        const grove_sliced_prefix *prefix = &plan->prefixes[plan->last - 1][parent];
        for (uint32_t child = 0; child < prefix->children; child++)
            plan->endings[prefix->first_child + child].parent = parent;
    }
}

static uint32_t list_row_sets(const grove_plan_request *request, entry *row_sets) {
    uint32_t count = 0;
    for (uint32_t ordinal = request->range.begin; ordinal < request->range.end; ordinal++) {
        const uint32_t set = request->list->sets[ordinal] ^ request->flip;
        const uint32_t wrapped =
            grove_lattice_wrapped(set, request->list->marks[ordinal], request->lines->lines);
        row_sets[count++] = (entry){(uint16_t)set, 0, (uint16_t)ordinal, 0};
        if (wrapped)
            row_sets[count++] =
                (entry){(uint16_t)wrapped, 0, (uint16_t)(ordinal | GROVE_SLICED_WRAPPED), 0};
    }
    return count;
}

void grove_plan_make(grove_planner *planner, const grove_plan_request *request, grove_plan *plan) {
    entry *row_sets = planner->entries[0];
    const uint32_t count = list_row_sets(request, row_sets);
    plan->queens = grove_bits_count(row_sets[0].set);
    const uint32_t ending_rows = request->triples && plan->queens > 3 ? 3 : 2;
    plan->last = plan->queens < 2 ? 0 : plan->queens - ending_rows;
    if (plan->queens < 2)
        plan_few(request, row_sets, count, plan);
    else
        plan_levels(planner, request, count, plan);

    plan->prefixes[0][0] =
        (grove_sliced_prefix){.children = plan->last ? (uint16_t)plan->counts[1] : 0};
    if (plan->last > 0)
        link_endings(plan);
    plan->completions = 0;
    for (uint32_t i = 0; i < plan->counts[plan->last]; i++) {
        grove_sliced_ending *ending = &plan->endings[i];
        ending->completions_before = plan->completions;
        ending->width = (uint16_t)((ending->count + GROVE_SLICED_QUAD - 1) & -GROVE_SLICED_QUAD);
        ending->row_bytes = ending->width * (uint32_t)sizeof(uint32_t);
        plan->completions += ending->width;
    }
}
