/* Users' text in an SVG picture. */
#ifndef GROVE_BASE_XML_H
#define GROVE_BASE_XML_H

#include <stdio.h>

/* Writes at most `most` characters as an element's content. What XML cannot hold becomes the
 * replacement character. The caller checks the stream. */
void grove_xml_write_text(FILE *out, const char *text, size_t most);

#endif
