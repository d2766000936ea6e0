/* Chooses an ending's later rows and completions, so that it serves many of the row sets that wait.
 */
#ifndef GROVE_QUEENS_LATTICE_SLICED_ENDINGS_H
#define GROVE_QUEENS_LATTICE_SLICED_ENDINGS_H

#include "problems/queens/lattice/sliced/layout.h"

typedef struct grove_ending_request {
    const uint16_t *waiting;      /* by row set: not 0 if it waits */
    const grove_sliced_row *rows; /* by line */
    uint32_t prefix, other_rows;
} grove_ending_request;

/* These fill in the ending's count, rows and completions, and give each completion's row set in
 * `served`. If any waiting row set holds the prefix, at least one is served. */
void grove_ending_of_pairs(const grove_ending_request *request, grove_sliced_ending *ending,
                           uint16_t *served);
void grove_ending_of_triples(const grove_ending_request *request, grove_sliced_ending *ending,
                             uint16_t *served);

#endif
