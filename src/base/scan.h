/* Reads a line field by field, whatever the locale. Each call that succeeds moves `*at` on. */
#ifndef GROVE_BASE_SCAN_H
#define GROVE_BASE_SCAN_H

#include "base/count.h"

#include <stddef.h>

bool grove_scan_text(const char **at, const char *expected);

/* One or more characters, up to any of `ends`; they must fit in `size` bytes. */
bool grove_scan_until(const char **at, const char *ends, char *text, size_t size);

/* Decimal digits alone. */
bool grove_scan_count(const char **at, grove_count *count);
bool grove_scan_wide_number(const char **at, uint64_t *number);
bool grove_scan_number(const char **at, uint32_t *number);

/* `before`, and then such a number. */
bool grove_scan_number_after(const char **at, const char *before, uint32_t *number);

/* `before`, and then the first of `names` that fits, whose place goes to `index`. They end with
 * NULL. */
bool grove_scan_name_after(const char **at, const char *before, const char *const *names,
                           uint32_t *index);

/* One to eight lower-case hexadecimal digits. */
bool grove_scan_hexadecimal(const char **at, uint32_t *number);

/* Digits, a point, and exactly `places` more, up to 18. */
bool grove_scan_decimal(const char **at, int places, double *value);

/* 10 to the power of `places`. */
uint64_t grove_decimal_scale(int places);

#endif
