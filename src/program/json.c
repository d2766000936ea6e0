#include "program/json.h"

#include "base/scan.h"
#include "base/text.h"
#include "program/output.h"

#include <math.h>
#include <string.h>

enum { INDENT = 2 };

static void write_string(FILE *out, const char *text) {
    cli_print(out, "\"");
    for (const unsigned char *next = (const unsigned char *)text; *next;) {
        const int length = (int)grove_text_character_length((const char *)next);
        if (length == 0)
            cli_print(out, "\\ufffd");
        else if (*next == '"' || *next == '\\')
            cli_print(out, "\\%c", *next);
        else if (*next < ' ' || *next == 0x7f)
            cli_print(out, "\\u%04x", (unsigned)*next);
        else
            cli_print(out, "%.*s", length, (const char *)next);
        next += length ? length : 1;
    }
    cli_print(out, "\"");
}

/* What is left of the wanted path at this key; NULL if it lies elsewhere. */
static const char *follow(const cli_json *json, const char *key) {
    if (json->depth == 0)
        return json->only;
    const char *rest = json->depth <= CLI_JSON_DEEPEST ? json->rest[json->depth - 1] : NULL;
    if (!rest || !key)
        return rest;
    if (!grove_scan_text(&rest, key) || (*rest && !grove_scan_text(&rest, ".")))
        return NULL;
    return rest;
}

static void begin_value(cli_json *json, const char *key) {
    if (json->depth > 0)
        cli_print(json->out, "%s\n%*s", json->after_value ? "," : "", INDENT * json->depth, "");
    if (key) {
        write_string(json->out, key);
        cli_print(json->out, ": ");
    }
    json->after_value = true;
}

static void begin_group(cli_json *json, const char *key, char bracket) {
    if (json->only && json->depth < CLI_JSON_DEEPEST) {
        const char *rest = json->rest[json->depth] = follow(json, key);
        if (rest && !*rest) /* an array is a value even if empty, but an object is none */
            json->found = bracket == '[';
    } else if (!json->only) {
        begin_value(json, key);
        cli_print(json->out, "%c", bracket);
    }
    json->depth++;
    json->after_value = false;
}

static void end_group(cli_json *json, char bracket) {
    json->depth--;
    if (json->only)
        return;
    if (json->after_value)
        cli_print(json->out, "\n%*s", INDENT * json->depth, "");
    cli_print(json->out, "%c%s", bracket, json->depth == 0 ? "\n" : "");
    json->after_value = true;
}

void cli_json_begin_object(cli_json *json, const char *key) {
    begin_group(json, key, '{');
}

void cli_json_end_object(cli_json *json) {
    end_group(json, '}');
}

void cli_json_begin_array(cli_json *json, const char *key) {
    begin_group(json, key, '[');
}

void cli_json_end_array(cli_json *json) {
    end_group(json, ']');
}

static void write_scalar(cli_json *json, const char *key, const char *text, bool is_string) {
    if (json->only) {
        const char *rest = follow(json, key);
        json->found |= rest && !*rest;
        if (rest && !*rest)
            cli_print(json->out, "%s\n", text);
        return;
    }
    begin_value(json, key);
    if (is_string)
        write_string(json->out, text);
    else
        cli_print(json->out, "%s", text);
}

void cli_json_text(cli_json *json, const char *key, const char *text) {
    write_scalar(json, key, text, true);
}

void cli_json_flag(cli_json *json, const char *key, bool flag) {
    write_scalar(json, key, flag ? "true" : "false", false);
}

void cli_json_integer(cli_json *json, const char *key, uint64_t integer) {
    char digits[GROVE_COUNT_TEXT_SIZE];
    write_scalar(json, key, grove_count_format(grove_count_of(integer), digits), false);
}

void cli_json_real(cli_json *json, const char *key, double real) {
    char digits[GROVE_COUNT_TEXT_SIZE] = "null";
    if (isfinite(real))
        (void)snprintf(digits, sizeof digits, "%.9g", real);
    write_scalar(json, key, digits, false);
}

void cli_json_count(cli_json *json, const char *key, grove_count count) {
    char digits[GROVE_COUNT_TEXT_SIZE];
    cli_json_text(json, key, grove_count_format(count, digits));
}
