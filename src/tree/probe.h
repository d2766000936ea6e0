/* Tries a tree's first nodes before a search. */
#ifndef GROVE_TREE_PROBE_H
#define GROVE_TREE_PROBE_H

#include "tree/tree.h"

#define GROVE_TREE_BREACH(search, text)                                                            \
    GROVE_FAIL(GROVE_BAD_INPUT, "the tree %s breaks a rule of grove/tree.h: %s",                   \
               (search)->tree->name, text)

/* Refuses a tree that breaks a rule of grove/tree.h there. `fingerprint` gets a hash of those
 * nodes, by which a job line tells one version of the tree's code from another. */
grove_status grove_tree_check_rules(const grove_tree_search *search, uint32_t *fingerprint);

/* The scale of the tree's size, by Knuth's random dives (Math. Comp. 29, 1975). */
uint32_t grove_tree_estimate_scale(const grove_tree_search *search);

#endif
