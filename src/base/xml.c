#include "base/xml.h"

#include "base/text.h"

#include <stdbool.h>
#include <string.h>

void grove_xml_write_text(FILE *out, const char *text, size_t most) {
    for (; *text && most > 0; most--) {
        const size_t length = grove_text_character_length(text);
        const bool is_barred = (unsigned char)*text < ' ' ||
                               strncmp(text, "\xef\xbf\xbe", 3) == 0 ||
                               strncmp(text, "\xef\xbf\xbf", 3) == 0;
        if (!length || is_barred)
            fputs("&#xfffd;", out);
        else if (strchr("<>&", *text))
            fprintf(out, "&#%d;", *text);
        else
            fprintf(out, "%.*s", (int)length, text);
        text += length ? length : 1;
    }
}
