/* The one rule of grove/tree.h that the library cannot try, because it takes a caught signal. */
#ifndef GROVE_PROGRAM_TREE_POINTERS_H
#define GROVE_PROGRAM_TREE_POINTERS_H

#include "grove/grove.h"

/* Refuses a tree whose first steps go through an address in its data. Any number may look like an
 * address, so those that do are spoilt in a child process, where only a pointer then faults. */
grove_status cli_tree_refuse_pointers(const grove_problem *problem);

#endif
