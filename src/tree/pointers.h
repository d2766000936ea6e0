/* Finds out whether a tree follows a pointer in its data. */
#ifndef GROVE_TREE_POINTERS_H
#define GROVE_TREE_POINTERS_H

#include "base/status.h"

#include <stdbool.h>
#include <stddef.h>

/* Says whether `walk`, which reads `data`, goes through an address in it. Any number may look like
 * an address, so those that do are spoilt in a child process, where only a pointer then faults. */
grove_status grove_tree_follows_pointer(void *data, size_t size, void (*walk)(void *context),
                                        void *context, bool *follows);

#endif
