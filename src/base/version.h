/* What this build is. The Makefile writes the definitions. */
#ifndef GROVE_BASE_VERSION_H
#define GROVE_BASE_VERSION_H

extern const char grove_version[];  /* such as "0.2.0" */
extern const char grove_commit[];   /* "1a2b3c4", "1a2b3c4-dirty" or "unknown" */
extern const char grove_compiler[]; /* the first line of the C compiler's --version */

#endif
