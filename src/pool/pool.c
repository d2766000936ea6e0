#include "pool/pool.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 16 };

/* A sum that has fallen to this share of its peak may be mostly rounding error. */
static const double CANCELLED = 1e-6;

void grove_pool_free(grove_pool *pool) {
    free(pool->nodes);
    free(pool->weights);
    *pool = (grove_pool){.node_size = pool->node_size};
}

static unsigned char *node_at_depth(const grove_pool *pool, size_t depth) {
    return pool->nodes + (pool->first + depth) * pool->node_size;
}

const void *grove_pool_node(const grove_pool *pool, size_t depth) {
    return node_at_depth(pool, depth);
}

double grove_pool_weight_at(const grove_pool *pool, size_t depth) {
    return pool->weights[pool->first + depth];
}

static double weigh_shallowest(const grove_pool *pool, size_t count) {
    double sum = 0;
    for (size_t depth = 0; depth < count; depth++)
        sum += grove_pool_weight_at(pool, depth);
    return sum;
}

static void subtract_weight(grove_pool *pool, double gone) {
    if (pool->weight > pool->peak_weight)
        pool->peak_weight = pool->weight;
    pool->weight -= gone;
    if (!pool->count || pool->weight < pool->peak_weight * CANCELLED)
        pool->weight = pool->peak_weight = weigh_shallowest(pool, pool->count);
}

static grove_status grow(grove_pool *pool, size_t capacity) {
    unsigned char *nodes = NULL;
    if (capacity <= SIZE_MAX / (pool->node_size + sizeof(double)))
        nodes = realloc(pool->nodes, capacity * pool->node_size);
    if (nodes)
        pool->nodes = nodes;
    double *weights = nodes ? realloc(pool->weights, capacity * sizeof *weights) : NULL;
    if (!weights)
        return GROVE_FAIL(GROVE_NO_MEMORY, "out of memory for a pool of %zu nodes", capacity);
    pool->weights = weights;
    pool->capacity = capacity;
    return GROVE_OK;
}

/* Leaves the arrays at most half full, so that sliding the nodes back stays rare. */
static grove_status make_room(grove_pool *pool, size_t more) {
    const size_t needed = pool->count + more;
    if (pool->first + needed <= pool->capacity)
        return GROVE_OK;
    if (2 * needed > pool->capacity)
        GROVE_TRY(grow(pool, 2 * needed + FIRST_CAPACITY));
    memmove(pool->nodes, node_at_depth(pool, 0), pool->count * pool->node_size);
    memmove(pool->weights, pool->weights + pool->first, pool->count * sizeof(double));
    pool->first = 0;
    return GROVE_OK;
}

static void append(grove_pool *pool, const void *node, double weight) {
    memcpy(node_at_depth(pool, pool->count), node, pool->node_size);
    pool->weights[pool->first + pool->count++] = weight;
    pool->weight += weight;
}

grove_status grove_pool_push(grove_pool *pool, const void *node, double weight) {
    GROVE_TRY(make_room(pool, 1));
    append(pool, node, weight);
    return GROVE_OK;
}

double grove_pool_pop(grove_pool *pool) {
    const double weight = grove_pool_weight_at(pool, --pool->count);
    subtract_weight(pool, weight);
    return weight;
}

grove_status grove_pool_move(grove_pool *from, grove_pool *to, size_t count) {
    GROVE_TRY(make_room(to, count));
    for (size_t depth = 0; depth < count; depth++)
        append(to, node_at_depth(from, depth), grove_pool_weight_at(from, depth));
    const double moved = weigh_shallowest(from, count);
    from->first += count;
    from->count -= count;
    subtract_weight(from, moved);
    return GROVE_OK;
}

size_t grove_pool_half(const grove_pool *pool) {
    if (pool->count < 2)
        return pool->count;
    const double whole = weigh_shallowest(pool, pool->count);
    double taken = grove_pool_weight_at(pool, 0);
    size_t count = 1;
    while (count + 1 < pool->count && 2 * taken + grove_pool_weight_at(pool, count) < whole)
        taken += grove_pool_weight_at(pool, count++);
    return count;
}
